"""Unfriendly cases, in which to hunt for a counterexample. They use SciPy, not the package."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax
from scipy.stats import multivariate_normal

import bayes


@dataclass
class Classes:
    """Normal classes, numbered from 0."""

    means: np.ndarray
    covariances: np.ndarray
    priors: np.ndarray

    def __post_init__(self):
        """One feature may be plain numbers, one covariance may serve all, and odds will do."""
        self.priors = np.divide(self.priors, np.sum(self.priors))
        self.means = np.reshape(self.means, (len(self.priors), -1)).astype(float)
        self.c, self.d = self.means.shape
        self.covariances = np.reshape(self.covariances, (-1, self.d, self.d)) * np.ones(
            (self.c, 1, 1)
        )
        self.normals = list(map(multivariate_normal, self.means, self.covariances))

    def log_densities(self, X):
        X = np.reshape(X, (-1, self.d))
        return np.column_stack([normal.logpdf(X) for normal in self.normals])

    def scores(self, X):
        return self.log_densities(X) + np.log(self.priors)

    def lead(self, X, i=0, j=1):
        """The log odds of one class against another."""
        scores = self.scores(X)
        return scores[:, i] - scores[:, j]

    def posteriors(self, X):
        return softmax(self.scores(X), axis=1)

    def decide(self, X):
        return self.scores(X).argmax(axis=1)

    def gamma2(self, X):
        """The squared Mahalanobis distances, a column for each class."""
        steps = np.reshape(X, (-1, 1, self.d)) - self.means
        return np.einsum("ncj,cjk,nck->nc", steps, np.linalg.inv(self.covariances), steps)

    def sample(self, n, rng):
        """n samples, each of a class drawn by the priors, and their classes."""
        y, z = rng.choice(self.c, n, p=self.priors), rng.normal(size=(n, self.d))
        return self.means[y] + np.einsum(
            "njk,nk->nj", np.linalg.cholesky(self.covariances)[y], z
        ), y

    def with_priors(self, priors):
        return Classes(self.means, self.covariances, priors)

    @property
    def model(self):
        """The same classes in the package, with the labels 1, 2, ..."""
        densities = list(map(bayes.Gaussian, self.means, self.covariances))
        return bayes.Classifier(densities, priors=self.priors)


def classes_of(model):
    return Classes(*zip(*[(g.mean, g.covariance) for g in model.densities]), model.priors)


def fit(X, y, covariance="full", *, shrinkage=0, ddof=1):
    """Classes estimated from labelled samples, with the options of `bayes.fit`."""
    groups = [X[y == label] for label in np.unique(y)]
    counts = np.array([len(group) for group in groups])
    own = np.array([np.atleast_2d(np.cov(group.T, ddof=ddof)) for group in groups])
    pooled = np.average(own, axis=0, weights=counts - ddof)
    eye = np.eye(len(pooled))
    models = {"full": own, "diagonal": own * eye, "shared": pooled}
    S = pooled.diagonal().mean() * eye if covariance == "isotropic" else models[covariance]
    S = (1 - shrinkage) * S + shrinkage * pooled * eye
    return Classes([group.mean(axis=0) for group in groups], S, counts)


class Case:
    """A seed's worth of random numbers, with 2 to 5 features and 3 to 5 classes."""

    def __init__(self, seed):
        self.seed, self.rng = seed, np.random.default_rng(seed)
        self.d, self.c = 2 + seed % 4, 3 + seed % 3

    def covariance(self, d=None):
        """Strongly correlated features, of different widths."""
        d = d or self.d
        root = self.rng.normal(size=(d, d)) * np.exp(self.rng.normal(size=(d, 1)) / 2)
        return root @ root.T + np.eye(d) / 10

    def priors(self, c=None):
        weights = np.exp(1.2 * self.rng.normal(size=c or self.c))
        return weights / weights.sum()

    def points(self, n=200, d=None):
        """Some among the classes, and some far outside them."""
        return self.rng.normal(size=(n, d or self.d)) * np.exp(self.rng.uniform(-1, 3, (n, 1)))

    def classes(self, case=3, *, c=None, d=None, equal_priors=False):
        """Classes of case 1, 2 or 3, with all that the case leaves free drawn at random."""
        c, d = c or self.c, d or self.d
        common = np.exp(self.rng.normal()) * np.eye(d) if case == 1 else self.covariance(d)
        covariances = [self.covariance(d) if case == 3 else common for _ in range(c)]
        means = self.rng.normal(size=(c, d)) * 1.5 + self.rng.normal(size=d) * 2
        return Classes(means, covariances, np.full(c, 1 / c) if equal_priors else self.priors(c))
