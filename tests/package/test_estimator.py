import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_digits, load_wine
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from bayes.estimator import GaussianBayesClassifier
from tests.support import DECISIONS, MODELS


@pytest.mark.parametrize("covariance", MODELS)
def test_scikit_learns_own_checks(covariance):
    results = check_estimator(GaussianBayesClassifier(covariance=covariance), on_skip=None)
    unpassed = {result["check_name"] for result in results if result["status"] != "passed"}
    assert unpassed <= {"check_array_api_input"}  # skipped unless SciPy's array API is on


def test_options_reach_the_model(train, test):
    equal = GaussianBayesClassifier(priors=dict.fromkeys([4, 3, 2, 1], 0.25)).fit(train.X, train.y)
    assert_allclose(equal.predict_proba(test.X)[9], [0.5358, 0.0351, 0.4291, 0], atol=5e-5)
    assert equal.score(test.X, test.y) == 1


def test_pipeline_search_and_pickle():
    X, y = load_wine(return_X_y=True, as_frame=True)
    grid = {"covariance": MODELS, "shrinkage": [0, 0.2]}
    search = GridSearchCV(GaussianBayesClassifier(), grid, error_score="raise")
    pipeline = make_pipeline(StandardScaler(), search).fit(X, y)
    assert search.best_score_ > 0.95
    assert np.array_equal(pickle.loads(pickle.dumps(pipeline)).predict(X), pipeline.predict(X))


def test_the_fitted_model_keeps_the_column_names(train):
    X = pd.DataFrame(train.X, columns=list("abc"))
    model = GaussianBayesClassifier().fit(X, train.y).model_
    assert model.decide(X[list("cba")]).tolist() == train.y.tolist()


def test_a_pixel_that_is_constant_in_a_fold_is_left_out():
    X, y = load_digits(return_X_y=True)
    scores = cross_val_score(GaussianBayesClassifier(shrinkage=0.2), X, y, error_score="raise")
    assert len(scores) == 5
    assert scores.min() > 0.9


def test_a_constant_feature_changes_nothing(train, test):
    X, T = (pd.DataFrame(s.X, columns=list("abc")) for s in (train, test))
    estimator = GaussianBayesClassifier().fit(X.assign(k=0.1)[list("akbc")], train.y)
    assert estimator.model_.features == tuple("abc")
    assert "".join(map(str, estimator.predict(T.assign(k=7)[list("akbc")]))) == DECISIONS
