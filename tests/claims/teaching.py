"""The page for instructors: its plans, its lab and its map."""

import contextlib
import re
import tempfile
from functools import cache

import numpy as np
import pandas as pd
from myst_parser.mdit_to_docutils.base import default_slugify
from numpy.testing import assert_array_equal
from scipy.spatial.distance import mahalanobis
from scipy.stats import binomtest, norm

import bayes
from bayes.files import read_samples
from tests import claims
from tests.checker import printed
from tests.checker.cases import fit
from tests.checker.inline import Is
from tests.checker.page import on
from tests.support import pages, prose, texts

page = on("teaching")
TEXT = prose(page.path)
CHAPTERS = {int(path.stem[:2]): path for name, path in claims.PATHS.items() if name[0].isdigit()}


def optional(path):
    """The titles of a chapter's optional sections."""
    further = prose(path).partition("\n## Going further")[2].partition("\n## Problems")[0]
    return re.findall(r"^### (.*)", further, flags=re.M)


def lectures(plan):
    """The chapters and the problems of each lecture."""
    text = "\n".join(p.text for p in page.passages if p.heading == plan)
    return [
        (list(map(int, re.findall(r"\d+", chapters))), re.findall(r"(\d+)\.(\d+)", problems))
        for chapters, problems in re.findall(r"Lecture \d: (.*?)\. .* Set (problems .*)", text)
    ]


@page.example("The homework below needs no optional section.")
def the_plans():
    two, four, last = (lectures(f"{count} lectures") for count in ("Two", "Four", "Six"))
    page.says("plans for {}, {} and {} lectures", len(two), len(four), len(four + last))
    page.says("Give the {} above, and then these.", len(four))
    minutes = 90
    page.says(
        "is {} minutes, so the full plan takes {} hours.", minutes, len(four + last) * minutes / 60
    )
    assert [n for taught, _ in four + last for n in taught] == list(CHAPTERS)[:-1]
    for taught, problems in two + four + last:
        for chapter, number in problems:
            assert int(chapter) in taught
            path = CHAPTERS[int(chapter)]
            (problem,) = re.findall(
                rf"(?s)\*\*Problem {chapter}\.{number}\.\*\*(.*?)(?:\*\*Problem|$)", prose(path)
            )
            further = prose(path).partition("\n## Going further")[2]
            labels = [f"({label})" for label in re.findall(r"\\tag\{(.*?)\}", further)]
            for sign in "Going further", "section", "](#", *labels:
                assert sign not in problem, f"problem {chapter}.{number} has {sign!r}"


@page.example(
    "The last gives those of `the course`, with the equations that keep its numbers.",
)
def the_map():
    rows = re.findall(r"^\| \[Chapter \d+\]\((.+?)\) \|.*\|(.*)\|$", TEXT, flags=re.M)
    assert [name for name, _ in rows] == [path.name for path in CHAPTERS.values()]
    for name, course in rows:
        ranges = re.findall(r"\((2-|)(\d+)\)(?: to \((?:2-)?(\d+)\))?", course)
        listed = {f"{part}{n}" for part, a, b in ranges for n in range(int(a), int(b or a) + 1)}
        assert listed == {
            k for k, f in printed.book().items() if f.path.name == name and k[0].isdigit()
        }
    assert re.findall(r"^\| \[(.+?)\]\((.+?)#(.+?)\) \|", TEXT, flags=re.M) == [
        (title, path.name, default_slugify(title))
        for path in CHAPTERS.values()
        for title in optional(path)
    ]


@cache
def files():
    """Run the page's code, and read what it writes as students would, and with pandas."""
    (code,) = re.findall(r"(?s)```python\n(.*?)```", TEXT)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        exec(code, {})
        found = []
        for name in "iris-train.csv", "iris-test.csv":
            frame, samples = pd.read_csv(name), read_samples(name)
            species, y = np.unique(frame.pop("species"), return_inverse=True)
            assert list(species) == ["setosa", "versicolor", "virginica"]
            assert [column.split()[0] for column in frame] == ["sepal", "petal"]
            assert_array_equal(samples.X, frame)
            assert_array_equal(samples.y, species[y])
            found.append((frame.to_numpy(), y))
    return found


