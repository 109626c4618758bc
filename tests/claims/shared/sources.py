"""Worlds in which the name that a formula defines gets its value from an independent source."""

from itertools import pairwise

import numpy as np
import sympy as sp
from scipy import stats
from scipy.spatial.distance import mahalanobis

import bayes
from tests.checker import algebra
from tests.checker.meaning import floats
from tests.checker.worlds import Matrix, World, classifier, estimated, normal, parameters


def densities(draw):
    values = normal(draw, 3)
    means, covariances, priors = parameters(values)
    x = floats(values["x"])
    p = np.array([stats.multivariate_normal(m, S).pdf(x) for m, S in zip(means, covariances)])
    inverse = np.linalg.inv(np.atleast_2d(covariances[0]))
    return values | {
        r"p(x\mid\omega_i)": p,
        r"P(\omega_i\mid x)": p * priors / (p @ priors),
        # Chapter 2 has one class, and no subscript.
        "p(x)": p[0],
        r"\mu": values[r"\mu_i"][0],
        r"\Sigma": values[r"\Sigma_i"][0],
        r"\sigma": sp.sqrt(values[r"\Sigma_i"][0][0]),
        r"\gamma": mahalanobis(x.ravel(), means[0].ravel(), inverse),
    }


def line(draw, c):
    """One feature, with regions that are cut at arbitrary places."""
    x, values = sp.Symbol("x", real=True), normal(draw, 3, c=c)
    if draw.seed == 5:  # identical classes, for which every rule and every bound is exact
        values |= {name: values[name][:1] * c for name in (r"\mu_i", r"\Sigma_i")}
        values[r"P(\omega_i)"] = draw.keep("priors of identical classes", [sp.Rational(1, c)] * c)
    means, variances, priors = map(np.array, parameters(values))
    classes = [stats.norm(m, np.sqrt(v)) for m, v in zip(means, variances)]
    cuts = draw.keep("cuts", [-30, *sorted(draw.random.uniform(-2, 2) for _ in range(c - 1)), 30])
    errors = [1 - (g.cdf(high) - g.cdf(low)) for g, low, high in zip(classes, cuts, cuts[1:])]
    grid = np.linspace(-30, 30, 300_001)
    weighted = np.sort([prior * g.pdf(grid) for prior, g in zip(priors, classes)], axis=0)
    return values | {
        "x": x,
        r"p(x\mid\omega_i)": [
            sp.exp(-((x - m) ** 2) / (2 * v)) / np.sqrt(2 * np.pi * v)
            for m, v in zip(means, variances)
        ],
        "R": (-30, 30),
        "R_i": list(pairwise(cuts)),
        "P_i(e)": errors,
        "P(e)": priors @ errors,
        "P^*(e)": np.trapezoid(weighted[:-1].sum(axis=0), grid),
        r"\eta": draw.positive("eta"),
        "s": draw.keep("s", draw.random.uniform(0.1, 0.4)),
    }


def overlap(draw):
    """k(s) and k(1/2), by summing the integrand of (E8) over a grid in the plane."""
    values, s = normal(draw, 3, c=2), draw.keep("s", draw.random.uniform(0.1, 0.4))
    axis = np.arange(-20, 20, 0.2)
    grid = np.dstack(np.meshgrid(axis, axis))
    p, q = (stats.multivariate_normal(m, S).pdf(grid) for m, S, _ in zip(*parameters(values)))

    def k(s):
        return -np.log(np.sum(p ** algebra.real(s) * q ** algebra.real(1 - s)) * 0.2**2)

    return values | {"s": s, "k(": k, "B": k(sp.S.Half)}


def inversion(draw):
    """N(0, I) against N(0, vI), whose errors are tails of the chi-squared distribution."""
    d, v, P = draw.d, draw.keep("v", draw.random.uniform(2, 5)), draw.priors(2)
    tau = np.log(float(P[0] / P[1]))
    radius2 = (2 * tau + d * np.log(v)) / (1 - 1 / v)
    return {
        r"\tau": tau,
        "u": draw.keep("u", draw.random.uniform(0.2, 0.8)),
        "k(": lambda s: d / 2 * (sp.log(1 - s + s * v) - s * np.log(v)),
        "P_i(e)": [stats.chi2.sf(radius2, d), stats.chi2.cdf(radius2 / v, d)],
    }


