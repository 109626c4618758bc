"""Chapter 11's problems, and their answers."""

import numpy as np
from numpy.testing import assert_allclose
from scipy import stats

from tests.checker.cases import Classes, fit
from tests.checker.inline import Is
from tests.checker.page import on
from tests.claims.ch11.text import NEW, TRUTH, X, Y, own_distances, ranks
from tests.claims.shared.estimates import distances, estimate

chapter, page = on("11-your-own-data"), on("answers/11-your-own-data")


def claimed():
    n = page.after("samples, variances = ")
    return n.samples, Classes([0, 0], np.diag(n.variances), [1])


@chapter.example(
    "(c) Use (T1) to show that the plot could not have revealed so large a distance if we had estimated the mean and covariance from these samples."
)
def problem_1_as_set():
    samples, normal = claimed()
    chapter.says("with mean {} and covariance {}.", normal.means[0], normal.covariances[0])
    chapter.says("{} of its samples are {}, {}, {} and {}.", len(samples), *samples)
    chapter.says(
        "With {} features, the share of a normal class whose squared distance exceeds $t$ is {}.",
        normal.d,
        Is(stats.chi2.sf(3.7, normal.d), {"t": 3.7}),
    )
    chapter.says("the largest of {} squared distances", len(samples))
    assert own_distances(samples).sum() < normal.gamma2(samples).max()


@page.example("None is negative, so none could exceed that sum.")
def problem_1():
    samples, normal = claimed()
    x, gamma2 = np.array([3, 7]), normal.gamma2(samples).ravel()
    page.says("(a) The squared distance is {}.", Is(normal.gamma2(x).item(), {"x": x}))
    page.says(
        "The point with a share $q$ of the distribution below it is {}.",
        Is(stats.chi2.ppf(0.3, normal.d), {"q": 0.3}),
    )
    expected, observed = ranks(*samples.shape), np.sort(gamma2)
    shares = stats.chi2.cdf(expected, normal.d)
    for row in zip(samples[gamma2.argsort()], shares, expected, observed):
        page.says(f"{{}} | {row[1]:.3f} | {{}} | {{}}", row[0], *row[2:])
        page.says(f"{{}} | {row[2]:.2f} |", row[1])
    assert observed[-1] > 3 * expected[-1]
    page.says(
        "{} points are close to the diagonal, and the last is far above it.",
        np.sum(abs(observed - expected) < 0.1),
    )
    chance = stats.binom.sf(0, len(samples), stats.chi2.sf(observed[-1], normal.d))
    page.says(
        "the probability that at least one reaches {} is {}, which is {}.",
        observed[-1],
        Is(chance),
        chance,
    )
    page.says("the squared distances would add up to {}.", own_distances(samples).sum())
    assert own_distances(samples).min() >= 0


def three_cases(X, y):
    return [fit(X, y, model) for model in ("isotropic", "shared", "full")]


def positive_samples(case):
    y = np.repeat(range(case.c), case.rng.integers(8, 20, case.c))
    return np.exp(case.classes().sample(len(y), case.rng)[0] / 3), y


@chapter.hunt(
    "(a) Show that they reach the same posteriors, in case 1 as well as in cases 2 and 3.", seeds=8
)
def other_units(case):
    (X, y), units = positive_samples(case), np.exp(3 * case.rng.normal(size=case.d))
    one, other = np.log(X), np.log(X * units)
    for a, b in zip(three_cases(one, y), three_cases(other, y)):
        assert_allclose(b.means - np.log(units), a.means, atol=1e-9)
        assert_allclose(b.covariances, a.covariances, atol=1e-9)
        assert_allclose(b.scores(other), a.scores(one), atol=1e-7)


@chapter.hunt(
    "(b) Show that the base of the logarithm does not matter either, if one base serves for all the features.",
    seeds=8,
)
def another_base(case):
    (X, y), base = positive_samples(case), case.rng.uniform(3, 10)
    one, other = np.log(X), np.emath.logn(base, X)
    for a, b in zip(three_cases(one, y), three_cases(other, y)):
        assert_allclose(b.covariances * np.log(base) ** 2, a.covariances, atol=1e-9)
        assert_allclose(b.gamma2(other), a.gamma2(one))
        assert np.ptp(b.scores(other) - a.scores(one)) < 1e-7


@page.example()
def problem_2():
    page.says("The covariances of all {} cases", len(three_cases(X, Y)))
    before, after = (np.linalg.det(np.cov(a * X.T)) for a in (1, 1.7))
    page.says("Each determinant is multiplied by {}.", Is(after / before, {"a": 1.7, "d": 3}))


@page.hunt(
    "The distances do not depend on the true mean and covariance, so we draw standard normal samples."
)
def any_normal_class_will_do(case):
    z = case.rng.normal(size=(20, case.d))
    samples = case.points(1) + z @ np.linalg.cholesky(case.covariance()).T
    assert_allclose(own_distances(samples), own_distances(z))


TAIL = 0.05


@page.example()
def problem_3():
    n, rows = page.after("draws = "), np.flatnonzero(Y == 1)
    draws = np.random.default_rng(1).normal(size=(4000, 1, *X[rows].shape))
    largest = distances(estimate(draws), draws).max(axis=3)
    median, high = np.quantile(largest, [0.5, 1 - TAIL])
    assert_allclose([n.median, n.high], [median, high], atol=0.4)
    page.says(
        "The median of the largest squared distance is about {}, and it exceeds about {} in {} of the classes.",
        median,
        high,
        TAIL,
    )
    wines = own_distances(X[rows])
    assert np.mean(largest > wines.max()) < 0.001
    page.says("The wine's {} is far beyond that, so it is hardly due to chance.", wines.max())
    kept = np.arange(len(Y)) != rows[wines.argmax()]
    before, after = fit(X, Y).decide(NEW), fit(X[kept], Y[kept]).decide(NEW)
    assert_allclose([n.before, n.after], [before, after])
    page.says(
        "Without it, {} test decision changes, and the test errors go from {} to {}.",
        np.sum(before != after),
        np.sum(before != TRUTH),
        np.sum(after != TRUTH),
    )


@chapter.example()
def problem_3_as_set():
    draws = page.after("draws = ").draws
    assert draws.shape[1:] == X[Y == 1].shape
    chapter.says("Simulate {} normal classes with as many samples", len(draws))
    chapter.says("the value that it exceeds in {} of the classes.", TAIL)
