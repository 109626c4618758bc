"""Pitfalls: the formulas, displayed and inline. Each that is wrong on purpose is refuted."""

import numpy as np

from tests import claims
from tests.checker import printed
from tests.checker.algebra import Refuted, Undefined
from tests.checker.inline import Holds, Inline, Is, Term
from tests.checker.kinds import Slip
from tests.checker.page import on
from tests.checker.worlds import (
    CASE_1,
    CASE_1_EQUAL_PRIORS,
    CASE_2,
    CASE_2_EQUAL_PRIORS,
    World,
    normal,
)


def slip(label, right):
    return Slip(label, right, claims.about(right))


page = on("pitfalls")
page.formulas(
    slip("X1", "N2"),
    slip("X2", "3"),
    slip("X3", "5"),
    slip("X5", "14"),
    slip("X6", "27"),
    slip("X7", "17"),
    slip("X8", "21"),
    slip("X9", "23"),
    slip("X10", "L1"),
)


class Wrong:
    """A quoted slip. It says what `meant` checks, and `refuted` finds that false."""

    def __init__(self, meant, refuted):
        self.meant, self.refuted = meant, refuted

    def check(self, latex):
        self.meant.check(latex)
        try:
            self.refuted.check(latex)
        except Refuted:
            return
        raise Refuted("it is quoted as a slip, but nothing refutes it")


def on_a_line(draw):
    """Case 1 for one feature, with means that differ."""
    return normal(draw, 1) | {r"\mu_i": draw.random.sample(range(1, 20), draw.c)}


class NoValue(Inline):
    """The expression is undefined. For one feature, where a vector is a number, it is `value`."""

    def __init__(self, value, world, **options):
        super().__init__(world, **options)
        self.one_feature = Is(value, World(on_a_line, d=(1,)), **options)

    def check(self, latex):
        self.one_feature.check(latex)
        super().check(latex)

    def test(self, scope, parts):
        try:
            scope(*parts)
        except Undefined:
            return
        raise Refuted("it is quoted as undefined, but has a value")


class RightInverse(Inline):
    """The vector's product with the transpose of Delta is 1."""

    def test(self, scope, parts):
        Is(1).test(scope.where({"v": scope(*parts)}), printed.parse(r"\Delta^Tv", "span").children)


def two_equal(draw):
    """The classes i and j have one prior, and the third has another."""
    return {"c": 3, r"P(\omega_i)": [0.2 if n == draw.indices["k"] else 0.4 for n in (1, 2, 3)]}


IDENTITY = World(lambda draw: {r"\Sigma": np.eye(draw.d)})
# In case 1 the plane is orthogonal, and with equal priors the nearest mean is best, for any sigma.
NOT_NEEDED = Wrong(Holds(IDENTITY), Holds(CASE_1_EQUAL_PRIORS))

page.says("The course text leaves only {} in the exponent:", Term("X1"))
page.says("with {}, but calls the priors unequal.", Wrong(Holds(World(two_equal)), Holds(CASE_1)))
page.says(
    "by dividing by it, and writes {}.",
    NoValue(r"\frac{\mu_i+\mu_j}{2} - x_0", CASE_1, using="M1 21"),
)
page.says(
    r"whose product with $\Delta^T$ is {}, and {} is one.", 1, RightInverse(CASE_1, using="M1")
)
page.says(
    "concludes that {} for equal priors:",
    Wrong(Holds(CASE_1_EQUAL_PRIORS, using="M1 X8"), Holds(CASE_1_EQUAL_PRIORS, using="M1 21")),
)
page.says(
    "A proper discriminant is {}.",
    Is(r"g_i(x) - \ln P(\omega_i)", CASE_2_EQUAL_PRIORS, using="22"),
)
page.says("between the means unless {}.", NOT_NEEDED)
page.says("classifier needs {}.", NOT_NEEDED)


class CourseSpelling(Inline):
    """The checker cannot read this notation, so it is compared with the course's as text."""

    def check(self, latex):
        if latex != r"\Sigma^{-1T}":
            raise Refuted("the course does not write that")


page.says("the course text writes {}, the transpose of the inverse.", CourseSpelling())
page.says("and so is its inverse, so {} and", CASE_2)
page.says("With equal priors any {} will do", Is(r"\Sigma", CASE_1_EQUAL_PRIORS))


@page.example(
    "The sign is a misprint of ≠, and neither sign is needed: those equations hold for any priors.",
    "Equal priors are first assumed in (11).",
)
def the_priors_in_case_1():
    """The claims about (6) to (10) are made with unequal priors, which (11) does not survive."""
    for label in range(6, 11):
        assert any(claim.world is CASE_1 for claim in claims.about(str(label)))
    log_odds = r"\frac{\gamma_j^2 - \gamma_i^2}{2} + \ln\frac{P(\omega_i)}{P(\omega_j)}"
    equal, unequal = (Is(log_odds, world, using="11") for world in (CASE_1_EQUAL_PRIORS, CASE_1))
    Wrong(equal, unequal).check("g_i(x) - g_j(x)")
