import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import bayes
from bayes import plots
from bayes.datasets import Samples
from tests import drawn
from tests.support import random_model, two

LOSS = [[0, 5, 1], [1, 0, 1], [9, 1, 0]]


@pytest.mark.parametrize("loss", [None, LOSS])
@pytest.mark.parametrize("d", [1, 2, 3, 6])
def test_classification_suits_the_number_of_features(d, loss):
    model = random_model(1, d, c=3)
    X, y = np.vstack([g.sample(30, 0) for g in model.densities]), np.repeat([1, 2, 3], 30)
    ax = plots.classification(model, X, y, loss=loss)
    drawn.samples(ax, model, X, y, loss=loss)
    if d == 1:
        drawn.densities(ax, model)
    if d == 2:
        drawn.regions(ax, model, loss=loss)
        drawn.ellipses(ax, model)
    assert (ax.name == "3d") == (d == 3)
    assert ("Projection of 6 features" in ax.get_title()) == (d == 6)


def test_the_projection_is_fishers():
    model = random_model(0, 5, shared=True)
    X = np.random.default_rng(0).normal(size=(50, 5))
    w = np.linalg.solve(
        model.densities[0].covariance, np.subtract(*(g.mean for g in model.densities))
    )
    assert abs(np.corrcoef(plots._project(model, X)[:, 0], X @ w)[0, 1]) > 1 - 1e-9


def test_names_are_drawn_as_typed_on_the_given_axes():
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(10, 2)), columns=[r"$\bad$", "_b"])
    model, ax = bayes.fit(X, ["_a", r"$\worse$"] * 5), plt.subplots()[1]
    assert plots.classification(model, X, ax=ax) is ax
    ax.figure.canvas.draw()  # mathtext would raise here
    assert ax.get_xlabel() == r"$\bad$"
    assert [t.get_text() for t in ax.get_legend().get_texts()] == [
        r"decided $\worse$",
        "decided _a",
        "mean",
    ]


def test_a_numbered_class_keeps_its_style_without_the_others(train):
    pair = bayes.fit(train.X[train.y > 2], train.y[train.y > 2])
    assert plots.style(pair, 0) == {"color": "#009E73", "marker": "^"}


def test_the_wrong_plot_for_the_model(model, test):
    with pytest.raises(ValueError, match="model has 3"):
        plots.regions(model)
    with pytest.raises(ValueError, match="projection='3d'"):
        plots.samples(model, test.X, ax=plt.subplots()[1])


def test_a_crowd_is_thinned_and_the_legend_says_so():
    model = random_model(1, 2)
    X, y = np.vstack([g.sample(100_000, 0) for g in model.densities]), np.repeat([1, 2], 100_000)
    ax = plots.samples(model, X, y)
    shown = np.vstack([drawn.points(*drawn.artists(ax, f"decided {i}")) for i in (0, 1)])
    kept = np.isin(X[:, 0], shown[:, 0])
    drawn.samples(ax, model, X[kept], y[kept])
    assert 900 < kept[:100_000].sum() < 1100
    assert ax.get_legend().get_title().get_text() == "2,000 of 200,000 samples"


@pytest.mark.parametrize("loss", [None, [[0, 30], [1, 0]]])
def test_two_classes_in_three_features_have_their_surface(loss):
    model = two([0, 0, 9], np.diag([1, 2, 0.5]), [3, 1, 9], np.diag([2, 1, 1]))
    ax = plots.classification(
        model, np.vstack([g.sample(40, 0) for g in model.densities]), loss=loss
    )
    curves = [curve._3dverts_codes[0][0] for curve in drawn.artists(ax, "surface")]
    assert len(curves) > 20
    lead = drawn.scores(model, np.vstack(curves)) @ [1, -1] - np.log(30 if loss else 1)
    assert np.abs(lead).max() < 0.2


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_with_a_loss_one_feature_shows_the_threshold_that_was_used():
    ax = plots.classification(two(0, 1, 4, 1), [0, 4], loss=[[0, 6], [1, 0]])
    (threshold,) = drawn.artists(ax, "threshold")
    assert threshold.get_xdata()[0] == pytest.approx(2 - np.log(6) / 4, abs=1e-9)
    assert drawn.artists(ax, "region 1")[0].get_x() == threshold.get_xdata()[0]
    assert "minimum-risk" in ax.get_legend().get_title().get_text()


def test_one_feature_shows_its_thresholds_without_a_loss():
    ax = plots.classification(two(0, 1, 4, 4), [-6, 4])
    drawn_at = [line.get_xdata()[0] for line in drawn.artists(ax, "threshold")]
    assert drawn_at == pytest.approx([-4.326576, 1.659910], abs=1e-6)
    assert legend(ax) == ["decided 1", "decided 2", "threshold"]
    nowhere = plots.classification(two(0, 1, 0, 4, [0.1, 0.9]), [0])
    assert not drawn.artists(nowhere, "threshold")
    assert len(drawn.artists(nowhere, "region 1")) == 1


@pytest.mark.parametrize("d", [1, 2, 3])
def test_samples_by_their_true_class(d):
    model = random_model(1, d, c=3)
    data = model.sample(90, rng=0)
    y = np.roll(data.y, 1)
    ax = plots.classification(model, data.X, y, by="truth")
    wrong = drawn.scores(model, data.X).argmax(axis=1) + 1 != y
    for gid, rows in {"wrong": wrong, **{f"class {i}": y == i + 1 for i in range(3)}}.items():
        assert np.array_equal(drawn.points(*drawn.artists(ax, gid))[:, :d], data.X[rows])
    assert legend(ax)[:4] == ["class 1", "class 2", "class 3", "error"]


@pytest.mark.parametrize(("y", "by"), [(None, "truth"), ([1], "colour")])
def test_what_samples_cannot_be_marked_by(y, by):
    with pytest.raises(ValueError, match="'truth' if y is given"):
        plots.samples(two(0, 1, 4, 1), [0], y, by=by)


@pytest.mark.parametrize("d", [1, 2])
def test_the_view_holds_the_training_samples_too(d):
    model = random_model(1, d)
    X = np.vstack([model.sample(40, rng=0).X, np.full(d, 50)])
    y = np.arange(41) % 2 + 1
    ax = plots.classification(model, np.full((1, d), -60), training=Samples(X, y))
    for i in (0, 1):
        (line,) = drawn.artists(ax, f"training {i}")
        assert np.array_equal(drawn.points(line)[:, :d], X[y == i + 1])
        assert line.get_alpha() < 1
    for low, high in [ax.get_xlim(), ax.get_ylim()][:d]:
        assert low < -60 < 50 < high
    assert legend(ax)[-1] == "class 2, training"


def test_the_roc_curve_is_drawn_with_its_area():
    model = bayes.Classifier(two(0, 1, 4, 1).densities, labels=["a", r"$\bad$"])
    ax = plots.roc(bayes.roc(model, [0, 1, 2, 3], ["a", r"$\bad$"] * 2))
    ax.figure.canvas.draw()
    corners = [[0, 0], [0, 0.5], [0.5, 0.5], [0.5, 1], [1, 1]]
    assert drawn.points(*drawn.artists(ax, "roc")).tolist() == corners
    assert (legend(ax), ax.get_xlabel()) == (["AUC = 0.7500"], "false positive rate")
