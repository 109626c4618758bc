"""The page on where the data come from."""

import re

import numpy as np
from numpy.testing import assert_array_equal

from bayes.datasets import worked_example
from book._tools.extensions.downloads import WINE_LICENCE
from tests.checker.cases import fit
from tests.checker.page import on
from tests.claims import PATHS
from tests.support import DECISIONS, cells, prose

page = on("data")
NOTEBOOKS = {name: path for name, path in PATHS.items() if path.suffix == ".ipynb"}


(X, Y), (NEW, LABELS) = ((data.X, data.y) for data in worked_example())
FULL = fit(X, Y)
QUOTED = [1494.63, 2072.59, 2550.51]  # the test sample that the course's text prints


@page.example("The test labels are derived, not observed.")
def the_worked_example():
    page.says("The {} training samples are those printed", len(X))
    page.says("The {} test samples are those of", len(NEW))
    page.says("which has the same {} training samples.", len(X))
    (row,) = np.flatnonzero(np.all(NEW == QUOTED, axis=1))
    page.says("The one test sample that the text quotes is row {}.", row + 1)
    decided = FULL.decide(NEW) + 1
    assert "".join(map(str, decided)) == DECISIONS
    assert_array_equal(np.flatnonzero(decided != LABELS), [row])
    page.says(
        "The text says that its classifier gets every test sample right except row {}, which belongs to class {}.",
        row + 1,
        LABELS[row],
    )
    page.says(
        """So our labels are that classifier's decisions, with that one correction, and "{} of {} right" only restates the text.""",
        np.sum(decided == LABELS),
        len(NEW),
    )
    assert_array_equal(FULL.decide(X) + 1, Y)
    others = [fit(X, Y, model) for model in ("shared", "diagonal", "isotropic")]
    page.says(
        "What our code confirms independently is that row {} goes to class {}, that all the training samples come out right, and that {} other covariance models agree with these labels on all {} rows.",
        row + 1,
        decided[row],
        sum(all(other.decide(NEW) + 1 == LABELS) for other in others),
        len(NEW),
    )


@page.example("We keep it as printed; exercise 3.3 shows that correcting it changes no decision.")
def the_misprint():
    odd = X == 3196.22
    page.says("One value in class {} may be a misprint.", Y[odd.any(axis=1)])
    everything = np.vstack([X, NEW])
    assert_array_equal(fit(X - 1000 * odd, Y).decide(everything), FULL.decide(everything))


def code(path):
    return "\n".join(cell.source for cell in cells(path, "code"))


def users(pattern, text=code):
    """The chapters whose text has the pattern, by number, and the other notebooks, by name."""
    found = [s for s, path in NOTEBOOKS.items() if "/" not in s and re.search(pattern, text(path))]
    return [int(s[:2]) for s in found if s[0].isdigit()], [s for s in found if s[0].isalpha()]


@page.example()
def who_uses_what():
    (*run, last), others = users(r"worked_example\(")
    assert (run, others) == (list(range(run[0], run[-1] + 1)), [])
    page.says("returns both sets, which chapters {} to {} and {} use.", run[0], run[-1], last)
    for words, (chapters, others), named in [
        (
            "the drug example | chapters {}, {}, {} and {}, and the pitfalls |",
            users(r"\bdrug\b", lambda path: prose(path) + code(path)),
            ["pitfalls"],
        ),
        (
            "the parabola example | chapters {}, {} and {} | the parameters are from `Duda, Hart and Stork (2001)`, chapter 2",
            users(r"(?s)[\[(]3, ?6[\])].*[\[(]3, ?-2[\])]", lambda path: prose(path) + code(path)),
            [],
        ),
        ("I-I, I-4I and I-Λ | chapter {} |", users("I-4I"), []),
        ("iris | chapter {} |", users("load_iris"), []),
        ("wine | the opening page and chapter {} |", users("load_wine"), ["index"]),
        ("breast cancer | chapter {} |", users("load_breast_cancer"), []),
    ]:
        assert others == named, words
        page.says(words, *chapters)


@page.example()
def the_page_names_the_licence_that_comes_with_the_files():
    version = float(re.search(r"licenses/by/([\d.]+)/", WINE_LICENCE)[1])
    page.says("Creative Commons Attribution {} licence (CC BY {}).", version, version)


@page.example("All other data are made up, by hand or by a simulation with a fixed seed.")
def nothing_else_is_loaded():
    everything = "\n".join(map(code, NOTEBOOKS.values()))
    loaders = set(re.findall(r"\b(?:load|fetch)_\w+", everything))
    assert loaders == {"load_iris", "load_wine", "load_breast_cancer"}
    assert not re.findall(r"https?:|default_rng\(\)|np\.random\.(?!default_rng)", everything)
