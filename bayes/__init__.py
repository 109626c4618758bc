"""Minimum-error Bayes decisions with normal classes. Equation numbers are the book's."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import a name at its first use, so that the command can be stopped while NumPy loads."""
        if name == "datasets":
            return import_module("bayes.datasets")
        if name in __all__:
            homes = "gaussian boundary classifier estimation error_rates two_classes validation"
            for module in (import_module(f"bayes.{home}") for home in homes.split()):
                globals().update({public: getattr(module, public) for public in module.__all__})
            return globals()[name]
        raise AttributeError(f"module 'bayes' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
