import copy
import enum
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import log_softmax, softmax

import bayes
from bayes import Classifier, Gaussian, plots, tables
from tests.support import random_model, scipy_discriminants, two

DRUG = Classifier(
    [Gaussian(10, 4), Gaussian(15, 4)], priors=[0.8, 0.2], labels=["normal", "abnormal"]
)
LOSS = {"abnormal": {"abnormal": 0, "normal": 1}, "normal": {"abnormal": 6, "normal": 0}}


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("d", [1, 2, 7])
def test_agrees_with_scipy_across_blocks(d, shared):
    model = random_model(d, d, c=4, shared=shared)
    X = np.random.default_rng(0).normal(size=(60_000, d)) * 3
    g = scipy_discriminants(model, X)
    assert_allclose(model.discriminants(X), g)
    assert_allclose(model.log_posteriors(X), log_softmax(g, axis=1), atol=1e-11)
    assert_array_equal(model.decide(X), g.argmax(axis=1) + 1)


def test_more_classes_than_a_byte_can_count():
    model = Classifier([Gaussian(k, 1) for k in range(1, 301)])
    assert model.decide([1, 44.5, 300]).tolist() == [1, 44, 300]


def test_defaults_are_equal_priors_and_labels_from_one():
    model = Classifier([Gaussian(k, 1) for k in range(3)])
    assert model.labels.tolist() == [1, 2, 3]
    assert_allclose(model.priors, 1 / 3)
    assert model.features is None


@pytest.mark.parametrize("variance", [0.3, 1, 2, 7])
def test_a_tie_goes_to_the_first_label(variance):
    model = Classifier([Gaussian(m, variance) for m in (0, 9, 4, 14)], labels=list("dcba"))
    assert model.decide([2, 6.5, 11.5]).tolist() == list("dcc")
    assert model.decide([2, 6.5, 11.5], loss=1 - np.eye(4)).tolist() == list("dcc")
    assert model.decide([2 + 1e-11]).tolist() == ["b"]


def test_a_distant_class_does_not_cost_the_near_ones_their_digits():
    model = Classifier([Gaussian(m, 1) for m in (0, 1e9, 1e9 + 2)])
    assert_allclose(model.posteriors(1e9 + 0.5)[0, 1:], softmax([-0.125, -1.125]))


def test_overflow_is_an_error_not_a_decision():
    with pytest.raises(ValueError, match=r"Row 2 .* too far"):
        two(0, 1, 1, 2).decide([0, 1e200])


def test_flat_input(model):
    assert model.posteriors([1, 2, 3]).shape == (1, 4)
    assert DRUG.posteriors([1, 2, 3]).shape == (3, 2)
    assert model.decide(np.empty((0, 3))).shape == (0,)
    for shape in [(2,), (6,), (3, 5), (1, 1, 3)]:
        with pytest.raises(ValueError, match=r"rows, in shape \(n, 3\)"):
            model.decide(np.ones(shape))


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([1, np.inf], "Row 2"),
        ([*range(300_000), np.nan], "Row 300001"),
        (pd.DataFrame({"x": pd.array([1, None], dtype="Int64")}), "Row 2"),
        (["one"], "real numbers"),
        ([1j], "real numbers"),
        (np.ma.array([1, 2], mask=[0, 1]), "masked"),
    ],
)
def test_bad_samples(X, message):
    with pytest.raises(ValueError, match=message):
        DRUG.decide(X)


@pytest.mark.parametrize("kind", [dict, pd.Series])
def test_priors_are_matched_by_label(kind):
    assert_allclose(DRUG.with_priors(kind({"abnormal": 0.1, "normal": 0.9})).priors, [0.9, 0.1])


def test_rounded_priors_are_normalised():
    model = Classifier([Gaussian(k, 1) for k in range(3)], priors=[0.3333] * 3)
    assert_allclose(model.priors, 1 / 3, rtol=1e-15)


@pytest.mark.parametrize(
    ("priors", "message"),
    [
        ([0.5, 0.4], "sum to 1, not 0.9"),
        ([1.1, -0.1], "positive.*'abnormal'"),
        ([1, 0], "positive"),
        ([0.5, 0.25, 0.25], "2 classes"),
        ([0.5, np.nan], "finite"),
        ({"normal": 1}, "no entry for label 'abnormal'"),
        ({"normal": 0.5, "odd": 0.5}, "unknown label 'odd'"),
        (pd.Series([0.5, 0.2, 0.3], ["normal", "abnormal", "normal"]), "more than one"),
        ("uniform", "'equal'"),
    ],
)
def test_bad_priors(priors, message):
    with pytest.raises(ValueError, match=message):
        DRUG.with_priors(priors)


@pytest.mark.parametrize(
    ("densities", "labels", "message"),
    [
        ([Gaussian(0, 1)], None, "at least two"),
        ([Gaussian(0, 1), (0, 1)], None, "Gaussian"),
        ([Gaussian(0, 1), Gaussian([0, 0], np.eye(2))], None, "same features"),
        (DRUG.densities, ["a", "a"], "more than one class"),
        (DRUG.densities, ["a"], "2 densities but 1 labels"),
    ],
)
def test_bad_classes(densities, labels, message):
    with pytest.raises(ValueError, match=message):
        Classifier(densities, labels=labels)


