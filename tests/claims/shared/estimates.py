"""Fit and test many training sets at once, with NumPy alone.

A batch of samples has the shape (sets, classes, samples per class, features).
"""

import numpy as np


def batch(classes, sets, n, rng):
    z = rng.normal(size=(sets, classes.c, n, classes.d))
    return classes.means[:, None] + z @ np.linalg.cholesky(classes.covariances).swapaxes(-1, -2)


def estimate(X, shared=False, shrinkage=0):
    """The means, and the covariances by (2-24), (M4) and (T2)."""
    means = X.mean(axis=2, keepdims=True)
    S = (X - means).swapaxes(-1, -2) @ (X - means) / (X.shape[2] - 1)
    pooled = S.mean(axis=1, keepdims=True)
    S = np.broadcast_to(pooled, S.shape) if shared else S
    return means, (1 - shrinkage) * S + shrinkage * pooled * np.eye(X.shape[3])


def distances(fitted, X):
    """Squared, with the shape (sets, class measured from, true class, samples)."""
    means, S = fitted
    steps = X.reshape(len(X), 1, -1, X.shape[3]) - means
    return np.sum(steps @ np.linalg.inv(S) * steps, axis=3).reshape(*S.shape[:2], *X.shape[1:3])


def costs(fitted, X):
    return distances(fitted, X) + np.linalg.slogdet(fitted[1])[1][..., None, None]


def wrong(costs, priors=None):
    """Each set's error, with the classes weighted by their priors."""
    c = costs.shape[1]
    priors = np.full(c, 1 / c) if priors is None else priors
    decided = (costs - 2 * np.log(priors)[:, None, None]).argmin(axis=1)
    return np.mean(decided != np.arange(c)[:, None], axis=2) @ priors


def error(fitted, X, priors=None):
    return wrong(costs(fitted, X), priors)


def leave_one_out(X):
    """For the full model and equal priors. Each fold's covariance is a rank-one downdate."""
    fitted, (_, c, n, d) = estimate(X), X.shape
    own, all_costs = np.arange(c), costs(fitted, X)
    gamma2 = distances(fitted, X)[:, own, own]
    left = 1 - n * gamma2 / (n - 1) ** 2
    all_costs[:, own, own] += np.log(left) + d * np.log((n - 1) / (n - 2))
    all_costs[:, own, own] += gamma2 * (n**2 * (n - 2) / (n - 1) ** 3 / left - 1)
    return wrong(all_costs)
