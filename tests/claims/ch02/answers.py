"""The answers to chapter 2's problems."""

import numpy as np
from numpy.testing import assert_allclose
from scipy.linalg import eigvalsh
from scipy.optimize import brentq
from scipy.stats import chi2

from tests.checker.cases import Classes
from tests.checker.inline import Is
from tests.checker.page import on
from tests.checker.worlds import World
from tests.claims.ch02.formulas import WEIGHTED
from tests.claims.ch02.text_further import along_the_last_feature, estimated_distances, remote

page = on("answers/02-normal-distribution")


@page.example()
def problem_1():
    n = page.after("half-axes")
    one, steps = Classes(n.mu, n.Sigma, [1]), n.points - n.mu
    values, U = np.linalg.eigh(n.Sigma)
    short, long = (U / U[0]).T
    page.says("The matrix stretches {} by {} and {} by {}.", long, values[1], short, values[0])
    page.says(
        "dividing the two directions by {} makes them unit eigenvectors.", np.linalg.norm(long)
    )
    page.says(
        "with a half-axis of {} along the first direction and of {} along the second.",
        *one.gamma2(n.mu + U.T).ravel()[::-1] ** -0.5,
    )
    page.says("The points' deviations are {} and {}.", *steps)
    assert_allclose(steps @ n.Sigma, steps * values[::-1, None])
    page.says(
        r"Each lies along an eigenvector, so its $\gamma^2$ is its squared length over that eigenvalue: {} and {}.",
        *one.gamma2(n.points).ravel(),
    )
    densities, lengths = one.normals[0].pdf(n.points), np.linalg.norm(steps, axis=1)
    assert_allclose(*densities)
    page.says(
        "The two densities are equal, at {}, although the first point is {} times as far in Euclidean distance.",
        densities[0],
        np.divide(*lengths),
    )
    _, mean, variance = along_the_last_feature(one, n.seen)
    slope = {"G": (mean - n.mu[1]) / (n.seen - n.mu[0])}
    page.says("By (N13), {}.", slope)
    page.says(
        "By (N15) the second feature is then normal, with the mean {} and the variance {}.",
        Is(mean, slope),
        Is(variance, slope),
    )


def alike(s):
    return s + (1 - s) * np.eye(3)


page.says("The sum's deviation from its mean is the number {}.", Is("y - m", WEIGHTED))
page.says("its square is {}.", Is("(y - m)^2", WEIGHTED))


@page.hunt(
    "For a unit eigenvector $w$ this variance is the eigenvalue.",
    "A variance is an average of squares, so no eigenvalue is negative.",
)
def variances_are_not_negative(case):
    X = case.rng.exponential(size=(2 + case.seed, case.d)) @ case.covariance()
    S, w = np.cov(X.T), case.points(1)[0]
    values, U = np.linalg.eigh(S)
    assert_allclose(w @ S @ w, np.var(X @ w, ddof=1))
    assert_allclose(values, np.var(X @ U, axis=0, ddof=1), atol=1e-9)


@page.example()
def problem_2():
    n = page.after("smallest eigenvalue")
    page.says("add the {} features.", len(n.matrix))
    common = World(lambda draw: {"s": draw.positive("s")})
    page.says(
        "Their sum has the variance {}, which would be {} here:",
        Is(lambda v: alike(v("s")).sum(), common),
        alike(n.tried[0]).sum(),
    )
    lowest = brentq(lambda s: np.linalg.eigvalsh(alike(s))[0], -1, 0)
    page.says("The variance reaches zero at a covariance of {},", lowest)
    centring = np.eye(3) - 1 / 3
    assert_allclose(centring @ centring.T * 1.5, alike(lowest))
    page.says(
        "To reach it, take {} independent features of equal variance, subtract their average from each, and rescale.",
        len(centring),
    )


@page.hunt(
    "A linear map with an inverse changes the estimates just as (N8) changes the true parameters, so by (N9) it keeps every estimated distance.",
    "So any true covariance gives the same shares as $I$.",
    "The estimated mean is off centre, and the estimated covariance usually has too small a variance in some direction, which inflates the distances along it.",
    seeds=12,
)
def estimates(case):
    X, N = case.rng.normal(size=(11, case.d)), 10
    Y = X @ case.covariance() + case.points(1)
    assert_allclose(
        *(Classes(Z[1:].mean(axis=0), np.cov(Z[1:].T), [1]).gamma2(Z[0]) for Z in (X, Y)), rtol=1e-6
    )
    gamma2, estimated, true = estimated_distances(case, N)
    assert_allclose(np.mean(gamma2 > 8), remote(8, N, case.d), atol=0.05)
    assert np.mean([eigvalsh(S, true)[0] < 0.8 for S in estimated[:60]]) > 0.5


@page.example()
def problem_3():
    n = page.after("flagged = ")
    exact = [remote(n.threshold, N, 3) for N in n.shares]
    assert_allclose(list(n.shares.values()), exact, atol=0.015)
    page.says(
        "She expects {}, but in the long run gets {} with {} samples, {} with {}, and {} with {}.",
        chi2.sf(n.threshold, 3),
        *np.column_stack([exact, list(n.shares)]).ravel(),
    )


ROOTS = World(
    lambda draw: {r"\lambda": np.linalg.eigvalsh([[5, 4], [4, 5]])[draw.seed % 2]}, "NumPy"
)
page.says("We solve {}.", ROOTS)
