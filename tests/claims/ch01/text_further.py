"""Chapter 1: the numbers, statements and figure of "Going further" and of the problems."""

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import brentq
from scipy.stats import expon

from tests.checker.cases import Classes
from tests.checker.figures import axes_names, named, tagged, where
from tests.checker.page import on

page, answers = on("01-minimum-error"), on("answers/01-minimum-error")
WAITS = np.array([4, 1])


@page.example()
def the_colours():
    n = page.after("colours = ")
    for colour, row in zip(n.colours, n.counts, strict=True):
        page.says(colour + " | {} | {}", *row)
    page.says("Here is a record of {} batches,", n.counts.sum())
    priors = n.counts.sum(axis=0) / n.counts.sum()
    likelihoods = n.counts / n.counts.sum(axis=0)
    products = likelihoods * priors
    assert_allclose(n.shares, products / products.sum(axis=1, keepdims=True))
    page.says(
        "The rule errs on {} of the record, against {} for passing every batch unseen.",
        products.min(axis=1).sum(),
        priors[1],
    )
    assert_array_equal(n.decisions == "abnormal", products.argmax(axis=1))


@page.hunt(
    "On new batches the rule does worse on average, because it also fits the record's chance variations, which is called overfitting.",
    "And if the record was collected with a fixed number from each class, its column totals say nothing about the priors.",
    "In that case take only the likelihoods from (R4), and use (2-16) with the real priors.",
)
def records_of_counts(case):
    priors, likelihoods = case.priors(), case.rng.dirichlet(np.ones(4), case.c).T
    joint = likelihoods * priors
    least = 1 - joint.max(axis=1).sum()
    records = case.rng.multinomial(30, joint.ravel(), 2000).reshape(-1, 4, case.c)
    on_new = 1 - joint[range(4), records.argmax(axis=2)].sum(axis=1)
    assert on_new.min() >= least - 1e-12
    assert on_new.mean() > 1 - records.max(axis=2).sum(axis=1).mean() / 30

    fixed = case.rng.multinomial(10**9, likelihoods.T).T
    assert np.ptp(fixed.sum(axis=0)) == 0
    assert_array_equal((fixed / fixed.sum(axis=0) * priors).argmax(axis=1), joint.argmax(axis=1))


def products(x, first, means=WAITS):
    return expon.pdf(np.reshape(x, (-1, 1)), scale=means) * [first, 1 - first]


def error(t):
    return (expon.cdf(t, scale=WAITS[0]) + expon.sf(t, scale=WAITS[1])) / 2


EVEN = brentq(lambda x: np.diff(products(x, 0.5)).item(), 0, 9)


@page.hunt(
    "which is highest at zero and falls from there.",
    r"The line rises, because $\theta_1$ is the longer mean.",
    r"So we decide $\omega_1$ above the point $t$ where it reaches the right side of (2-15).",
)
def long_waits_favour_the_longer_mean(case):
    means, (first, _) = np.sort(case.rng.uniform(0.5, 6, 2))[::-1], case.priors(2)
    x = np.linspace(0, 40, 401)
    heights = products(x, first, means)
    assert (np.diff(heights, axis=0) < 0).all()
    slope, start = np.polyfit(x, np.log(heights[:, 0] / heights[:, 1]), 1)
    assert slope > 0
    assert_array_equal(heights.argmax(axis=1) == 0, x > -start / slope)


@page.example()
def the_crates():
    n = page.after("theta1, theta2 = ")
    assert_array_equal([n.theta1, n.theta2], WAITS)
    page.says(
        r"Near a clean crate, $\omega_1$, it waits {} seconds on average for a click.", WAITS[0]
    )
    page.says(r"Near a contaminated one, $\omega_2$, it waits {} second.", WAITS[1])
    assert_allclose(n.rows[0], [0.5, EVEN, error(EVEN)])
    page.says(
        "With equal priors the threshold is {} seconds, and the error is {}.", EVEN, error(EVEN)
    )
    first, t, total = n.rows[1]
    assert t < 0 and np.isclose(total, 1 - first)
    page.says("If {} of the crates are clean, (R9) gives a negative $t$.", first)

    normals = Classes(expon.mean(scale=WAITS), expon.var(scale=WAITS), [0.5, 0.5])
    t, x = brentq(lambda x: np.diff(normals.scores(x)).item(), 1, 9), np.linspace(0, 50, 501)
    assert_array_equal(normals.decide(x), x < t)
    assert error(t) > error(EVEN)
    page.says(
        "The threshold would move to {} seconds, and the error would rise to {}.", t, error(t)
    )


@page.figure(
    "1.4",
    "Two exponential classes, weighted by their priors.",
    "The rule decides for the higher curve, and the dashed line is the threshold.",
    'The curves in the second panel of Figure 1.4 never cross: no single wait is enough evidence, and the best rule always says "clean".',
)
def crates(figure, _):
    left, right = figure.axes
    for ax, first in [(left, 0.5), (right, 0.9)]:
        assert ax.get_title() == f"{first:.0%} of crates clean"
        for i, name in enumerate(["clean", "contaminated"]):
            x, y = where(*named(right, name, among=ax)).T
            assert_allclose(y, products(x, first)[:, i])
    assert all(products(np.linspace(0, 200, 2001), 0.9).argmax(axis=1) == 0)
    assert_allclose(tagged(left, "threshold")[:, 0], EVEN)
    assert axes_names(left) == ["wait $x$ in seconds", "density × prior"]


@page.example()
def problem_1_as_set():
    n = answers.after("blamed = ")
    page.says(
        "Machines A, B and C make {}, {} and {} of a factory's flawed parts.",
        *n.products.sum(axis=1),
    )
    for machine, row in zip("ABC", n.likelihoods, strict=True):
        page.says(machine + " | {} | {} | {}", *row)


@page.example()
def problem_3_as_set():
    n = answers.after("measured = ")
    page.says("for one to {} measurements.", len(n.rows))
    page.says("How many are needed to bring the error under {}?", n.goal)
