"""Pitfalls: the statements, and what the counterexamples print. Slips are read from the page."""

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import norm

from tests.checker import printed
from tests.checker.cases import Case, Classes, classes_of, fit
from tests.checker.inline import Inline
from tests.checker.meaning import floats
from tests.checker.page import on
from tests.checker.worlds import CASE_1, CASE_2, of
from tests.claims.ch06.text import angle, plane
from tests.claims.shared.normal_classes import quadric

page = on("pitfalls")


def value(latex, world, using):
    """What the page's own formulas give in one example."""
    ((scope, _),) = Inline(world, using=using).scopes()
    return floats(scope(printed.parse(latex, "span").children[0]))


def slipped_scores(label, classes, x, **names):
    world = of(classes.model) | {"x": x} | names
    return np.array([value(f"g_{i + 1}(x)", world, label) for i in range(classes.c)])


def prints(code, *lines):
    assert page.cell(code).printed.splitlines() == list(lines)


@page.hunt("This is zero at the mean and grows without limit, so it is no density.", seeds=4)
def the_density(case):
    mu, step = case.points(2)
    world = {r"\mu": mu, r"\Sigma": case.covariance(), "d": case.d}
    zero, near, far = (value("p(x)", world | {"x": mu + t * step}, "X1") for t in (0, 1, 1000))
    assert zero == 0 < near
    assert_allclose(far, near * 1000**2)


@page.example("With any one variance in both distances, the wide class would never be decided.")
def a_lost_subscript():
    classes = classes_of(page.after("x = 3: slip").pair)
    page.says(
        "Take two equally common classes with one mean and the variances {} and {}.",
        *classes.covariances,
    )
    for variance, x in [(0.1, 0), (1, 3), (4, -50), (30, 9)]:
        assert slipped_scores("X2", classes, x, **{r"\Sigma": variance}).argmax() == 0
    prints("x = 3: slip", f"x = 3: slip decides 1, right is {classes.decide(3)[0] + 1}")
    assert classes.decide(3) == 1


@page.example(
    "It has other values, and only the differences between classes are the same.",
    "So never compare discriminants that come from different forms.",
)
def a_dropped_term():
    for label, world in [("X5", CASE_1), ("X6", CASE_2)]:
        (statement,) = printed.book()[label].statements
        before, after = statement.children[2::2]
        for scope, _ in Inline(world).scopes():
            dropped = [floats(scope.at(i=i)(before) - scope.at(i=i)(after)) for i in scope.classes]
            assert abs(dropped[0]) > 0.01
            assert_allclose(dropped, dropped[0])


@page.hunt(
    "But a boundary cannot depend on where we happen to put the origin.",
    "With equal priors it passes through the midpoint of the means:",
)
def the_midpoint(case):
    classes, origin = case.classes(1), case.points(1)[0]
    moved = Classes(classes.means - origin, classes.covariances[0], classes.priors)
    assert_allclose(plane(moved)[1] + origin, plane(classes)[1])
    even = classes.with_priors([1] * case.c)
    assert_allclose(even.lead(classes.means[:2].mean(axis=0)), 0, atol=1e-9)


@page.example()
def the_lost_midpoint():
    example = of(Case(0).classes(1).model) | {r"\sigma": 2}
    lost = value("x_0", example, "M1 X8") + value("x_0", example, "M1 21")
    assert_allclose(lost, np.mean(example[r"\mu_i"][:2], axis=0))
    classes = Classes([[1, 1], [3, 1]], np.eye(2), [1, 1])
    w, x0 = plane(classes)
    slip = value("x_0", of(classes.model) | {r"\sigma": 1}, "M1 X8")
    assert all((classes.means - slip) @ w < 0)
    page.says(
        "For the means {} and {}, the slip's boundary leaves both on the same side.", *classes.means
    )
    prints(
        "surface = ",
        f"slip: x0 = {slip}, where g1 - g2 = {classes.lead(slip)[0]:.0f}",
        f"right: x0 = {x0}, where g1 - g2 = 0",
    )


@page.hunt(
    "Independent features are case 2 as well, if each has its own variance and keeps it in every class.",
    "The nearest mean is in general not the right rule for them.",
)
def independent_features(case):
    widths = np.geomspace(0.5, 3, case.d)
    classes = Classes(case.classes().means, np.diag(widths**2), [1] * case.c)
    X, _ = classes.sample(500, case.rng)
    independent = norm.logpdf(X[:, None], classes.means, widths).sum(axis=2)
    assert_allclose(independent, classes.log_densities(X))
    w, x0 = plane(classes)
    assert_allclose((X - x0) @ w, independent[:, 0] - independent[:, 1], atol=1e-8)
    nearest = np.linalg.norm(X[:, None] - classes.means, axis=2).argmin(axis=1)
    assert any(nearest != classes.decide(X))


