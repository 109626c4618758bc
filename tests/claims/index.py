"""The opening page."""

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_wine

from tests.checker.cases import fit
from tests.checker.figures import axes_names, curve, lettered, tagged
from tests.checker.page import on

page = on("index")


@page.figure(1, "A colour behind the marks shows where that grape is the best guess.")
def wines(figure, n):
    (ax,), wine = figure.axes, load_wine()
    X = wine.data[:, [wine.feature_names.index(name) for name in axes_names(ax)]]
    groups = [X[wine.target == i] for i in np.unique(wine.target)]
    for label, group in enumerate(groups, 1):
        assert_array_equal(curve(ax, f"grape {label}").T, group)
    page.says(
        "Each mark is one of {} real wines, made from {} kinds of grape.", len(X), len(groups)
    )
    classes = fit(X, wine.target)
    assert_allclose(n.model.posteriors(X), classes.posteriors(X), atol=1e-12)
    (star,) = tagged(ax, "new")
    (chances,) = classes.posteriors(star)
    page.says(
        "the rule says grape {}, and also that it is only {} sure.",
        chances.argmax() + 1,
        chances.max(),
    )
    words = f"a new wine:\n{chances.max():.0%} grape {chances.argmax() + 1}"
    assert_allclose(lettered(ax, words), star)
