"""The notation page: its symbols are those that the formulas use."""

import re
from collections import defaultdict

from tests.checker import printed
from tests.checker.inline import Holds, Is, Term
from tests.checker.meaning import split
from tests.checker.page import on
from tests.checker.worlds import CASE_2_TWO_CLASSES
from tests.claims.shared import sources as s
from tests.support import prose

page = on("notation")
ROWS = [p.text for p in page.passages if p.heading == "Symbols" and re.match(r"\$.* \| ", p.text)]
INDICES = set("ijkl")
LOCAL = {
    "A",
    "b",
    "C",
    "K",
    "a",
    "e",
    "m",
    "t",
    "u",
    "v",
    "y_#",
    "v_#",
    "b_#",
    "t_#",
    r"\infty",
    r"\pi",
}

page.says(r"$\Delta$ | {} |", Is(r"\Delta", CASE_2_TWO_CLASSES, using="M1"))
page.says("of two discriminants, {} |", Is("h(x)", CASE_2_TWO_CLASSES, using="3 E1"))
page.says("{} | a bound's exponent", Holds(s.OVERLAP))
page.says("the average of {} over", Term("E17"))
page.says("{}, $z$ | a normal density", Is("p(x)", s.DENSITY))


def letters(latex):
    """Its symbols without their subscripts and arguments."""
    latex = re.sub(r"_(\w|\{\w+\})|\^\*|\\(mathbb|mathcal|mathrm|hat|bar|[lr][vV]ert)", " ", latex)
    return set(re.findall(r"\\[a-zA-Z]+|[a-zA-Z]", latex.partition("(")[0]))


@page.example(*ROWS)
def each_symbol_stands_where_its_row_points():
    """In that formula, or in the text around it."""
    for row in ROWS:
        symbols, _, labels = row.split(" | ")
        near = ""
        for label in re.findall(r"\((.*?)\)", labels):
            text = prose(printed.book()[label].path)
            place = text.index(rf"\tag{{{label}}}")
            near += text[max(0, place - 1200) : place + 500]
        for symbol in re.findall(r"\$(.*?)\$", symbols):
            assert all(letter in near for letter in letters(symbol)), f"{symbol} is not at {labels}"


@page.example(
    "Other letters are defined where they are used, and mean nothing outside that section."
)
def what_several_chapters_use_is_listed():
    listed = [s for row in ROWS for s in re.findall(r"\$(.*?)\$", row.partition(" | ")[0])]
    listed, chapters = set().union(*map(letters, listed)), defaultdict(set)
    for formula in printed.appearances():
        for statement in formula.statements:
            for name in statement.scan_values(lambda t: getattr(t, "type", "") in ("NAME", "CALL")):
                if formula.path.name[0].isdigit() and split(name)[0] not in INDICES | LOCAL:
                    chapters[min(letters(name))].add(formula.path)
    missing = {letter for letter, pages in chapters.items() if len(pages) > 1} - listed
    assert not missing, f"add {missing} to the table"
