"""Chapter 1: the formulas, displayed and inline."""

from itertools import product

import numpy as np
from scipy.optimize import brentq
from scipy.stats import expon, norm

from tests.checker.inline import GIVEN, Is, When
from tests.checker.kinds import Best, Definition, Equal, Identity, Inequality, SameDecisions
from tests.checker.page import on
from tests.checker.worlds import CLASSES, TWO_CLASSES, World
from tests.claims.shared import sources as s
from tests.claims.shared.probes import errors

page = on("01-minimum-error")
page.formulas(
    Identity("2-10", CLASSES),
    Identity("2-11", CLASSES),
    Equal("2-12", "2-11", TWO_CLASSES),
    Best("2-13", errors, TWO_CLASSES),
    SameDecisions("2-14", "2-13", TWO_CLASSES),
    SameDecisions("2-15", "2-14", TWO_CLASSES),
    SameDecisions("2-16", "2-13", TWO_CLASSES),
    Best("2-16", errors, CLASSES),
    SameDecisions("2-17", "2-16", CLASSES),
    SameDecisions("2-19", "2-16", CLASSES),
    Best("2-19", errors, CLASSES),
    Identity("R1", s.LINE),
    Inequality("R2", s.LINE),
    Definition("2-20", s.LINE_2),
    Definition("2-21", s.LINE_2),
    Equal("R3", "R1", s.LINE_2, using="2-20 2-21"),
)


def drug(draw):
    """The drug's classes with any priors, at any x, with the threshold found by a search."""
    priors, x = draw.priors(2), draw.keep("x", draw.random.uniform(8, 17))
    t = brentq(lambda t: np.dot(np.array(priors, float), norm.pdf(t, [10, 15], 2) * [1, -1]), 5, 20)
    return {r"P(\omega_i)": priors, "x": x, r"p(x\mid\omega_i)": norm.pdf(x, [10, 15], 2), "t": t}


DRUG = World(drug, "SciPy")
POSTERIOR = World(lambda draw: {"q": draw.number("q", -3, 6)})
JOINT = Is(r"\exp[g_j(x)]", CLASSES)
LOG_RATIO = Is(r"\ln p(x\mid\omega_1) - \ln p(x\mid\omega_2)", DRUG)
SHAPES = [Is(rf"2\sqrt{{2\pi}}p(x\mid\omega_{i})", DRUG) for i in (1, 2)]

page.says("in two ways, as {} or as {}.", JOINT, JOINT)
page.says("as areas under {}.", JOINT)
page.says("into decision regions {}", GIVEN)
page.says("proportional to {} and {}.", *SHAPES)
page.says(
    "The left side of (2-15) is {}, in which the squares of $x$ cancel to leave {}.",
    LOG_RATIO,
    LOG_RATIO,
)
page.says("Setting it equal to the right side gives {}.", DRUG)
page.says("the truth differ, with probability {}.", Is("1 - q^2 - (1-q)^2", POSTERIOR))
page.says("The extra term is positive for {}.", When(lambda v: v("q(1-2q)") > 0, POSTERIOR))


# Going further.


def record(draw):
    """A list of batches. Probabilities are shares of it, and every rule is tried on it."""
    c, m, rng = draw.c, 5 if draw.c == 3 else 3, np.random.default_rng(draw.seed)
    counts = draw.keep("counts", rng.permutation(np.arange(1, m * c + 1)).reshape(m, c))
    value, kind = np.repeat(np.indices((m, c)).reshape(2, -1), counts.ravel(), axis=1)
    rules = np.array(list(product(range(c), repeat=m)))
    return {
        "c": c,
        "m": m,
        "n_{kj}": counts.tolist(),
        "N": len(kind),
        "N_j": np.bincount(kind).tolist(),
        r"P(\omega_j)": [np.mean(kind == j) for j in range(c)],
        r"P(v_k\mid\omega_j)": [
            [np.mean(value[kind == j] == k) for j in range(c)] for k in range(m)
        ],
        r"P(\omega_j\mid v_k)": [
            [np.mean(kind[value == k] == j) for k in range(m)] for j in range(c)
        ],
        "P^*(e)": np.mean(rules[:, value] != kind, axis=1).min(),
    }


def waits(draw):
    """Exponential classes, with the threshold between the first two found by a search."""
    uniform = draw.random.uniform
    means = draw.keep("means", [uniform(4, 6), uniform(1.2, 1.8), uniform(2, 3)])
    priors, x = draw.keep("priors", [uniform(0.2, 0.3), uniform(0.35, 0.5)]), uniform(0.5, 3)
    t = brentq(lambda t: np.diff(expon.pdf(t, scale=means[:2]) * priors).item(), 0, 50)
    return {
        "c": 3,
        "x": x,
        "t": t,
        r"\theta_j": means,
        r"P(\omega_j)": priors,
        r"p(x\mid\omega_j)": expon.pdf(x, scale=means),
        "P_i(e)": [expon.cdf(t, scale=means[0]), expon.sf(t, scale=means[1])],
    }


RECORD, WAITS = World(record, "counting"), World(waits, "SciPy")

page.formulas(
    Definition("R4", RECORD),
    Identity("R5", RECORD),
    Identity("R6", RECORD),
    Definition("R7", WAITS),
    Identity("R8", WAITS),
    Identity("R9", WAITS),
    Identity("R10", WAITS),
)


def blind(v):
    """The error of the best rule that ignores x."""
    return min(1 - v(rf"P(\omega_{n + 1})") for n in range(int(v("c"))))


BLIND = Is(blind, CLASSES)

page.says("$N_j$ cancels and leaves {}.", Is(r"P(v_k\mid\omega_j)P(\omega_j)", RECORD))
page.says(
    "The area under (R7) to the right of $t$ is {},",
    Is(lambda v: expon.sf(v("t"), scale=v(r"\theta_j")), WAITS),
)
page.says(
    "is at most {}, and that this is at most {}.",
    BLIND,
    Is(lambda v: (v("c") - 1) / v("c"), CLASSES),
)
