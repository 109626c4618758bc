import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

from bayes import Classifier, Gaussian, error_rate, fit
from tests.support import random_model, scipy_discriminants, two

I2, I8, I100 = np.eye(2), np.eye(8), np.eye(100)
FUKUNAGA = two(
    np.zeros(8),
    I8,
    [3.86, 3.10, 0.84, 0.84, 1.64, 1.08, 0.26, 0.01],
    np.diag([8.41, 12.06, 0.12, 0.22, 1.49, 1.77, 0.35, 2.73]),
)
DUDA = two([3, 6], np.diag([0.5, 2]), [3, -2], 2 * I2)
TILTED = two([0, 0], [[2, 0.8], [0.8, 1]], [1.5, -1], [[0.5, -0.3], [-0.3, 3]], [0.3, 0.7])


@pytest.mark.parametrize(
    ("model", "known"),
    [
        (DUDA, 0.002073162281186),
        (two([0, 0], I2, [0, 0], 4 * I2), 0.2637648031447),
        (two([0, 0], np.diag([1, 4]), [0, 0], np.diag([4, 1])), 0.2951672353009),
        (TILTED, 0.1400809745296),
        (two(np.zeros(100), I100, np.zeros(100), 4 * I100), 6.820073579319e-07),
        (two([0, 0], 4 * I2, [28, 0], 4 * I2), 1.279812543886e-12),
        (two(0, 4, 28, 4), 1.279812543886e-12),
        (Classifier([Gaussian(m, 1) for m in (-2, 0, 2)]), 0.2115403385753),
        (two([1, 2], I2, [1, 2], I2, [0.3, 0.7]), 0.3),
        (two(1, 2, 1, 2, [0.3, 0.7]), 0.3),
        (two(np.zeros(8), I8, 2.56 * I8[0], I8), 0.1002725679544),
        (two(np.zeros(8), I8, np.zeros(8), 4 * I8), 0.09001327148975),
        (FUKUNAGA, 0.01800630065704),
    ],
)
def test_known_error_rates(model, known):
    rate = error_rate(model)
    assert_allclose(rate.total, known, rtol=1e-11)
    assert 0 <= rate.uncertainty <= 1e-9 * known


def embed(means, variances, priors, d, seed=0):
    """A problem in one feature, hidden in d by a random linear map and an offset."""
    rng = np.random.default_rng(seed)
    A, shift = np.linalg.qr(rng.normal(size=(d, d))).Q * rng.uniform(1, 3, d), rng.normal(size=d)
    densities = [
        Gaussian(shift + m * A[:, 0], A * [v, *np.ones(d - 1)] @ A.T)
        for m, v in zip(means, variances)
    ]
    return Classifier(densities, priors=priors)


@mpmath.workdps(60)
def exact_errors(mean, variance, prior):
    """Both errors for N(0, 1) against a wider N(mean, variance), in 60-digit arithmetic."""
    m, v, p = map(mpmath.mpf, (mean, variance, prior))
    square = v * (m**2 + (v - 1) * (mpmath.log(v) + 2 * mpmath.log(p / (1 - p))))
    if square <= 0:
        return [1, 0]
    low, high = ((-m + sign * mpmath.sqrt(square)) / (v - 1) for sign in (-1, 1))
    inside = mpmath.ncdf(high, m, mpmath.sqrt(v)) - mpmath.ncdf(low, m, mpmath.sqrt(v))
    return [float(mpmath.ncdf(low) + mpmath.ncdf(-high)), float(inside)]


@pytest.mark.parametrize("d", [1, 2, 20])
@given(mean=st.floats(0, 25), power=st.floats(-6, 4), prior=st.floats(0.001, 0.999))
def test_each_class_against_high_precision(d, mean, power, prior):
    variance = 1 + 10**power
    rate = error_rate(embed([0, mean], [1, variance], [prior, 1 - prior], d))
    assert_allclose(rate.by_class, exact_errors(mean, variance, prior), rtol=1e-8, atol=1e-300)


@pytest.mark.parametrize(("d", "variance", "shift"), [(3, 9, 2), (50, 2, 12), (100, 8, 0.1)])
def test_spheres_against_the_noncentral_chi_squared(d, variance, shift):
    centre = shift / (variance - 1)
    radius2 = variance * (d * np.log(variance) + shift * centre) / (variance - 1)
    outside = stats.ncx2.sf(radius2, d, centre**2)
    inside = stats.ncx2.cdf(radius2 / variance, d, (shift + centre) ** 2 / variance)
    model = two(np.zeros(d), np.eye(d), shift * np.eye(d)[0], variance * np.eye(d))
    assert_allclose(error_rate(model).by_class, [outside, inside], rtol=1e-9)