def test_columns_are_matched_by_name_everywhere(train, test, model):
    named = bayes.fit(pd.DataFrame(train.X, columns=list("abc")), train.y).with_priors(model.priors)
    shuffled = pd.DataFrame(test.X, columns=list("abc"))[list("cab")].assign(note="text")
    assert named.features == ("a", "b", "c")
    assert_allclose(named.posteriors(shuffled), model.posteriors(test.X))
    assert_allclose(named.posteriors(shuffled.iloc[9]), model.posteriors(test.X[9]))
    assert_allclose(named.boundary(1, 3)(shuffled), model.boundary(1, 3)(test.X))
    assert_allclose(
        named.densities[0].log_density(shuffled), model.densities[0].log_density(test.X)
    )
    with pytest.raises(ValueError, match=r"lack \['b'\]"):
        named.decide(shuffled.rename(columns={"b": "B"}))


@pytest.mark.parametrize(
    "loss", [LOSS, pd.DataFrame.from_dict(LOSS, orient="index"), [[0, 6], [1, 0]]]
)
def test_loss_has_decisions_in_rows(loss):
    threshold = 12.5 + 0.8 * np.log(0.8 / (6 * 0.2))
    decided = DRUG.decide([threshold - 1e-9, threshold + 1e-9], loss=loss)
    assert decided.tolist() == ["normal", "abnormal"]
    assert_allclose(DRUG.risks(12.5, loss=loss), [[6 * 0.2, 0.8]])


def test_zero_one_loss_is_minimum_error_whatever_is_added_to_a_column():
    model, X = random_model(3, 2, c=3), np.random.default_rng(0).normal(size=(2000, 2)) * 3
    loss = 1 - np.eye(3) + [1e15, -5, 0]
    assert_array_equal(model.decide(X, loss=loss), scipy_discriminants(model, X).argmax(1) + 1)


@pytest.mark.parametrize(
    ("loss", "message"),
    [
        (np.ones((3, 2)), r"shape \(2, 2\)"),
        ([0, 1], r"shape \(2, 2\)"),
        ([[0, 1], [1]], "one length"),
        ([[0, np.inf], [1, 0]], "finite"),
        ({**LOSS, "normal": {"normal": 0}}, "no entry for label 'abnormal'"),
        (pd.DataFrame(1 - np.eye(2)), "unknown label 0"),
    ],
)
def test_bad_loss(loss, message):
    with pytest.raises(ValueError, match=message):
        DRUG.decide(1, loss=loss)


def test_rejects_below_the_threshold_only():
    assert DRUG.rejects([0, 12.5], 0.81).tolist() == [False, True]  # the posterior at 12.5 is 0.8
    assert DRUG.rejects([0, 12.5], 0.8).tolist() == [False, False]


@pytest.mark.parametrize("threshold", [-0.1, 1.1, 90, np.nan, [0.5, 0.6], "high"])
def test_bad_threshold(threshold):
    with pytest.raises(ValueError, match="threshold"):
        DRUG.rejects(1, threshold)


def test_importing_the_mathematics_loads_nothing_else():
    code = "import sys, bayes; print({'matplotlib', 'pandas', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))])
def test_a_copy_is_as_immutable(clone):
    model = clone(DRUG)
    for array in (
        model.priors,
        model.labels,
        model.densities[0].mean,
        model.densities[0].covariance,
    ):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = array[0]


def test_names_are_matched_in_a_model_built_by_hand(train):
    frame = pd.DataFrame(train.X, columns=[*"abc"])
    model = Classifier([Gaussian(part.mean(), part.cov()) for _, part in frame.groupby(train.y)])
    assert_array_equal(model.decide(frame[[*"cba"]]), train.y)
    with pytest.raises(ValueError, match="of 'b', but the feature is 'a'"):
        bayes.fit(frame.a, train.y).decide(frame.b)


@pytest.mark.parametrize("kind", [enum.Enum, enum.IntEnum, enum.StrEnum])
def test_enum_labels(kind):
    low, high = kind("Level", "LOW HIGH")
    X, y = [0, 1, 2, 7, 8, 9], [low] * 3 + [high] * 3
    model = bayes.fit(X, y, priors={high: 0.4, low: 0.6})
    assert model.decide(X).tolist() == bayes.leave_one_out(X, y).decisions.tolist() == y
    assert model.boundary(low, high).kind == "point"
    assert "0 of 6" in str(tables.confusion(model, X, y))
    loss = {low: {low: 0, high: 2}, high: {low: 1, high: 0}}
    assert plots.classification(model, X, y, loss=loss).has_data()


@pytest.mark.parametrize("offset", [0, 30, 1e9])
def test_a_shared_covariance_keeps_its_digits_far_from_the_origin(offset):
    rng = np.random.default_rng(0)
    means, X = (rng.integers(-8, 8, size=(n, 200)) / 64 for n in (3, 2000))  # exact at any offset
    model = Classifier([Gaussian(mean + offset, 0.3 * np.eye(200)) for mean in means])
    known = softmax(-((X[:, None] - means) ** 2).sum(axis=2) / 0.6, axis=1)
    assert_allclose(model.posteriors(X + offset), known, rtol=1e-12)


def test_samples_follow_the_priors_and_the_densities():
    densities = [bayes.Gaussian([0, 5], [[2, 1], [1, 1]]), bayes.Gaussian([3, 0], np.eye(2))]
    model = bayes.Classifier(densities, priors=[0.8, 0.2], labels=["z", "a"])
    data = model.sample(50_000, rng=0)
    assert np.mean(data.y[:10_000] == "z") == pytest.approx(0.8, abs=0.02)
    for label, g in zip("za", densities):
        assert_allclose(data.X[data.y == label].mean(axis=0), g.mean, atol=0.05)
        assert_allclose(np.cov(data.X[data.y == label].T), g.covariance, atol=0.06)
    assert np.array_equal(model.sample(50_000, rng=np.random.default_rng(0)).X, data.X)
    assert model.sample(0).X.shape == (0, 2)
