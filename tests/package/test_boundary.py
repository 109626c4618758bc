import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from bayes import fit
from tests.support import random_model, scipy_discriminants, two

# The first class is N(0, I). Then: the second's mean and variances, and the second's prior.
KINDS = [
    ("point", [1], [1], 0.3),
    ("two points", [1], [4], 0.5),
    ("empty", [0], [4], 0.9),
    ("empty", [0], [4], 2 / 3),  # they tie at 0 alone
    ("everywhere", [0], [1], 0.5),
    ("line", [1, 2], [1, 1], 0.3),
    ("circle", [1, 2], [4, 4], 0.5),
    ("circle", [1, 2], [0.25, 0.25], 0.5),
    ("ellipse", [1, 2], [4, 2], 0.5),
    ("parabola", [1, 0], [1, 4], 0.5),
    ("hyperbola", [1, 0], [4, 0.25], 0.5),
    ("parallel lines", [0, 1], [1, 4], 0.5),
    ("intersecting lines", [0, 0], [4, 0.25], 0.5),
    ("intersecting lines", [2, 1], [4, 0.25], 0.5),  # 2²/(4 - 1) + 1²/(1/4 - 1) = 0
    ("empty", [0, 0], [1, 1], 0.3),
    ("empty", [0, 0], [4, 4], 0.8),  # a point
    ("empty", [0, 0], [1, 4], 2 / 3),  # a double line
    ("empty", [1, 0], [2, 1], 1 / (1 + np.exp(-0.5) / np.sqrt(2))),  # a double line off centre
    ("everywhere", [0, 0], [1, 1], 0.5),
    ("hyperplane", [1, 2, 3], [1, 1, 1], 0.5),
    ("sphere", [1, 2, 3], [4, 4, 4], 0.5),
    ("ellipsoid", [1, 2, 3], [4, 3, 2], 0.5),
    ("paraboloid", [1, 0, 0], [1, 4, 2], 0.5),
    ("paraboloid", [1, 0, 0], [1, 4, 0.5], 0.5),
    ("hyperboloid", [0, 0, 0], [4, 4, 0.5], 0.5),
    ("cone", [0, 0, 0], [2, 2, 0.25], 0.5),
    ("cylinder", [0, 1, 0], [1, 4, 2], 0.5),
    ("cylinder", [0, 1, 0], [1, 4, 0.5], 0.5),
    ("cylinder", [1, 0, 0], [1, 1, 4], 0.5),
    ("cylinder", [0, 0, 0, 0], [1, 2, 2, 0.25], 0.5),
    ("parallel hyperplanes", [0, 0, 1], [1, 1, 4], 0.5),
    ("intersecting hyperplanes", [0, 0, 0], [1, 4, 0.25], 0.5),
    ("empty", [0, 0, 0], [2, 3, 4], 0.99),
]


@pytest.mark.parametrize(("kind", "mean", "variances", "prior"), KINDS)
@given(seed=st.integers(0, 2**32 - 1), power=st.integers(-8, 8), distance=st.integers(0, 9))
def test_kind_survives_moving_rotating_and_rescaling(
    kind, mean, variances, prior, seed, power, distance
):
    d = len(mean)
    A = 10.0**power * np.linalg.qr(np.random.default_rng(seed).normal(size=(d, d))).Q
    shift = 10.0 ** (power + distance) * np.random.default_rng(seed).normal(size=d)
    model = two(shift, A @ A.T, shift + A @ mean, A * variances @ A.T, [1 - prior, prior])
    assert model.boundary(1, 2).kind == model.boundary(2, 1).kind == kind


@pytest.mark.parametrize(("kind", "mean", "variances", "prior"), KINDS)
def test_kind_survives_features_in_different_units(kind, mean, variances, prior):
    d = len(mean)
    A = np.logspace(-6, 6, d)[:, None] * np.random.default_rng(0).normal(size=(d, d))
    model = two(np.zeros(d), A @ A.T, A @ mean, A * variances @ A.T, [1 - prior, prior])
    stretched = {"circle": "ellipse", "sphere": "ellipsoid"}
    assert model.boundary(1, 2).kind == stretched.get(kind, kind)


@pytest.mark.parametrize(
    ("kind", "mean", "variances"),
    [
        ("ellipse", [1, 0], [1 + 1e-8, 4]),
        ("hyperbola", [1, 0], [1 - 1e-8, 4]),
        ("parabola", [1e-8, 1], [1, 4]),
        ("hyperbola", [0, 0], [4, 0.25 + 1e-8]),
        ("ellipse", [0, 0], [4, 4 + 1e-7]),
        ("line", [1e-12, 0], [1, 1]),
        ("circle", [1, 0], [1e-14, 1e-14]),
        ("circle", [1, 0], [1e14, 1e14]),
    ],
)
def test_small_differences_are_seen(kind, mean, variances):
    model = two([0, 0], np.eye(2), mean, np.diag(variances))
    assert model.boundary(1, 2).kind == model.boundary(2, 1).kind == kind


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("d", [1, 2, 5])
def test_coefficients_give_the_difference_of_scipys_discriminants(d, shared):
    model, X = random_model(d, d, c=3, shared=shared), np.random.default_rng(0).normal(size=(50, d))
    g, s = scipy_discriminants(model, X), model.boundary(3, 1)
    assert_allclose(s(X), g[:, 2] - g[:, 0])
    assert_allclose(np.einsum("nd,de,ne->n", X, s.W, X) + X @ s.w + s.w0, g[:, 2] - g[:, 0])
    assert shared == (not s.W.any())


