"""Estimate means, covariances and priors from labelled samples.

No covariance is formed from products of samples, which would lose half the digits. Each is held
as a *root*: any matrix R with Σ = RᵀR. Stacking roots adds their covariances.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from bayes import _inputs, _rank
from bayes._inputs import Floats, Labels, Priors, Reals
from bayes._rank import lengths, triangle
from bayes._words import say
from bayes.classifier import Classifier
from bayes.gaussian import with_factor

__all__ = ["SingularCovarianceError", "fit"]

MODELS = ("full", "shared", "diagonal", "isotropic")
POOLED = ("shared", "isotropic")
MAX_ENTRIES = 250_000_000


class SingularCovarianceError(ValueError):
    """The samples do not give an invertible covariance. The message says why, and what helps."""


def mean_and_scatter(samples: Reals, diagonal: bool) -> tuple[Floats, Floats]:
    """The mean (2-22) and a root of the sums of products in (2-24), or only of the squares."""
    # Measured from the first sample, a large offset is gone before anything is added up.
    centred = np.subtract(samples, samples[0], dtype=np.float64, order="F")
    if max(centred.max(), -centred.min()) > 1e150:
        raise ValueError(say("The samples are too large to square. Use larger units."))
    shift = centred.mean(axis=0)
    centred -= shift
    return samples[0] + shift, lengths(centred)[None] if diagonal else triangle(centred)


def pool(scatters: Sequence[Floats], n: int, ddof: int) -> Floats:
    """A root of the pooled covariance (M4). Of one class alone, that is its own (2-24)."""
    return np.asarray(np.vstack(scatters) / np.sqrt(max(n - len(scatters) * ddof, 1)))


def shrink(root: Floats, spread: Floats, weight: float) -> Floats:
    """A root of (1 − λ) Σ + λ diag(spread²), equation (T2)."""
    return np.vstack([np.sqrt(1 - weight) * root, np.sqrt(weight) * np.diag(spread)])


def fit(
    X: ArrayLike,
    y: ArrayLike,
    *,
    covariance: str = "full",
    ddof: int = 1,
    priors: Priors = None,
    shrinkage: float = 0.0,
) -> Classifier:
    r"""Estimate a classifier by equations (2-22) to (2-24). Its labels are sorted.

    Args:
        X: The samples, as rows. pandas' column names become the model's ``features``.
        y: The label of each row: text, numbers or the members of an Enum.
        covariance: ``"isotropic"`` (case 1), ``"shared"`` (case 2), ``"full"`` (case 3), or
            ``"diagonal"`` (naive Bayes: each class has its own variances and no correlations).
        ddof: 1 divides by :math:`N_i-1`, and by :math:`N-c` when pooling, as MATLAB and R do.
            0 divides by :math:`N_i` and :math:`N`.
        priors: ``None`` for :math:`N_i/N`, ``"equal"``, a mapping or Series by label, or a
            sequence in the order of the sorted labels. Priors never enter the pooling.
        shrinkage: :math:`\lambda` from 0 to 1 in
            :math:`(1-\lambda)\Sigma+\lambda\,\mathrm{diag}(\Sigma_\text{pooled})`.
            It leaves ``"isotropic"`` as it is.

    Raises:
        SingularCovarianceError: If a covariance has no inverse, to within the data's rounding.
        ValueError: If the covariances would have more than 250 million entries in all.
    """
    if covariance not in MODELS:
        raise ValueError(f"The covariance must be one of {MODELS}, not {covariance!r}.")
    if ddof not in (0, 1):
        raise ValueError(f"ddof must be 0 or 1, not {ddof!r}.")
    shrinkage = _inputs.as_fraction(shrinkage, say("The shrinkage"))
    samples, truth, features = _inputs.as_training_set(X, y)
    (n, d), labels = samples.shape, _classes(truth)
    check_size(len(labels), d, covariance, MAX_ENTRIES)
    members = [np.flatnonzero(truth == label) for label in labels[:, None]]
    counts, names = [len(rows) for rows in members], labels.tolist()
    _refuse(_rank.too_few(dict(zip(names, counts)), d, covariance, ddof, shrinkage))

    diagonal = covariance in ("diagonal", "isotropic")
    means, scatters = zip(*(mean_and_scatter(samples.take(rows, 0), diagonal) for rows in members))
    spread = lengths(pool(scatters, n, ddof))
    # What rounding alone contributes to a feature's spread, in the precision that the data had.
    sizes = np.abs(means) + [lengths(s) / np.sqrt(k) for s, k in zip(scatters, counts)]
    noise = 4 * np.maximum(_inputs.precision(X), _inputs.precision(samples)) * sizes
    _refuse(_rank.no_spread(spread <= noise.max(axis=0), covariance, features))

    densities = []
    each = {say("Class {0!r}", name): slice(i, i + 1) for i, name in enumerate(names)}
    groups = {say("The pooled data"): slice(None)} if covariance in POOLED else each
    for who, group in groups.items():
        if covariance == "isotropic":
            factor = np.sqrt(np.mean(spread**2)) * np.eye(d)
        else:
            root = pool(scatters[group], sum(counts[group]), ddof)
            root = np.diag(root[0]) if diagonal else root
            factor = triangle(shrink(root, spread, shrinkage) if shrinkage else root)
            _refuse(_rank.lost_direction(factor, noise[group].max(0), who, features, shrinkage > 0))
        densities += with_factor(list(means[group]), factor, features)
    priors = np.array(counts) / n if priors is None else priors
    return Classifier(densities, priors=priors, labels=labels)


def check_size(c: int, d: int, covariance: str, limit: int) -> None:
    """Refuse a model that would fill the memory, before any of it is built."""
    entries = d * d * (1 if covariance in POOLED else c)
    if entries <= limit:
        return
    size = say("A {0} model of {1:,} classes and {2:,} features", covariance, c, d)
    fault = say("{0} has {1:,} covariance entries; the limit is {2:,}.", size, entries, limit)
    if d * d <= limit:
        raise ValueError(f"{fault} " + say("Use fewer features, or the shared covariance."))
    raise ValueError(f"{fault} " + say("Use fewer features."))


def _classes(truth: Labels) -> Labels:
    labels = _inputs.distinct(truth)
    if len(labels) < 2:
        raise ValueError(say("All samples are of one class, {0!r}; two are needed.", labels.item()))
    fractions = labels.dtype.kind == "f" and (labels != labels.round()).any()
    if (fractions or len(labels) > 1000) and len(labels) > len(truth) * 2 / 3:
        fault = say(
            "The labels look like measurements: {0:,} different values in {1:,} rows. "
            "Give the class of each row.",
            len(labels),
            len(truth),
        )
        raise ValueError(fault)
    return labels


def _refuse(fault: str) -> None:
    if fault:
        raise SingularCovarianceError(fault)
