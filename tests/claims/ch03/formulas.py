"""Chapter 3: the formulas, displayed and inline."""

import numpy as np

from tests.checker.inline import Is, Term
from tests.checker.kinds import Identity, Package, SharedTerm
from tests.checker.page import on
from tests.checker.worlds import CLASSES, ESTIMATES, EXACT_ESTIMATES, World
from tests.claims.ch02.formulas import DIVISOR, SHARE
from tests.claims.shared import sources as s
from tests.claims.shared.probes import g1_without_constant

page = on("03-worked-example")
page.formulas(
    SharedTerm("2-18", "3", EXACT_ESTIMATES),
    Package("2-18", "g_i(x)", g1_without_constant, ESTIMATES),
    Identity("W1", ESTIMATES, using="2-18"),
    Identity("W2", s.DENSITY_ESTIMATED, using="2-18"),
)


def divisors(draw):
    """For each class: a covariance's ratio f under the two divisors, the growth a of a squared
    distance, and the total b of its own samples' squared distances."""
    rng, sizes = np.random.default_rng(draw.seed), draw.random.sample(range(7, 14), 3)
    values = {name: [] for name in ("f_i", r"\gamma_i", "a_i", "b_i")}
    for N in sizes:
        X, step = rng.normal(size=(N, draw.d)), rng.normal(size=draw.d)
        old, new, own = np.cov(X.T), np.cov(X.T, ddof=0), X - X.mean(axis=0)
        before, after = (step @ np.linalg.solve(S, step) for S in (old, new))
        found = (
            new[0, 1] / old[0, 1],
            before**0.5,
            after - before,
            np.sum(own @ np.linalg.inv(old) * own),
        )
        for column, value in zip(values.values(), found):
            column.append(value)
    return values | {"c": 3, "N_i": sizes}


DIVISORS = World(divisors, "NumPy")
LEFT_OUT = Is(
    r"\frac{p(x\mid\omega_i)P(\omega_i)}{\exp[g_i(x)]}", s.DENSITY_ESTIMATED, using="2-18"
)

page.says("and `np.cov` divide by {}.", DIVISOR)
page.says("Each is the class's share of the training set, {}.", SHARE)
page.says("Rule (2-17) compares {}.", Is("g_i(x)", CLASSES))
page.says("The factor {} is the same for all classes,", LEFT_OUT)
page.says("must the ratio {} be", Term("W1"))
page.says("is multiplied by {},", Is("f_i", DIVISORS))
page.says("In general the change adds {} to a squared distance,", Is("a_i", DIVISORS))


@page.example()
def for_any_samples():
    page.says(
        "Prove that these add up to {}, whatever the samples are, provided that $S_i$ has an inverse.",
        Is("b_i", DIVISORS),
    )
