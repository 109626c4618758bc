"""The answers to chapter 1's problems."""

import numpy as np
from numpy.testing import assert_allclose
from scipy.integrate import quad
from scipy.optimize import brentq
from scipy.stats import norm, uniform

from tests.checker.inline import Is
from tests.checker.page import on
from tests.checker.worlds import CLASSES, World
from tests.claims.ch01.formulas import BLIND, LOG_RATIO

page = on("answers/01-minimum-error")


@page.example()
def problem_1():
    n = page.after("blamed = ")
    for machine, row in zip("ABC", n.products, strict=True):
        page.says(machine + " | {} | {} | {}", *row)
    rules = np.indices([3] * 3).reshape(3, -1).T
    right = n.products[rules, range(3)].sum(axis=1)
    best, likeliest = rules[right.argmax()], n.likelihoods.argmax(axis=0)
    page.says(
        "Blame machine {} for a scratch, machine {} for a dent, and machine {} for a crack.",
        *("ABC"[i] for i in best),
    )
    page.says(
        "The chosen products add up to {}, so the Bayes error is {}.", right.max(), 1 - right.max()
    )
    (never,) = set(range(3)) - set(best)
    assert never == n.products.sum(axis=1).argmin()
    page.says("Machine {} is never blamed, since it makes too few parts.", "ABC"[never])
    gains = n.products[likeliest, range(3)]
    page.says(
        "The largest likelihood would blame machine {} for a crack, which contributes {} in place of {} and raises the error to {}.",
        "ABC"[likeliest[2]],
        gains[2],
        n.products[best[2], 2],
        1 - gains.sum(),
    )


page.says("so its error is {}.", BLIND)
page.says(
    "cannot all be below {},",
    Is(lambda v: np.mean([v(rf"P(\omega_{n + 1})") for n in range(int(v("c")))]), CLASSES),
)


@page.hunt(
    "Consider the rule that ignores $x$ and always names the commonest class.",
    "It is right exactly when that class occurs, so its error is {}.",
    "By (R2), the Bayes error is no larger.",
    "The first bound is reached when the commonest class has the largest product at every $x$.",
)
def problem_2(case):
    priors = case.priors()
    assert priors.max() >= 1 / case.c
    for spread in (1, 1e6):  # unlike densities, and nearly equal ones
        joint = case.rng.dirichlet(np.full(8, spread), case.c).T * priors
        least, blind = 1 - joint.max(axis=1).sum(), 1 - joint[:, priors.argmax()].sum()
        assert_allclose(blind, 1 - priors.max())
        assert least <= blind + 1e-12
        assert np.isclose(least, blind, rtol=1e-12) == all(joint.argmax(axis=1) == priors.argmax())


@page.example()
def a_measurement_that_decides_nothing():
    prior, first, second = 0.8, uniform(0, 2), uniform(0, 1)

    def products(x):
        return np.array([prior * first.pdf(x), (1 - prior) * second.pdf(x)])

    n = page.after("weighted = ")
    assert_allclose(n.weighted, products(n.x))
    assert all(products(n.x).argmax(axis=0) == 0)
    page.says(
        "Let class 1 have the prior {} and be spread evenly from {} to {}, and let class 2 be spread evenly from {} to {}.",
        prior,
        *first.support(),
        *second.support(),
    )
    page.says(
        "Where both can occur their products are {} and {}, so the rule always decides class 1, and the error is {}.",
        *products(0.5),
        quad(lambda x: products(x).min(), 0, 1)[0],
    )


def log_ratio(measured):
    return np.sum(norm.logpdf(measured, 10, 2) - norm.logpdf(measured, 15, 2))


def threshold(measured, odds):
    """The average at which these measurements, shifted together, make the posteriors tie."""
    return brentq(lambda t: log_ratio(measured - measured.mean() + t) + np.log(odds), 0, 30)


def repeated(draw):
    measured, priors = np.random.default_rng(draw.seed).normal(12, 2, draw.d), draw.priors(2)
    return {
        "n": draw.d,
        r"\bar x": measured.mean(),
        "L": log_ratio(measured),
        r"P(\omega_i)": priors,
        "t": threshold(measured, float(priors[0] / priors[1])),
    }


REPEATED = World(repeated, "SciPy")
page.says("a measurement $x$ contributes {} to the left side of (2-15).", LOG_RATIO)
page.says(r"with the average $\bar x$, contribute {}.", Is("L", REPEATED))
page.says("The threshold is {}.", REPEATED)


@page.hunt(
    "This falls as the average rises",
    'Say "abnormal" when the average is above $t$.',
    "With more measurements the priors count for less, and the threshold moves toward the midpoint.",
    seeds=8,
)
def more_measurements(case):
    measured, odds = case.rng.normal(12.5, 2, 6), np.divide(*case.priors(2))
    few, many = threshold(measured[:2], odds), threshold(measured, odds)
    assert log_ratio(measured + 1) < log_ratio(measured)
    assert (measured.mean() > many) == (log_ratio(measured) < -np.log(odds))
    assert abs(many - 12.5) < abs(few - 12.5)


@page.example()
def problem_3():
    notebook, n = page.after("measured = "), np.arange(1, 7)
    t, spread = np.array([threshold(np.zeros(k), 4) for k in n]), 2 / np.sqrt(n)
    errors = 0.8 * norm.sf(t, 10, spread) + 0.2 * norm.cdf(t, 15, spread)
    assert_allclose([row[2] for row in notebook.rows], t)
    assert_allclose(notebook.errors, errors, atol=0.002)
    needed = n[errors < notebook.goal][0]
    page.says(
        "It takes {} measurements: the error is {} with {}, and {} with {}.",
        needed,
        errors[needed - 2],
        needed - 1,
        errors[needed - 1],
        needed,
    )
