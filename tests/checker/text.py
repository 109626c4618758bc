"""Cut a passage into sentences, and find what in them needs a claim."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tests.checker import numbers

FORMULA, CODE = r"\$[^$]+\$", r"`[^`]+`"

# A formula that only names something: a symbol, with at most a transpose, an inverse or bars.
SYMBOL = (
    r"(\\(bar|hat|tilde|mathbb|mathcal) ?)?(\\(mathrm|operatorname)\{\w+\}|\\[a-zA-Z]+|[a-zA-Z])"
)
SYMBOL += r"(_(\w|\{\w+\}))?(\^\*|')?(\([^()+\-/,=<>]+\))?"
MENTION = re.compile(rf"\$(\\l[vV]ert ?)?{SYMBOL}(\\r[vV]ert)?(\^(T|2|\{{-1\}}))?\$")

# A number that is a name: of an equation, a part of the book, a class or a sample.
NAMED = re.compile(
    r"""\((\d\d?|2-\d\d|[A-Z]\d\d?)\) | \b0-1\ loss | \b[23]-D\b
    | \b(class|sample|case|chapter|step|lecture)(\ \d+ | e?s\ \d+((,|\ and|\ or|\ to)\ \d+)*)
      \b(?![%]|\.\d)
    | \b(figure|exercise|problem|table|section)
      (\ [\d.-]*\d | s\ [\d.-]*\d((,|\ and|\ or|\ to)\ [\d.-]*\d)*)""",
    re.IGNORECASE | re.VERBOSE,
)

CAPTION = re.compile(r"Figure (\d+\.\d+)\.")
UNIVERSAL = re.compile(r"\b(always|never|whatever|exactly when)\b", re.IGNORECASE)
CREDIT = re.compile(r"It stands in for the course's Figure [\d-]+\.")


@dataclass(frozen=True, eq=False)
class Passage:
    """One place on a page. Another may have the same text."""

    text: str
    heading: str

    @cached_property
    def words(self):
        """The text with its formulas and code painted over."""
        return re.sub(f"{CODE}|{FORMULA}", lambda found: "■" * len(found[0]), self.text)

    @cached_property
    def sentences(self):
        ends = re.finditer(r"""[.?!]["”)]*( +(?=[A-Z■"“(\d])|$)""", self.words)
        cuts = [0, *(end.end() for end in ends), len(self.text)]
        return [(a, a + len(self.text[a:b].rstrip())) for a, b in pairwise(cuts) if a < b]

    def sentence(self, place):
        return next(self.text[a:b] for a, b in self.sentences if place < b)

    @cached_property
    def items(self):
        """Where the formulas and numbers stand that each need a value."""
        formulas = [
            found.span()
            for found in re.finditer(f"{CODE}|{FORMULA}", self.text)
            if found[0][0] == "$" and not MENTION.fullmatch(found[0])
        ]
        words = NAMED.sub(lambda found: "■" * len(found[0]), self.words)
        return sorted(formulas + [found.span() for found in numbers.CLAIMED.finditer(words)])

    def states(self, start, end, every_sentence):
        """Whether a sentence's words need a check. A question, a title or a credit does not."""
        words = self.words[start:end]
        if re.search(r"""\?["”)]*$""", words):
            return False
        if UNIVERSAL.search(words):
            return True
        title = start == 0 and len(words.split()) <= 2
        central = every_sentence or self.heading == "What to remember" or CAPTION.match(self.text)
        return bool(central) and not title and not CREDIT.fullmatch(words)
