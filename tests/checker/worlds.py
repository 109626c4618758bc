"""Worlds: the assumptions that a claim is made under, and a value for each name in them.

A world function takes a `Draw` and returns {LaTeX name: value}, with a list for each subscript.
A function such as k(s) has the name "k(" and a Python function for its value.
The same function gives an example in rationals or, with symbols, the general case.
"""

import random
from dataclasses import dataclass
from functools import cache

import numpy as np
import sympy as sp

import bayes
from tests.checker import algebra
from tests.checker.meaning import floats, split

Matrix = sp.ImmutableMatrix
CONSTANTS = {r"\pi": sp.pi, "e": sp.E, r"\mathrm{i}": sp.I, r"\infty": sp.oo}


class Draw:
    """Random rationals from a seed, or symbols if the seed is None. It remembers them."""

    def __init__(self, seed, d):
        self.symbolic, self.random, self.d, self.inputs = seed is None, random.Random(seed), d, {}
        self.seed, self.c = seed, 3 + (seed or 0) % 3  # or a 3 printed for c would pass
        # The free indices take turns, or a 1 printed for an i would pass.
        self.indices = {name: (n + (seed or 0)) % 3 + 1 for n, name in enumerate("ijk")}

    def keep(self, name, value):
        self.inputs[name] = value
        return value

    def number(self, name, low, high, **facts):
        if self.symbolic:
            return sp.Symbol(name, real=True, **facts)
        return sp.Rational(self.random.randint(low, high), self.random.choice([5, 7]))

    def positive(self, name, high=15):
        return self.keep(name, self.number(name, 1, high, positive=True))

    def vector(self, name):
        return self.keep(name, Matrix([self.number(f"{name}{k}", -9, 9) for k in range(self.d)]))

    def covariance(self, name):
        d = self.d
        if self.symbolic:
            return Matrix(d, d, lambda j, k: sp.Symbol(f"{name}{min(j, k)}{max(j, k)}", real=True))
        root = Matrix(d, d, lambda j, k: self.random.randint(-2, 2))
        return self.keep(name, root * root.T / 2 + Matrix.eye(d))

    def priors(self, c):
        if self.symbolic:
            return [self.positive(f"P{i}") for i in range(c)]
        weights = self.random.sample(range(1, 14), c)
        return self.keep("priors", [sp.Rational(weight, sum(weights)) for weight in weights])


@dataclass(frozen=True)
class World:
    """`source` names the independent, floating-point origin of some values, if there is one."""

    function: object
    source: str = ""
    d: tuple = (5, 3, 4)  # the numbers of features, which the examples take in turn

    @cache  # noqa: B019 (worlds last as long as the tests)
    def example(self, seed, d=None):
        """The values by pattern, the free indices, and a description of the inputs."""
        sizes = d or self.d
        draw = Draw(seed, 2 if seed is None else sizes[seed % len(sizes)])
        values = {"d": draw.d} | self.function(draw)
        values = CONSTANTS | {"I": Matrix.eye(values["d"])} | values
        indices = draw.indices if values.get("c", 0) >= 3 else {"i": 1, "j": 2, "k": 3}
        inputs = ", ".join(f"{k} = {_show(v)}" for k, v in (indices | draw.inputs).items())
        patterns = {split(name)[0]: value for name, value in values.items()}
        return patterns, indices, "symbolic entries" if draw.symbolic else inputs


def setting(values):
    """The world of one example, from {LaTeX name: number or array}. `x_k` follows from `x`."""
    entries = {"x_k": list(values["x"])} if np.ndim(values.get("x")) == 1 else {}
    return World(lambda draw: entries | values, "NumPy", d=(2,))


def of(model):
    """A classifier's parameters by their names, for a `setting`. Classes i and j are 1 and 2."""
    values = {
        r"\mu_i": [g.mean for g in model.densities],
        r"\Sigma_i": [g.covariance for g in model.densities],
        r"P(\omega_i)": list(model.priors),
        "c": len(model.priors),
        "d": len(model.densities[0].mean),
    }
    shared = all(np.array_equal(S, values[r"\Sigma_i"][0]) for S in values[r"\Sigma_i"])
    return values | ({r"\Sigma": values[r"\Sigma_i"][0]} if shared else {})


def parameters(values):
    """The means, covariances and priors of a world's normal classes, as arrays."""
    known = {split(name)[0]: value for name, value in values.items()}
    keys = [r"\mu_#", r"\Sigma_#"] if r"\mu_#" in known else [r"\barx_#", "S_#"]
    return [[floats(v) for v in known[key]] for key in [*keys, r"P(\omega_#)"]]


def classifier(values, i=1, j=2):
    """The world's classes, with these two first."""
    order = dict.fromkeys([i, j, *range(1, values["c"] + 1)])
    means, covariances, priors = ([v[n - 1] for n in order] for v in parameters(values))
    return bayes.Classifier(list(map(bayes.Gaussian, means, covariances)), priors=priors)


