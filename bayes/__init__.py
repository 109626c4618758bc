"""Minimum-error Bayes decisions with normal classes. Equation numbers are the book's."""

from bayes import datasets
from bayes.boundary import Boundary
from bayes.classifier import Classifier
from bayes.error_rates import ErrorRate, error_rate
from bayes.estimation import SingularCovarianceError, fit
from bayes.gaussian import Gaussian
from bayes.two_classes import (
    Bound,
    RocCurve,
    bhattacharyya_bound,
    chernoff_bound,
    neyman_pearson,
    roc,
)
from bayes.validation import LeaveOneOut, leave_one_out

__all__ = [
    "Bound",
    "Boundary",
    "Classifier",
    "ErrorRate",
    "Gaussian",
    "LeaveOneOut",
    "RocCurve",
    "SingularCovarianceError",
    "bhattacharyya_bound",
    "chernoff_bound",
    "datasets",
    "error_rate",
    "fit",
    "leave_one_out",
    "neyman_pearson",
    "roc",
]