def separation(draw, equal_priors=False):
    """Case 2's errors, which the package finds by quadrature and not by their formula."""
    values = normal(draw, 2, equal_priors, c=2)
    means, covariances, priors = parameters(values)
    rate = bayes.error_rate(classifier(values))
    return values | {
        "D": mahalanobis(*means, np.linalg.inv(covariances[0])),
        r"\tau": np.log(priors[0] / priors[1]),
        "P_i(e)": rate.by_class,
        "P^*(e)": rate.total,
    }


def thresholds(draw):
    W, w, w0 = -draw.positive("-W"), draw.positive("w"), draw.positive("w0")
    return {"W": W, "w": w, "w_0": w0, "t_i": sorted(np.roots(floats([W, w, w0])), reverse=True)}


def numbers(draw):
    a, b = (draw.keep(name, 10 ** draw.random.uniform(-2, 2)) for name in "ab")
    if draw.random.random() < 0.3:  # where < is false and ≤ is true
        a, b = draw.keep("a", 1), draw.keep("b", 1)
    return {"a": a, "b": b, "s": draw.keep("s", draw.random.uniform(0.05, 0.95))}


def trials(draw):
    n, p = draw.keep("n", draw.random.randint(9, 99)), draw.keep("P(e)", draw.random.random())
    return {"n": n, "P(e)": p, r"\mathrm{SE}": stats.binom(n, p).std() / n}


def samples(draw):
    """Classes of samples. A formula about one class is about class i."""
    rng = np.random.default_rng(draw.random.randrange(1000))
    sizes = draw.random.sample(range(7, 14), draw.c)
    groups = draw.keep("samples", [rng.integers(-9, 9, (n, draw.d)).tolist() for n in sizes])
    own = groups[draw.indices["i"] - 1]
    residuals = np.vstack([X - np.mean(X, axis=0) for X in groups])
    return {
        "c": draw.c,
        "N": sum(sizes),
        "N_i": sizes,
        "x_l": [Matrix(row) for row in own],
        "x_{lj}": own,
        r"\bar x_i": [Matrix(np.mean(X, axis=0)) for X in groups],
        "S_i": [Matrix(np.cov(X, rowvar=False)) for X in groups],
        "s_{jk}": np.cov(own, rowvar=False),
        "S": Matrix(np.cov(residuals, rowvar=False, ddof=draw.c)),
        r"\hat\sigma": residuals.std(ddof=draw.c * draw.d),
    }


def entries(draw):
    """In (2-24) a subscript on the mean numbers a feature, not a class."""
    values = samples(draw)
    return values | {r"\bar x_i": list(values[r"\bar x_i"][draw.indices["i"] - 1])}


def four_samples(draw, i, entries):
    """Four samples of class i and their average, which (2-24) takes entry by entry."""
    rows = [draw.vector(f"x{n}") for n in range(4)]
    mean = sum(rows[1:], rows[0]) / 4
    return {
        "N_i": [4, 4],
        "x_l": rows,
        "x_{lj}": rows,
        r"\bar x_i": list(mean)
        if entries
        else [mean if n == i else draw.vector("other") for n in (1, 2)],
        "S_i": [draw.covariance("S"), draw.covariance("T")],
        "s_{jk}": draw.covariance("s").tolist(),
    }


def shrunk(draw):
    values, weight = samples(draw), draw.keep("lambda", draw.random.random())
    X, y = np.vstack(draw.inputs["samples"]), np.repeat(range(draw.c), values["N_i"])
    fitted = [Matrix(g.covariance) for g in bayes.fit(X, y, shrinkage=weight).densities]
    return values | {r"\lambda": weight, r"\hat\Sigma_i": fitted}


DENSITY = World(densities, "SciPy")
DENSITY_1D = World(densities, "SciPy", d=(1,))
DENSITY_ESTIMATED = World(lambda draw: estimated(densities(draw)), "SciPy")
LINE_2 = World(lambda draw: line(draw, 2), "SciPy and quadrature", d=(1,))
LINE = World(lambda draw: line(draw, draw.c), "SciPy and quadrature", d=(1,))
OVERLAP = World(overlap, "quadrature", d=(2,))
INVERSION = World(inversion, "SciPy and quadrature", d=(6, 8, 7))
SEPARATION = World(separation, "SciPy and the package's quadrature")
SEPARATION_EQUAL_PRIORS = World(lambda draw: separation(draw, True), SEPARATION.source)
THRESHOLDS = World(thresholds, "NumPy")
NUMBERS = World(numbers, "random numbers")
TRIALS = World(trials, "SciPy")
SAMPLES = World(samples, "NumPy")
ENTRIES = World(entries, "NumPy")
SHRUNK = World(shrunk, "the package")
