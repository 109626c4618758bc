"""Read the displayed formulas out of the book's pages, and parse them."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import lark

from book._tools import pages

PARSER = lark.Lark.open(
    Path(__file__).with_name("latex.lark"),
    parser="lalr",
    start=["start", "span"],
    propagate_positions=True,
)
LAYOUT = re.compile(
    r"\\\\(\[[\d.]+(pt|em|ex)\])?|\\[,:;! ]|&|\\(begin|end)\{aligned\}"
    r"|\\(q?quad|left|right|[bB]igg?[lr]?|limits|displaystyle)(?![a-zA-Z])"
)
MATRIX = re.compile(r"(?s)\\begin\{pmatrix\}.*?\\end\{pmatrix\}")
OTHER_DISPLAY = re.compile(r"\\\[|\\begin\{\w+\*?\}|\{math\}|(?:```|~~~) *math|\.\. math::")
SOURCES = {}  # the checked pages by name, in reading order. The claims fill it in.


class Unreadable(Exception):
    """The checker cannot tell what a formula means. It fails the tests, but refutes nothing."""


@dataclass(frozen=True)
class Formula:
    label: str
    path: Path
    latex: str

    def __str__(self):
        return f"{self.path.name}, equation ({self.label})"

    @property
    def statements(self):
        try:
            return parse(self.latex).children
        except Unreadable as error:
            raise Unreadable(f"{self}: {error}") from None

    def repeats(self, original):
        """Term for term, whatever the layout."""
        try:
            return self.latex == original.latex or bare(parse(self.latex)) == bare(
                parse(original.latex)
            )
        except Unreadable:
            return False


@cache
def parse(latex, start="start"):
    """Layout becomes as many spaces, so that positions in the tree are positions in the text."""
    text = latex.replace(r"\left|", r"\lvert").replace(r"\right|", r"\rvert ")
    text = MATRIX.sub(lambda found: found[0].replace("&", ",").replace(r"\\", "; "), text)
    try:
        tree = PARSER.parse(LAYOUT.sub(lambda found: " " * len(found[0]), text), start)
    except lark.UnexpectedInput as error:
        advice = "tests/checker/README.md says what the checker can read."
        raise Unreadable(f"cannot read the LaTeX at\n{error.get_context(latex)}{advice}") from None
    for product in tree.find_data("multiply"):
        left, right = product.children
        piece = latex[product.meta.start_pos : product.meta.end_pos]
        if latex[right.meta.start_pos].isdigit():
            raise Unreadable(rf"in {piece}, a number follows a factor; write braces or \times")
        if left.data == "slash":
            raise Unreadable(f"in {piece}, it is not clear what divides; write brackets")
        factor = left.children[-1] if left.data == "multiply" else left
        bracketed = right.data == "group" and piece.endswith(")")
        if factor.data == "name" and bracketed and right.children[0].data == "name":
            raise Unreadable(rf"{piece} looks like a function; for a product, write \cdot")
    for relation in tree.find_data("relation"):
        if any(bare(a) == bare(b) for a, b in pairwise(relation.children[::2])):
            raise Unreadable(f"{latex} compares something with itself, and so says nothing")
        left, sign, right = relation.children[:3]
        defines = start == "start" and left.data == "name" and sign == "="
        if defines and bare(left) in map(bare, right.find_data("name")):
            raise Unreadable(f"{latex} defines {left.children[0]} by itself")
    return tree


def bare(tree):
    """A parsed formula without its brackets, braces and spaces, to compare with another."""
    if not isinstance(tree, lark.Tree):
        return re.sub(r"[\s{}]", "", tree or "")
    children = [bare(child) for child in tree.children]
    kind = {"slash": "divide", "times": "multiply"}.get(tree.data, tree.data)
    return children[0] if kind == "group" else [kind, *children]


def unlabelled(markdown):
    """A line for each displayed formula that no claim could name."""
    for found in OTHER_DISPLAY.findall(re.sub(r"(?s:\$\$.*?\$\$)|\$.+?\$", "", markdown)):
        yield f"the formula that starts with {found}\n      needs: $$ around it instead"
    for formula in pages.displayed(markdown):
        if len(formula.tags) != 1:
            yield f"$$ {formula.latex} $$\n      needs: exactly one \\tag{{...}}, and a claim"


@cache
def formulas_in(path):
    found = pages.displayed(pages.prose(path))
    return [Formula(f.tags[0], path, f.latex) for f in found if len(f.tags) == 1]


def appearances():
    """Every displayed formula in reading order, repeats included."""
    return [formula for path in SOURCES.values() for formula in formulas_in(path)]


@cache
def book():
    """The first appearance of each formula, by label."""
    return {formula.label: formula for formula in reversed(appearances())}
