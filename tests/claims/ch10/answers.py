"""Chapter 10's problems, and their answers."""

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from tests.checker.inline import Is
from tests.checker.numbers import About
from tests.checker.page import on
from tests.claims.ch10.text_further import by_quadrature, condition

chapter, page = on("10-estimated-parameters"), on("answers/10-estimated-parameters")


def means(X, y):
    return np.array([X[y == label].mean(axis=0) for label in np.unique(y)])


def without(X, y, row):
    return means(np.delete(X, row, axis=0), np.delete(y, row))


@page.example("Leaving a sample out moves only its own class's mean")
def problem_1():
    n = page.after("nearest = ")
    x, y, decided = n.X.ravel(), n.y, []
    assert_array_equal(x > means(x, y).mean(), y == 2)
    page.says(
        "(a) The means are {} and {}, so the threshold is {}, and no training sample is on the wrong side.",
        *means(x, y),
        means(x, y).mean(),
    )
    for row, value in enumerate(x):
        fold = without(x, y, row)
        assert fold[2 - y[row]] == means(x, y)[2 - y[row]]
        decided.append(abs(value - fold).argmin() + 1)
        page.says(
            f"{'ABCDEF'[row]} | {{}} | {{}} and {{}} | {{}} | {{}}",
            value,
            *fold,
            fold.mean(),
            decided[-1],
        )
    page.says(
        "Only the sample at {} goes wrong, so the leave-one-out error is {}.",
        x[decided != y],
        Is(np.mean(decided != y)),
    )
    assert page.cell("nearest = ").printed.split()[-len(x) :] == list(map(str, decided))


@chapter.example()
def problem_1_as_set():
    n = page.after("nearest = ")
    chapter.says(
        "One feature has the values {}, {} and {} in class 1, and {}, {} and {} in class 2.",
        *n.X[np.argsort(n.y, kind="stable")],
    )


def left_out_is_further(case):
    y = np.repeat(range(case.c), case.rng.integers(2, 7, case.c))
    X = case.points(len(y))
    for row, x in enumerate(X):
        before, after = (np.linalg.norm(x - m, axis=1) for m in (means(X, y), without(X, y, row)))
        assert_array_equal(np.sign(after - before), np.arange(case.c) == y[row])
        assert before.argmin() == y[row] or after.argmin() != y[row]


page.hunt(
    "The sample's own mean moves away from it, and the other means stay where they are.",
    "So if another mean was nearer before, it is nearer still: every training error is a leave-one-out error too.",
    seeds=8,
)(left_out_is_further)
chapter.hunt(
    "Conclude that for this classifier the leave-one-out error is never below the training error, with any number of features and classes.",
    seeds=8,
)(left_out_is_further)

GUESS, DOUBT = 2, 6


@chapter.example()
def problem_2_as_set():
    n = page.after("samples, variance = ")
    chapter.says("A normal class has the samples {}, {} and {}.", *n.samples)
    chapter.says(
        "known to be {}, and give the mean a normal prior with mean {} and variance {}.",
        n.variance,
        GUESS,
        DOUBT,
    )


@page.example()
def problem_2():
    n = page.after("samples, variance = ")
    x = n.samples
    page.says(
        "(a) The average is {}, and the squared deviations add up to {}.",
        x.mean(),
        x.var() * len(x),
    )
    page.says("variance is {}. The unbiased one, by (2-24), is {}.", x.var(), x.var(ddof=1))
    posterior, predictive = by_quadrature(x, n.variance, GUESS, DOUBT)
    assert_allclose([n.mean, n.doubt], posterior.stats())
    values = {"n": len(x), r"\sigma_0": np.sqrt(DOUBT), r"\sigma": np.sqrt(n.variance)}
    values |= {r"\mu_n": posterior.mean(), r"\sigma_n": posterior.std()}
    page.says("In (T13), {} and {}. So {} and {}.", *[values] * 4)
    page.says("is normal, with mean {} and variance {}.", *predictive.stats())


@chapter.hunt(
    "(c) Show from (T12) that it makes no difference whether we take the samples all at once or one at a time, with each posterior as the next prior."
)
def one_at_a_time(case):
    X, Sigma = case.points(6), case.covariance()
    belief = prior = case.points(1)[0], case.covariance()
    for group in np.split(case.rng.permutation(X), [1, 2, 5]):
        belief = condition(group, Sigma, *belief)
    for ours, at_once in zip(belief, condition(X, Sigma, *prior)):
        assert_allclose(ours, at_once, atol=1e-9)


def selected(rng, sets=200):
    """The errors with the features chosen first, chosen in each fold, and on new samples."""
    n = page.after("draws = ")
    X = rng.normal(size=(sets, *n.draws.shape[1:]))
    whole, x = X.mean(axis=2), X[:, 0]  # by symmetry, one class's folds will do
    own, other = (whole[:, :1] * n.n - x) / (n.n - 1), whole[:, 1:]

    def error(x, mean, gaps):
        kept = abs(gaps) >= np.sort(abs(gaps))[..., -len(n.first), None]
        return np.mean(np.sum(kept * ((x - mean) ** 2 - (x - other) ** 2), axis=2) > 0)

    first = whole[:, :1] - other
    new = rng.normal(size=x.shape)
    return error(x, own, first), error(x, own, own - other), error(new, whole[:, :1], first)


@page.example(
    "Any step that uses the labels is part of the fit, and must be repeated in each fold."
)
def problem_3():
    n, (first, within, tested) = page.after("draws = "), selected(np.random.default_rng(1))
    assert_allclose([n.before, n.within], [first, within], atol=0.04)
    page.says(
        "Choosing first gives about {}, and choosing in each fold about {}.",
        About(first),
        About(within),
    )
    page.says("every rule errs on {} of new samples.", About(tested))


@chapter.example()
def problem_3_as_set():
    n = page.after("draws = ")
    draws, _, size, d = n.draws.shape
    chapter.says("Draw {} features of standard normal noise for two classes of {} samples", d, size)
    chapter.says("Keep the {} features whose class averages differ most,", len(n.first))
    chapter.says("Average both results over {} draws.", draws)
