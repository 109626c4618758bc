"""Replace the words of a Markdown text, and have its `bayes` commands speak Chinese."""

import re
from collections.abc import Callable

from markdown_it.token import Token

from ..pages import MARKDOWN

Say = Callable[[str], str]
NOT_WORDS = r"`[^`]+`|\$[^$]+\$|\]\([^)]*\)|<[^>]+>|\{\w*\}"
COMMENT = {"matlab": "%", "bash": "#", "powershell": "#", "python": "#"}
COMMAND = r"\bbayes (classify|example)\b(?![^`\n]*--language)"
# A Chinese textbook gives a rule's condition first, so these two change their order.
CONDITION = r"(.+?)(?=, \\\\| \\tag|\n)"
DECIDE = r"\\text\{decide \} (\S+) \\text\{ if \} " + CONDITION
REJECT = r"\\text\{reject if \} " + CONDITION
BOXES = r"\{(admonition|attention|caution|hint|important|note|seealso|tip|warning)\}.*"


def has_words(text: str) -> bool:
    return bool(
        re.search("[A-Za-z]{2}", re.sub(rf"{NOT_WORDS}|\([A-Z]\d+\)|\b(ms|[kMG]B)\b", " ", text))
    )


def pieces(token: Token) -> list[str]:
    """The passages in a token, as they are typed."""
    if token.type == "inline":
        return [token.content]
    if token.type == "html_block":
        return [found[1] for found in re.findall(r"(?s)<(p|summary)>(.*?)</\1>", token.content)]
    if token.type == "fence" and token.info in COMMENT:
        return re.findall(rf"(?:^|\s){COMMENT[token.info]}+ (.*)", token.content)
    if token.type == "fence" and re.fullmatch(BOXES, token.info):
        inside = MARKDOWN.parse(re.sub(r"(?m)^:\w+:.*", "", token.content))  # without its options
        return [piece for inner in inside for piece in pieces(inner)]
    return []


def markdown(text: str, say: Say, say_short: Say) -> str:
    """`say` is given each passage on one line, and `say_short` the words inside formulas."""
    starts = [0, *(found.end() for found in re.finditer("\n", text))]
    done, parts = 0, []
    for token in MARKDOWN.parse(text):
        for piece in filter(has_words, pieces(token)):
            # The parser has taken out indents, and the backslash before a bar in a table.
            words = [re.escape(word).replace(r"\|", r"\\?\|") for word in piece.split()]
            start = max(done, starts[token.map[0]] if token.map else 0)
            if found := re.compile(r"[\s>]+".join(words)).search(text, start):
                english = " ".join(re.sub(r"\n[\s>]*", " ", found[0]).split())
                new = say(english).replace(english, found[0])  # what stays keeps its line breaks
                parts += [text[done : found.start()], new]
                done = found.end()
    text = "".join(parts) + text[done:]
    text = re.sub(DECIDE, r"\\text{若 } \2,\\ \\text{则 } x\\in\1", text)
    text = re.sub(REJECT, r"\\text{若 } \1,\\ \\text{则拒识}", text)
    text = re.sub(COMMAND, r"\g<0> --language zh", text)
    text = re.sub(r"\\mathrm(\{[a-z]{5,}\})", r"\\text\1", text)  # a word, and no symbol
    return re.sub(
        r"(\\text\{\s*)([^{}]*[A-Za-z]{2}[^{}]*?)(\s*\})",
        lambda found: (found[1] + say_short(found[2]) + found[3]).replace(" ，", "，"),
        text,
    )
