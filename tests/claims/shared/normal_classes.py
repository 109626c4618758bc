"""What the claims of chapters 4 to 7 share: estimates and surfaces by NumPy and SciPy."""

from types import SimpleNamespace

import numpy as np
from numpy.testing import assert_allclose

import bayes
from tests import drawn
from tests.checker.cases import Classes, fit
from tests.checker.figures import entries, named, tagged, where

TRAIN, TEST = bayes.datasets.worked_example()
MAPPED = [0, 2]  # the features of the maps
I2 = np.eye(2)

# The pair of classes that chapters 5 to 7 carry through the three cases.
MEANS, CORRELATED = [[0, 0], [4, 0]], [[2, 1.1], [1.1, 1.2]]
CARRIED = [Classes(MEANS, S, [1, 1]) for S in (2 * I2, CORRELATED, [2 * I2, CORRELATED])]


def worked(covariance="full", features=slice(None)):
    return fit(TRAIN.X[:, features], TRAIN.y, covariance)


def missed(classes, X, y=TEST.y):
    """The numbers of the samples that are decided wrongly, counting from 1."""
    return np.flatnonzero(classes.decide(X) + 1 != y) + 1


def same(model, classes):
    """A notebook's model has these parameters."""
    assert_allclose([g.mean for g in model.densities], classes.means)
    assert_allclose([g.covariance for g in model.densities], classes.covariances)
    assert_allclose(model.priors, classes.priors)


def density(classes, i):
    """The value of a printed N(mean, covariance)."""
    return SimpleNamespace(mean=classes.means[i], covariance=classes.covariances[i])


def quadric(classes, i=0, j=1):
    """W, w and w0 of one class's lead over another, from its values and not from (Q3)."""
    eye = np.eye(classes.d)
    (w0,), up, down = (classes.lead(X, i, j) for X in (0 * eye[0], eye, -eye))
    both = classes.lead(eye[:, None] + eye, i, j).reshape(eye.shape)
    return (both - up[:, None] - up + w0) / 2, (up - down) / 2, w0


def with_log_odds(pair, log_odds):
    return pair.with_priors([np.exp(log_odds), 1])


def borders(ax):
    """The points of the black curves between regions."""
    found = [where(a) for a in ax.collections if (a.get_gid() or "").startswith("boundary")]
    return np.vstack(found or [np.empty((0, 2))])


def has_borders(ax, classes):
    """The borders are these classes' own. The shading is checked whenever regions are drawn."""
    margins = np.diff(np.sort(classes.scores(borders(ax))))[:, -1]
    assert np.quantile(margins, 0.9) < 0.02


def gamma_of_ellipses(ax, classes):
    """The one Mahalanobis distance at which all the ellipses lie."""
    squares = [classes.gamma2(tagged(ax, f"ellipse {i}"))[:, i] for i in range(classes.c)]
    assert_allclose(squares, np.mean(squares))
    return np.sqrt(np.mean(squares))


def is_map(ax, classes):
    """The panel has these classes' regions and ellipses, and the test samples."""
    model = classes.model
    has_borders(ax, classes)
    drawn.ellipses(ax, model, distances=[1])
    drawn.samples(ax, model, TEST.X[:, MAPPED], TEST.y)


def legend_tells_decisions(ax, classes, X):
    wrong = X[missed(classes, X) - 1]
    groups = {f"decided {i + 1}": X[classes.decide(X) == i] for i in range(classes.c)}
    groups |= {"error": wrong} if len(wrong) else {}
    assert [text.get_text() for text, _ in entries(ax)] == list(groups)
    for words, group in groups.items():
        assert_allclose(where(*named(ax, words)), group)