def model(case, X, y):
    return fit(X, y, ["isotropic", "shared", "full"][case - 1]).with_priors([1, 1, 1])


@page.example()
def lab_workflow():
    (X, y), (_, truth) = files()
    (count,) = {*np.bincount(y), *np.bincount(truth)}
    page.says("Each has {} flowers of each of {} species.", count, len(set(y)))
    own = X[y == 1]
    page.says(
        "Versicolor has the mean {} and the covariance {}.", Is(own.mean(axis=0)), Is(np.cov(own.T))
    )
    page.says("Its lengths have a correlation of {},", np.corrcoef(own.T)[0, 1])


@page.example(
    "Leave-one-out chooses case 2.",
    "With so few errors, these counts cannot rank cases 2 and 3.",
    "They do speak against case 1.",
)
def lab_choice():
    ((X, y), (new, truth)), wrong = files(), {}
    for case, name in enumerate(["isotropic", "shared", "full"], 1):
        folds = [model(case, np.delete(X, k, axis=0), np.delete(y, k)) for k in range(len(X))]
        left_out = np.hstack([fold.decide(x) for fold, x in zip(folds, X)]) != y
        decided = model(case, X, y).decide(new)
        assert_array_equal(bayes.fit(X, y, covariance=name).decide(new), decided)
        page.says(f"case {case} | {{}} | {{}}", left_out.sum(), np.sum(decided != truth))
        wrong[case] = np.array([left_out, decided != truth])
    assert min(wrong, key=lambda case: wrong[case][0].sum()) == 2

    def chance(a, b):
        """The sign test, on the flowers that just one of the two gets wrong."""
        differ = wrong[a] != wrong[b]
        return binomtest(wrong[a][differ].sum(), differ.sum()).pvalue

    assert chance(1, 2) < 0.05 < 0.3 < chance(2, 3)


@page.example(
    "Virginica has the longer sepals, yet at a given petal length a longer sepal counts for versicolor."
)
def lab_boundary():
    (X, y), (new, truth) = files()
    classes = model(2, X, y)
    (_, first, second), S = classes.means, classes.covariances[0]
    x0 = (first + second) / 2
    w = -np.diff(classes.scores(x0 + np.eye(2))[:, 1:]).ravel()  # the scores tie at x0
    page.says("They should get {} and {}.", Is(w, {"w": w}), Is(x0, {"x_0": x0}))
    assert first[0] < second[0] and w[0] > 0 and S[0, 1] > 0
    D, pair = mahalanobis(first, second, np.linalg.inv(S)), truth > 0
    page.says(
        "The distance is {}, so (E6) expects {} of the {} flowers to be confused. The count is {}.",
        {"D": D},
        pair.sum() * norm.cdf(-D / 2),
        pair.sum(),
        np.sum(classes.decide(new[pair]) == 3 - truth[pair]),
    )


@page.example()
def lab_costs():
    (X, y), (new, truth) = files()
    loss = (1 - np.eye(3)) * [1, 1, 5]
    page.says("missing a virginica costs {}, and other mistakes cost {}.", loss[1, 2], loss[2, 1])
    posteriors = model(2, X, y).posteriors(new)
    wrong = np.array([posteriors.argmax(axis=1), (posteriors @ loss.T).argmin(axis=1)]) != truth
    page.says(
        "The missed virginicas go from {} to {}, and the other errors from {} to {}.",
        *wrong[:, truth == 2].sum(axis=1),
        *wrong[:, truth != 2].sum(axis=1),
    )


@page.example("A problem has none on this site, so that you can set it.")
def the_answers():
    answers = {path for path in texts() if path.parent.name == "answers"}
    assert answers
    assert answers == set((page.path.parent / "answers").glob("*.ipynb")) - set(pages())
    for path in CHAPTERS.values():
        assert "<details" not in prose(path).partition("\n## Problems\n")[2]
