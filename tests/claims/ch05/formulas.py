"""Chapter 5: the formulas, displayed and inline."""

import sympy as sp

from tests.checker.inline import Holds, Is, Term
from tests.checker.kinds import (
    Definition,
    Equal,
    Identity,
    Package,
    SameDecisions,
    SameSurface,
    SharedTerm,
)
from tests.checker.page import on
from tests.checker.worlds import CASE_1, CASE_1_EQUAL_PRIORS, World, normal
from tests.claims.shared import sources as s
from tests.claims.shared.probes import surface

page = on("05-case-1")
page.formulas(
    Identity("6", CASE_1),
    Identity("7", CASE_1),
    Equal("8", "3", CASE_1),
    SharedTerm("9", "8", CASE_1),
    Identity("10", CASE_1),
    SharedTerm("11", "9", CASE_1_EQUAL_PRIORS),
    SameDecisions("11", "3", CASE_1_EQUAL_PRIORS),
    Equal("12", "9", CASE_1),
    Equal("13", "12", CASE_1),
    SharedTerm("14", "13", CASE_1),
    Equal("15", "14", CASE_1),
    Equal("16", "15", CASE_1),
    SameDecisions("17", "3", CASE_1, using="16"),
    SameSurface("M2", "4", CASE_1, using="15", parts="M1"),
    Identity("M3", CASE_1, using="M1"),
    SameSurface("18", "M2", CASE_1, using="M1"),
    SameSurface("19", "18", CASE_1, using="M1", parts="20 21"),
    Package("20", r"w/\sigma^2", surface("w"), CASE_1, using="M1"),
    Package("21", "x_0", surface("x0"), CASE_1, using="M1"),
    Definition("M4", s.SAMPLES),
    Definition("M5", s.SAMPLES),
)


def through_the_mean(draw):
    """Case 1, with the prior of class i raised until the two classes tie at the mean of j."""
    values = normal(draw, 1)
    i, j = (draw.indices[name] - 1 for name in "ij")
    step, priors = values[r"\mu_i"][i] - values[r"\mu_i"][j], values[r"P(\omega_i)"]
    priors[i] = priors[j] / sp.exp(-step.dot(step) / (2 * values[r"\sigma"] ** 2))
    return values


page.says("so {}. The classes are then round", CASE_1)
page.says("For normal classes with {} the quadratic term is shared", CASE_1)
page.says("disappears from the product, and {}:", CASE_1)
page.says("the squared length of {},", Is(lambda v: v("x") - v(r"\mu_i"), CASE_1))
page.says("the only quadratic term, {},", Term("13"))
CROSS = [rf"\mu_{a}^T(\mu_i+\mu_j) - \lVert\mu_{a}\rVert^2" for a in "ij"]
page.says("the cross terms {} and {} are equal", *(Is(term, CASE_1) for term in CROSS))
page.says("multiply the term by {}, which is the number {}.", Is(1, CASE_1, using="M1"), 1)
page.says("the shift is along {},", Is(r"\mu_j-\mu_i", CASE_1, using="M1"))
page.says(
    r"Since $\mu_j$ is the midpoint minus {}, the coefficient of $\Delta$ in (21) must be {}.",
    Is(r"(\mu_i+\mu_j)/2-\mu_j", CASE_1, using="M1"),
    Is(r"\Delta^T[\mu_j-(\mu_i+\mu_j)/2]/\lVert\Delta\rVert^2", CASE_1, using="M1"),
)
page.says("That gives {}.", Holds(World(through_the_mean), using="M1"))