def _show(value):
    return value.T.tolist() if algebra.is_matrix(value) else value


def counts(draw, c):
    """Probabilities by counting: of class i's cases, hits[i] show x and misses[i] do not."""
    hits = [draw.positive(f"hits{i + 1}", 400) for i in range(c)]
    misses = [draw.positive(f"misses{i + 1}", 900) for i in range(c)]
    sizes, seen = [hit + miss for hit, miss in zip(hits, misses)], sum(hits)
    # A mistake always costs more than the right decision.
    loss = [[draw.number(f"L{i}{j}", 1, 14) + 3 * (i != j) for j in range(c)] for i in range(c)]
    return {
        "c": c,
        r"P(\omega_i)": [size / sum(sizes) for size in sizes],
        r"p(x\mid\omega_i)": [hit / size for hit, size in zip(hits, sizes)],
        r"P(\omega_i\mid x)": [hit / seen for hit in hits],
        "p(x)": seen / sum(sizes),
        "g_i(x)": [algebra.ln(hit / sum(sizes)) for hit in hits],
        "L_{ij}": draw.keep("loss", loss),
        "r_i(x)": [sum(cost * hit for cost, hit in zip(row, hits)) / seen for row in loss],
        "L_r": draw.positive("5 L_r", 20) / 5,
        r"\eta": draw.positive("eta"),
    }


def zero_one(draw):
    return counts(draw, draw.c) | {"L_{ij}": (sp.ones(draw.c) - sp.eye(draw.c)).tolist()}


def normal(draw, case, equal_priors=False, c=None):
    """Normal classes under the assumption of case 1, 2 or 3."""
    c = c or draw.c
    sigma = draw.positive("sigma") if case == 1 else None
    common = sigma**2 * Matrix.eye(draw.d) if case == 1 else draw.covariance("S")
    covariances = [draw.covariance(f"S{i + 1}") if case == 3 else common for i in range(c)]
    means = [draw.vector(f"mu{i + 1}") for i in range(c)]
    priors = [sp.Rational(1, c)] * c if equal_priors else draw.priors(c)
    x = draw.vector("x")

    def distance(step, covariance):
        return sp.sqrt((step.T * algebra.power(covariance, sp.S(-1)) * step)[0], evaluate=False)

    return {
        "c": c,
        "x": x,
        "x'": draw.vector("x'"),
        "x_k": list(x),
        r"\mu_{ik}": [list(mean) for mean in means],
        r"P(\omega_i)": priors,
        r"\gamma_i": [distance(x - mean, S) for mean, S in zip(means, covariances)],
        "D": distance(means[0] - means[1], common),
        r"\tau": algebra.ln(priors[0] / priors[1]),
        r"\Sigma": common,
        **({r"\sigma": sigma} if case == 1 else {}),
        r"\mu_i": means,
        r"\Sigma_i": covariances,
    }


def estimated(values, only=True):
    """The same classes, with their parameters under the names of estimates."""
    names = {r"\mu_i": r"\bar x_i", r"\Sigma_i": "S_i"}
    return {names.get(name, name): v for name, v in values.items()} | ({} if only else values)


def eigen(draw):
    """A covariance made from known eigenvalues and, by Cayley's formula, a known rotation."""
    d = draw.d
    upper = Matrix(d, d, lambda j, k: draw.number(f"t{j}{k}", -3, 3) if j < k else 0)
    skew, eye = upper - upper.T, Matrix.eye(d)
    U = draw.keep("U", ((eye - skew) * (eye + skew).inv()).applyfunc(sp.cancel))
    spreads = [draw.positive(f"sqrt_lambda{k + 1}") for k in range(d)]
    z, mu = draw.vector("z"), draw.vector("mu")
    root = U * Matrix.diag(*spreads)
    return {
        "U": U,
        r"\lambda_k": [spread**2 for spread in spreads],
        r"\Lambda": Matrix.diag(*spreads) ** 2,
        r"\Sigma": (root * root.T).applyfunc(sp.cancel),
        r"\mu": mu,
        "x": mu + root * z,
        "z": z,
        r"\gamma": sp.sqrt(z.dot(z)),
    }


TWO_CLASSES = World(lambda draw: counts(draw, 2))
CLASSES = World(lambda draw: counts(draw, draw.c))
ZERO_ONE = World(zero_one)
EIGEN = World(eigen)
CASE_1 = World(lambda draw: normal(draw, 1))
CASE_2 = World(lambda draw: normal(draw, 2))
CASE_3 = World(lambda draw: normal(draw, 3))
CASE_2_TWO_CLASSES = World(lambda draw: normal(draw, 2, c=2))
ESTIMATES = World(lambda draw: estimated(normal(draw, 3)))
EXACT_ESTIMATES = World(lambda draw: estimated(normal(draw, 3), only=False))
CASE_1_EQUAL_PRIORS = World(lambda draw: normal(draw, 1, equal_priors=True))
CASE_2_EQUAL_PRIORS = World(lambda draw: normal(draw, 2, equal_priors=True))
