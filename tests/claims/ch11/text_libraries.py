"""What chapter 11 says of other libraries. The tests run only scikit-learn."""

import re

import numpy as np
import pytest
import sklearn
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import NearestCentroid

import bayes
from bayes.estimator import GaussianBayesClassifier
from tests.claims.ch11.text import CANCER, MALIGNANT, NEW, X, Y, page
from tests.support import prose

CHANGE = "1.9.1"
INSTALLED, SINCE = ([*map(int, re.findall(r"\d+", v)[:3])] for v in (sklearn.__version__, CHANGE))
DDOF = 0 if INSTALLED >= SINCE else 1


def samples(case):
    """Overlapping classes of unequal sizes, new points, and priors that are not their shares."""
    y = np.repeat(range(case.c), case.rng.integers(10, 30, case.c))
    X = case.rng.normal(size=(len(y), case.d)) * (1 + y[:, None] / 3) + y[:, None] / 2
    X = X @ np.linalg.cholesky(case.covariance()).T
    return X, y, X[::3] + case.rng.normal(size=case.d) / 5, case.priors()


def gap(rival, X, y, new, **options):
    ours = bayes.fit(X, y, priors=rival.priors, **options).posteriors(new)
    return abs(rival.fit(X, y).predict_proba(new) - ours).max()


@page.hunt(
    "| none | `GaussianNB`",
    "equal priors | none | none | `NearestCentroid`",
    '`ddof=1`, our default | always | `method="moment"`, its default | QDA and LDA, before scikit-learn {}',
    "QDA and LDA from then on, and `GaussianNB`",
    "With the same divisor, the two libraries agree",
    "scikit-learn's `lsqr` and `eigen` solvers weight the classes' covariances by the priors, where (M4) weights them by their counts.",
    seeds=3,
)
def the_last_column(case):
    *data, priors = samples(case)
    X, y, new = data
    for kind, rival, ddof in [
        ("full", QuadraticDiscriminantAnalysis(priors=priors), DDOF),
        ("shared", LinearDiscriminantAnalysis(priors=priors), DDOF),
        ("diagonal", GaussianNB(priors=priors, var_smoothing=0), 0),
    ]:
        assert gap(rival, *data, covariance=kind, ddof=ddof) < 1e-10
        assert gap(rival, *data, covariance=kind, ddof=1 - ddof) > 1e-4
    nearest = bayes.fit(X, y, covariance="isotropic", priors="equal")
    assert_array_equal(nearest.decide(new), NearestCentroid().fit(X, y).predict(new))
    own = [np.cov(X[y == i].T, ddof=0) for i in range(case.c)]
    for solver in ("lsqr", "eigen"):
        theirs = LinearDiscriminantAnalysis(solver=solver, priors=priors).fit(X, y)
        assert_allclose(theirs.covariance_, np.average(own, axis=0, weights=priors))


@page.example()
def the_divisor():
    theirs = QuadraticDiscriminantAnalysis().fit(X, Y).predict_proba(NEW)
    ours = GaussianBayesClassifier(ddof=DDOF).fit(X, Y).predict_proba(NEW)
    assert_allclose(ours, theirs, atol=1e-10)
    page.says("QDA and LDA, before scikit-learn {}", CHANGE)


@page.example("Ours fits those features.")
def small_variances():
    every, theirs = CANCER.data, QuadraticDiscriminantAnalysis()
    page.says("below its `tol`, as with all {} features of the tumours.", every.shape[1])
    assert 0 < np.linalg.eigvalsh(np.cov(every[MALIGNANT == 0].T)).min() < theirs.tol
    with pytest.raises(np.linalg.LinAlgError):
        theirs.fit(every, MALIGNANT)
    assert_allclose(
        bayes.fit(every, MALIGNANT).posteriors(every),
        QuadraticDiscriminantAnalysis(tol=0).fit(every, MALIGNANT).predict_proba(every),
        atol=0.02,  # the divisors may differ
    )


@page.example("MATLAB's `fitcdiscr`")
def older_matlab_reads_the_options():
    """Name=value needs R2021a, and a string in double quotes R2017a."""
    column = re.findall(r"(?m)^\| `.*? \| (.*?) \|", prose(page.path))
    assert "quadratic" in column[0]
    assert not re.search('[="]', "".join(column))


@page.hunt(
    "scikit-learn's `reg_param` and a numeric `shrinkage` pull toward a multiple of $I$ and so depend on the units, unlike (T2), and `GaussianNB` adds a little to every variance unasked.",
    seeds=3,
)
def regularisation(case):
    X, y, new, _ = samples(case)
    units = 10.0 ** np.arange(case.d)
    for model, depends in [
        (QuadraticDiscriminantAnalysis(reg_param=0.3), True),
        (LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.3), True),
        (GaussianBayesClassifier(shrinkage=0.3), False),
    ]:
        first, second = (model.fit(X * u, y).predict_proba(new * u) for u in (1, units))
        assert np.allclose(first, second) != depends
    added = GaussianNB().fit(X, y).var_ - [X[y == i].var(axis=0) for i in range(case.c)]
    assert np.all((added > 1e-12) & (added < 1e-6))


@page.hunt("We estimate them again, unless you give them.", seeds=3)
def priors_in_the_folds(case):
    """The classes are alike, so that one sample's share of a prior changes decisions."""
    X, y = case.rng.normal(size=(60, 1)), np.repeat([0, 1], 30)
    for priors in (None, np.bincount(y) / len(y)):
        folds = bayes.leave_one_out(X, y, covariance="shared", priors=priors)
        for row in range(len(y)):
            rest, labels = np.delete(X, row), np.delete(y, row)
            means = np.bincount(labels, rest) / np.bincount(labels)
            variance = np.sum((rest - means[labels]) ** 2) / (len(rest) - 2)
            weights = np.bincount(labels) if priors is None else priors
            g = np.log(weights) - (X[row] - means) ** 2 / (2 * variance)
            assert folds.decisions[row] == g.argmax()


# These report MATLAB's and R's manuals. `the_last_column` runs what they say of scikit-learn.