@pytest.mark.parametrize("d", [1, 2])
@pytest.mark.parametrize(
    ("means", "variances", "prior", "errors"),
    [
        ([0, 0], [1, 1], 0.5, [0, 1]),
        ([0, 0], [1, 4], 0.1, [1, 0]),
        ([0, 0], [4, 1], 0.9, [0, 1]),
        ([0, 1e6], [1, 2], 0.5, [0, 0]),
    ],
)
def test_degenerate_cases(d, means, variances, prior, errors):
    model = embed(means, variances, [prior, 1 - prior], d)
    assert_allclose(error_rate(model).by_class, errors, atol=1e-14)


@pytest.mark.parametrize(("d", "c"), [(1, 5), (4, 2), (3, 4)])
def test_each_class_against_counting(d, c):
    model, n = random_model(7, d, c), 100_000
    counted = []
    for i, g in enumerate(model.densities):
        X = np.random.default_rng(i).multivariate_normal(g.mean, g.covariance, n)
        counted.append(np.mean(scipy_discriminants(model, X).argmax(axis=1) != i))
    rate = error_rate(model)
    assert rate.method == {5: "exact", 2: "quadrature", 4: "simulation"}[c]
    assert_allclose(rate.by_class, counted, atol=4 * 0.5 / np.sqrt(n))


@pytest.mark.parametrize(("gap", "d"), [(2, 2), (2, 12), (14, 4)])
def test_the_standard_error_is_honest_even_for_rare_errors(gap, d):
    model = embed([-gap, 0, gap], [1, 1, 1], None, d)
    truth = 4 / 3 * stats.norm.sf(gap / 2)
    rates = [error_rate(model, samples=2**14, seed=seed) for seed in range(40)]
    z = np.array([(rate.total - truth) / rate.uncertainty for rate in rates])
    assert 0.7 < z.std() < 1.4
    assert abs(z.mean()) < 0.6
    assert rates[0].uncertainty < 0.03 * truth


def test_the_seed_repeats_and_more_samples_help(model):
    few = error_rate(model, samples=2**15)
    assert error_rate(model, samples=2**15).total == few.total
    assert error_rate(model, samples=2**19).uncertainty < few.uncertainty / 3
    with pytest.raises(ValueError, match="positive"):
        error_rate(model, samples=0)


@pytest.mark.parametrize(
    ("mean", "variance", "priors", "by_class"),
    [
        (0, 1, [0.5, 0.5], [0, 1]),  # all points tie
        (0, 4, [0.2, 0.8], [1, 0]),  # the narrow class's region has shrunk to a point
        (200, 1, [0.5, 0.5], [0, 0]),  # the errors underflow
        (200, 2, [0.5, 0.5], [0, 0]),
    ],
)
def test_an_exact_answer_has_no_uncertainty(mean, variance, priors, by_class):
    rate = error_rate(two([0, 0], np.eye(2), [mean, 0], variance * np.eye(2), priors))
    assert (rate.by_class.tolist(), rate.uncertainty) == (by_class, 0)


@pytest.mark.parametrize(("c", "accuracy"), [(2, 1e-9), (3, 0.02)])
def test_the_uncertainty_of_a_tiny_error_is_tiny_too(c, accuracy):
    model = Classifier([Gaussian([60 * k, 0], np.eye(2)) for k in range(c)])
    rate = error_rate(model)
    assert 0 < rate.uncertainty < accuracy * rate.total
    assert abs(rate.total - 2 * (c - 1) / c * stats.norm.sf(30)) < 4 * rate.uncertainty


@pytest.mark.parametrize(
    "model",
    [
        two(0, 0.01, 0, 0.1**2),
        two(0, 0.1**2, 0, 0.01),
        two([0, 0], 0.01 * I2, [0, 0], 0.1**2 * I2),
        two(0.3, 1, 0.1 + 0.2, 1),
        fit([8, 1, 6, 5, 1, 6, 8, 5], [1] * 4 + [2] * 4),
    ],
)
def test_classes_that_differ_by_rounding(model):
    assert error_rate(model).total == pytest.approx(0.5)


@pytest.mark.parametrize("d", [1, 3])
def test_the_errors_of_the_minimum_risk_rule(d):
    rate = error_rate(embed([10, 15], [4, 4], [0.8, 0.2], d), loss=[[1, 7], [2, 1]])
    t = 12.5 + 4 / 5 * np.log(0.8 / (6 * 0.2))
    assert_allclose(rate.by_class, [stats.norm.sf(t, 10, 2), stats.norm.cdf(t, 15, 2)])
    with pytest.raises(ValueError, match="two classes"):
        error_rate(random_model(0, d, c=3), loss=1 - np.eye(3))


@pytest.mark.parametrize("gap", [1, 12])
def test_a_hundred_classes(gap):
    rate = error_rate(Classifier([Gaussian([gap * k, 0], I2) for k in range(100)]))
    assert abs(rate.total - 1.98 * stats.norm.sf(gap / 2)) < 4 * rate.uncertainty < 0.1 * rate.total
