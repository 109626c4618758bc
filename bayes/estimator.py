"""The classifier as a scikit-learn estimator. It needs the ``sklearn`` extra."""

from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

import bayes
from bayes._inputs import Floats, Labels, Priors, Reals

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError("bayes.estimator needs scikit-learn: pip install scikit-learn") from error

__all__ = ["GaussianBayesClassifier"]


class GaussianBayesClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A thin adapter for pipelines and searches, with the options of :func:`bayes.fit`.

    After fitting, ``model_`` is the :class:`bayes.Classifier` and ``classes_`` its labels.
    A feature that never varies in the training set says nothing of the class, and is left out of
    ``model_``, except from ``"isotropic"``. ``used_`` is true for each feature that is kept.
    """

    def __init__(
        self,
        *,
        covariance: str = "full",
        ddof: int = 1,
        priors: Priors = None,
        shrinkage: float = 0.0,
    ) -> None:
        self.covariance = covariance
        self.ddof = ddof
        self.priors = priors
        self.shrinkage = shrinkage

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Estimate the model."""
        samples, y = validate_data(self, X, y, ensure_min_samples=2)
        check_classification_targets(y)
        self.used_ = (samples != samples[0]).any(axis=0)
        if self.covariance == "isotropic" or not self.used_.any():
            self.used_[:] = True
        samples = samples[:, self.used_]
        if hasattr(self, "feature_names_in_"):  # so that model_ matches columns by name too
            samples = pd.DataFrame(samples, columns=self.feature_names_in_[self.used_])
        self.model_ = bayes.fit(samples, y, **self.get_params())
        self.classes_ = np.unique(y)
        return self

    def predict(self, X: ArrayLike) -> Labels:
        """The decision on each row."""
        X = self._checked(X)
        return self.model_.decide(X).astype(self.classes_.dtype)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The posteriors of each row."""
        return np.exp(self.predict_log_proba(X))

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """Their logarithms."""
        X = self._checked(X)
        return self.model_.log_posteriors(X)

    def _checked(self, X: ArrayLike) -> Reals:
        check_is_fitted(self)
        samples: Reals = validate_data(self, X, reset=False)
        return samples if self.used_.all() else samples[:, self.used_]
