import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris
from sklearn.metrics import roc_auc_score, roc_curve

import bayes
from tests.support import random_model, scipy_discriminants, two


def test_iris_with_tied_scores():
    X, y = load_iris(return_X_y=True)
    X, y = X[y > 0, :2], y[y > 0]
    model = bayes.fit(X, y)
    curve, odds = bayes.roc(model, X, y), (scipy_discriminants(model, X) @ [-1, 1]).round(9)
    assert (curve.positive, round(curve.area, 4), np.sum(model.decide(X) != y)) == (2, 0.7786, 29)
    assert len(curve.thresholds) < len(X)
    ours = [curve.false_positive_rate, curve.true_positive_rate, curve.thresholds]
    assert_allclose(ours, roc_curve(y == 2, odds, drop_intermediate=False), atol=1e-9)


@pytest.mark.parametrize("positive", [1, 2])
@pytest.mark.parametrize("shared", [False, True])
def test_whole_numbers_agree_with_scikit_learn(positive, shared):
    model = random_model(2, 3, shared=shared)
    data = model.sample(3000, rng=0)
    X = (data.X / 3).round()
    odds = (scipy_discriminants(model, X) @ ([1, -1] if positive == 1 else [-1, 1])).round(9)
    curve = bayes.roc(model, X, data.y, positive=positive)
    assert curve.area == pytest.approx(roc_auc_score(data.y == positive, odds), abs=1e-12)
    assert_allclose(curve.thresholds[1:], np.unique(odds)[::-1], atol=1e-8)


def test_posteriors_that_round_to_1_are_still_ranked():
    assert bayes.roc(two(0, 1, 4, 1), [500, 501, 502, 503], [1, 1, 2, 2]).area == 1


def test_samples_that_tie_but_for_rounding():
    curve = bayes.roc(two(0.3, 1, 0.3, 4), [0.3 - 1.1, 0.3 + 1.1, 2.6, -2], [1, 2, 1, 2])
    assert (curve.area, len(curve.thresholds)) == (0.5, 3)


def test_the_counted_area_nears_the_exact_one():
    model = two(0, 1, 2, 1, [0.8, 0.2])
    data = model.sample(100_000, rng=0)
    assert bayes.roc(model, data.X, data.y).area == pytest.approx(0.9213504, abs=0.004)


@pytest.mark.parametrize(
    ("c", "y", "positive", "words"),
    [
        (3, [1, 2], None, "needs two classes"),
        (2, [1, 1], None, "samples of both classes"),
        (2, [1, 7], None, "Unknown label 7"),
        (2, [1, 2], 0, "Unknown label 0"),
        (2, [1, 2, 1], None, "2 samples but 3 labels"),
    ],
)
def test_bad_requests(c, y, positive, words):
    with pytest.raises(ValueError, match=words):
        bayes.roc(random_model(0, 1, c=c), [0, 1], y, positive=positive)