def test_duda_hart_and_storks_parabola():
    s = two([3, 6], np.diag([0.5, 2]), [3, -2], 2 * np.eye(2)).boundary(1, 2)
    assert s.kind == "parabola"
    assert_allclose(
        np.array([s.w0, s.w[0], s.W[0, 0]]) / -s.w[1], [3.514213, -1.125, 0.1875], atol=5e-7
    )


@pytest.mark.parametrize("offset", [0, 1e9])
def test_x0_moves_toward_the_rarer_class(offset):
    model = two([1 + offset, 1], 2 * np.eye(2), [3 + offset, 1], 2 * np.eye(2))
    assert_allclose(model.boundary(1, 2).x0 - [offset, 0], [2, 1])
    assert_allclose(model.boundary(1, 2).w, [-1, 0])
    shifted = model.with_priors([0.9, 0.1]).boundary(1, 2).x0
    assert_allclose(shifted - [offset, 0], [2 + np.log(9), 1], atol=2e-7)


def test_bad_requests(model):
    with pytest.raises(ValueError, match="this boundary is 'hyperboloid'"):
        _ = model.boundary(1, 3).x0
    with pytest.raises(ValueError, match="this boundary is 'empty'"):
        _ = two(0, 1, 0, 1, [0.3, 0.7]).boundary(1, 2).x0
    with pytest.raises(ValueError, match="Unknown label 0"):
        model.boundary(0, 1)
    with pytest.raises(ValueError, match="both are 1"):
        model.boundary(1, 1)


@pytest.mark.parametrize(
    ("prior", "kind"), [(0.2 - 1e-8, "empty"), (0.2, "empty"), (0.2 + 1e-8, "circle")]
)
def test_a_circle_that_shrinks_to_a_point(prior, kind):
    """N(0, I) against N(0, 4I): at the origin the densities are as 4 to 1."""
    model = two([0, 0], np.eye(2), [0, 0], 4 * np.eye(2), [prior, 1 - prior])
    assert model.boundary(1, 2).kind == model.boundary(2, 1).kind == kind


@pytest.mark.parametrize(("excess", "kind"), [(1e-12, "line"), (1e-8, "parabola")])
def test_variances_count_as_equal_to_ten_digits(excess, kind):
    assert two([0, 0], np.eye(2), [1, 0], np.diag([1, 1 + excess])).boundary(1, 2).kind == kind


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (
            two(0, 1, 4, 4),
            r"at -4.326576\d* and 1.6599(09|10).*1 wins between them, and class 2 out",
        ),
        (two(4, 4, 0, 1), "Class 2 wins between them, and class 1 outside"),
        (two(1, 1, -1, 1), "at x1 = 0.\n  2 x1 = 0\nClass 2 wins below it, and class 1 above"),
        (two(0, 1, 0, 4, [0.1, 0.9]), "empty.*Class 2 wins everywhere"),
        (two(0, 0.01, 0, 0.1**2), "tie at every point"),
        (
            two([3, 6], np.diag([0.5, 2]), [3, -2], 2 * np.eye(2)),
            r"parabola.\n  -0.75 x1\^2 \+ 4.5 x1 \+ 4 x2 - 14.05685282 = 0",
        ),
    ],
)
def test_who_wins_where(model, words):
    assert re.search(words, str(model.boundary(1, 2)), flags=re.S)


def test_the_equation_has_the_features_names_and_no_residues():
    corners = np.unpackbits(np.uint8([[0], [4], [5], [6], [1], [3], [2], [7]]), axis=1)[:, 5:]
    X = pd.DataFrame(corners, columns=["身高", "b c", "2"])
    surface = fit(X, list("aaaabbbb"), ddof=0).boundary("a", "b")
    assert str(surface).splitlines()[1] == "  8 身高 - 8 [b c] - 8 [2] + 4 = 0"


@pytest.mark.parametrize(("order", "sign"), [((1, 2), 1), ((2, 1), -1)])
def test_with_a_loss_the_risks_tie_on_it(order, sign):
    model, loss = random_model(3, 2), np.array([[1, 9], [3, 2]])
    X = np.random.default_rng(0).normal(size=(500, 2)) * 3
    risks = np.exp(scipy_discriminants(model, X)) @ loss.T
    assert np.array_equal(sign * model.boundary(*order, loss=loss)(X) > 0, risks @ [1, -1] < 0)
    with pytest.raises(ValueError, match="must cost more"):
        model.boundary(*order, loss=loss[::-1])