@page.hunt(
    "A reader who maximises (X9), like other discriminants, picks the furthest class.", seeds=4
)
def maximising_a_distance(case):
    classes, (x,) = case.classes(2, equal_priors=True), case.points(1)
    distances = slipped_scores("X9", classes, x)
    assert distances.argmax() == classes.gamma2(x).argmax() == classes.scores(x).argmin()
    assert distances.argmin() == classes.decide(x), "the course's own rule is right"


@page.hunt(
    r"In fact it is orthogonal exactly when $\Delta$ is an eigenvector of $\Sigma$, and every covariance has such directions."
)
def orthogonal(case):
    Sigma, priors = case.covariance(), case.priors(2)
    axes = np.linalg.eigh(Sigma)[1].T
    for n, delta in enumerate([*axes, axes[0] + axes[-1], case.rng.normal(size=case.d)]):
        w, _ = plane(Classes([delta, 0 * delta], Sigma, priors))
        assert (angle(w, delta) < 1e-3) == (n < case.d)


@page.hunt(
    r"With equal priors any {} will do, since $\sigma^2$ scales all the discriminants (11) alike."
)
def minimum_distance(case):
    classes, X = case.classes(1, equal_priors=True), case.points()
    nearest = np.linalg.norm(X[:, None] - classes.means, axis=2).argmin(axis=1)
    assert_array_equal(classes.decide(X), nearest)


@page.hunt(
    "The slip is hard to notice, because under the 0-1 loss it happens to give the right decisions.",
    seeds=6,
)
def losses_on_discriminants(case):
    classes = case.classes()
    for x in classes.sample(4, case.rng)[0]:
        world = {"c": case.c, "L_{ij}": 1 - np.eye(case.c), "g_i(x)": classes.scores(x)[0]}
        risks = [value(f"r_{i + 1}(x)", world, "X10") for i in range(case.c)]
        assert np.argmin(risks) == classes.decide(x)


@page.example("Under other losses it can give wrong ones.")
def the_counterexamples():
    """What the cells print, worked out by hand or with SciPy."""
    area = np.exp(-1 / 2) / np.sqrt(2 * np.pi) * 2000 / 3
    prints("quad(lambda", f"area from -10 to 10: slip {area:.1f}, right 1.0")
    prints("unequal priors: (9)", "x = 1.5, unequal priors: (9) decides 1, (3) 1")
    (g,) = Classes([0, 2], [1, 1], [0.9, 0.1]).scores(1.5)
    dropped = np.cumsum([0, np.log(2 * np.pi) / 2, 1.5**2 / 2])
    prints(
        "fourteen = ",
        *(
            f"{name}: g1 = {g[0] + term:.3f}, g2 = {g[1] + term:.3f}, difference {g[0] - g[1]:.3f}"
            for name, term in zip(["(3)", "(9)", "(14)"], dropped)
        ),
    )
    prints("after the search", "after the search, i = 2 but the largest is at k = 1")
    prints("should be 1", "should be 1: slip 2, right 1")
    prints("x = (3, 0)", "x = (3, 0): the nearest mean is 2, case 2 decides 1")
    prints("gamma2 = ", "at mean 1: the largest gives 2, the smallest 1")
    prints(
        "is an eigenvector",
        "Δ = [1, 1]: the angle between w and Δ is 0 degrees",
        f"Δ = [1, 0]: the angle between w and Δ is {np.degrees(np.arctan(1 / 2)):.0f} degrees",
    )
    prints(
        "for variance in",
        *(f"σ² = {v}: the nearest mean agrees on 1000 of 1000" for v in (0.01, 1, 100)),
    )
    prints(
        "drug = ",
        "loss [[0, 1], [1, 0]]: slip decides 2, right is 2",
        "loss [[0, 6], [1, 0]]: slip decides 1, right is 2",
    )


@page.hunt(
    "Separate estimates are seldom exactly equal, so a linear rule comes from assuming a shared covariance and pooling, as in (M4).",
    seeds=6,
)
def whether_the_rule_is_linear(case):
    X, y = case.classes(2, equal_priors=True).sample(300, case.rng)
    own, pooled = (abs(quadric(fit(X, y, model))[0]).max() for model in ("full", "shared"))
    assert pooled < 1e-9 and own > 1e-3
