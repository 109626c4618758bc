"""The table of claims that the page "How this book is verified" includes."""

from book._tools.pages import ROOT
from tests.checker import printed

PATH = ROOT / "book" / "_generated" / "claims.md"


def rows(page):
    lines = []
    for formula in printed.formulas_in(page.path):
        for claim in page.about(formula.label):
            part = "" if claim.label == formula.label else f"part of ({claim.label}), which is "
            lines.append(f"| ({formula.label}) | {part}{claim} | {claim.method} |\n")
    return "".join(dict.fromkeys(lines))


def whole(pages):
    return "| Equation | Claim | Method |\n|---|---|---|\n" + "".join(map(rows, pages))
