"""What several test files share."""

import os
import shutil

import numpy as np
import pytest
from scipy import stats

import bayes
from book._tools.pages import ROOT, cells, pages, prose, texts  # noqa: F401 (for the tests)

DATA = ROOT / "tests" / "data"
SITE = ROOT / "_build" / "html"
MODELS = ["full", "shared", "diagonal", "isotropic"]
DECISIONS = "331342234333124243422331141333"


def program(name):
    return shutil.which(name) or absent(f"{name} is not installed")


def absent(reason):
    """Skip a test for want of something that is optional at home and required in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def random_model(seed, d, c=2, shared=False):
    rng = np.random.default_rng(seed)
    roots = rng.normal(size=(c, d, d))
    covariances = [roots[0 if shared else i] @ roots[0 if shared else i].T for i in range(c)]
    densities = [bayes.Gaussian(rng.normal(size=d) * 2, s + np.eye(d) / 4) for s in covariances]
    return bayes.Classifier(densities, priors=rng.dirichlet(np.full(c, 5)))


def two(mean1, covariance1, mean2, covariance2, priors=None):
    densities = [bayes.Gaussian(mean1, covariance1), bayes.Gaussian(mean2, covariance2)]
    return bayes.Classifier(densities, priors=priors)


def scipy_discriminants(model, X):
    """Equation (2) by SciPy, from the model's parameters alone."""
    columns = [stats.multivariate_normal(g.mean, g.covariance).logpdf(X) for g in model.densities]
    return np.column_stack(columns) + np.log(model.priors)
