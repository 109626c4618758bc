"""Estimate the error on new samples from the training set alone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bayes import _inputs
from bayes._blocks import blocks
from bayes._inputs import Floats, Integers, Labels, Loss, Priors, Reals
from bayes._words import say
from bayes.classifier import Classifier, best_class, discriminant
from bayes.estimation import POOLED, SingularCovarianceError, fit

__all__ = ["LeaveOneOut", "leave_one_out"]


@dataclass(frozen=True, eq=False)
class LeaveOneOut:
    """What :func:`leave_one_out` returns. Each row is one of right, wrong and singular."""

    decisions: Labels
    """The decision on each row by the model fitted without it, or ``None`` if singular."""
    right: NDArray[np.bool_]
    """True where that decision is the row's label."""
    wrong: NDArray[np.bool_]
    """True where it is another label."""
    singular: NDArray[np.bool_]
    """True where the other rows give a singular covariance, so that nothing was decided."""


def leave_one_out(
    X: ArrayLike,
    y: ArrayLike,
    *,
    loss: Loss = None,
    progress: Callable[[float], object] | None = None,
    **options: Any,
) -> LeaveOneOut:
    """Decide each row with the model that all the other rows give.

    The estimates are updated for each row, not made again, so the time is proportional to the
    number of rows. The options are those of :func:`fit`. Unless ``priors`` is given, they too
    are estimated without the row. ``loss`` is as in :meth:`Classifier.decide`, and ``progress``
    is called now and then with the share of the work that is done.
    """
    model = fit(X, y, **options)  # a fault of the whole data is an error, not n singular folds
    samples, truth, _ = _inputs.as_training_set(X, y)
    folds = _Folds(model, samples, _inputs.as_classes(X, y, len(truth), model.labels), **options)
    if few := model.labels[folds.counts == 1].tolist():
        raise ValueError(say("Class {0!r} has one sample; leaving it out leaves no class.", few[0]))
    costs = None if loss is None else _inputs.as_loss(loss, model.labels)
    (n, d), chosen = samples.shape, np.empty(len(truth), dtype=int)
    for rows in blocks(n, (d * d if folds.dense else d) + len(model.labels), least=1):
        g = folds.discriminants(rows)
        chosen[rows] = best_class(np.nan_to_num(g), costs, tie=1e-12)
        for row in rows.start + np.flatnonzero(np.isnan(g).any(axis=0)):
            try:
                fold = fit(np.delete(samples, row, axis=0), np.delete(truth, row), **options)
                chosen[row] = best_class(fold.discriminants(samples[row]).T, costs)[0]
            except SingularCovarianceError:
                chosen[row] = -1
        if progress:
            progress(min(rows.stop / n, 1))
    right, singular = chosen == folds.truth, chosen < 0
    decisions = np.array([*model.labels.tolist(), None], dtype=object)[chosen]
    return LeaveOneOut(decisions, right, ~right & ~singular, singular)


@dataclass
class _Folds:
    """The estimates without each row in turn.

    Let e = x − μ for a sample x of a class of N, and a = N / (N − 1). Without x, the class's
    mean is at a distance a e from x, and its sums of products (2-24) lose a e eᵀ.
    """

    model: Classifier
    samples: Reals
    truth: Integers
    covariance: str = "full"
    ddof: int = 1
    priors: Priors = None
    shrinkage: float = 0.0

    def __post_init__(self) -> None:
        self.counts = np.bincount(self.truth)
        self.residuals = self.samples - np.array([g.mean for g in self.model.densities])[self.truth]
        self.divisor = len(self.truth) - len(self.counts) * self.ddof
        self.variances = np.einsum("nd,nd->d", self.residuals, self.residuals) / self.divisor
        self.shrinkage = 0.0 if self.covariance == "isotropic" else float(self.shrinkage)
        self.dense = self.shrinkage > 0 and self.covariance != "diagonal"

    @np.errstate(all="ignore")
    def discriminants(self, rows: slice) -> Floats:
        """Equation (3) of each fold at its own row, in shape (c, rows). NaN asks for a new fit."""
        truth, e, weight = self.truth[rows], self.residuals[rows], self.shrinkage
        a, d = (self.counts / (self.counts - 1))[truth, None], e.shape[1]
        target = (self.divisor * self.variances - a * e**2) / (self.divisor - 1)  # diag(S) in (T2)
        pooled, result = self.covariance in POOLED, []
        for i, g in enumerate(self.model.densities):
            own = (truth == i)[:, None]
            divisor = self.divisor if pooled else self.counts[i] - self.ddof
            # The fold's covariance is scale · [Σ − cut cutᵀ + diag(shift)].
            scale = divisor / (divisor - (own | pooled))
            cut = e * np.sqrt((1 - weight) * a * (own | pooled) / divisor)
            shift = weight * (target / scale - self.variances)
            step = np.where(own, a * e, self.samples[rows] - g.mean) / np.sqrt(scale)
            distance, change = self._update(g.whitener, step, cut, shift)
            log_determinant = g.log_determinant + d * np.log(scale[:, 0]) + change
            share = (self.counts[i] - own[:, 0]) / (len(self.truth) - 1)
            log_prior = np.log(share) if self.priors is None else self.model.log_priors[i]
            result.append(discriminant(distance, log_determinant, d, log_prior))
        return np.where(np.isfinite(result), result, np.nan)

    def _update(
        self, whitener: Floats, step: Floats, cut: Floats, shift: Floats
    ) -> tuple[Floats, Floats]:
        """The squared distance under Σ − cut cutᵀ + diag(shift), and the change in ln|Σ|.

        Whitened, Σ is I. Where a row takes nearly all the variance of some direction with it,
        the subtraction leaves few digits, and we give NaN. That is so for about d rows a class
        at the most.
        """
        least = 1e-3
        if self.covariance in ("diagonal", "isotropic"):
            precisions = np.diag(whitener) ** 2
            kept = 1 + (shift - cut**2) * precisions
            if self.covariance == "isotropic":
                kept[:] = kept.mean(axis=1, keepdims=True)
            kept[kept < least] = np.nan
            return (step**2 * precisions / kept).sum(axis=1), np.log(kept).sum(axis=1)
        u, z = step @ whitener, cut @ whitener
        if not self.dense:  # by Sherman and Morrison, (I − z zᵀ)⁻¹ = I + z zᵀ / (1 − zᵀz)
            kept = 1 - (z * z).sum(axis=1)
            kept[kept < least] = np.nan
            return (u * u).sum(axis=1) + (u * z).sum(axis=1) ** 2 / kept, np.log(kept)
        identity = np.eye(len(whitener))
        folds = identity - z[:, :, None] * z[:, None] + (whitener.T * shift[:, None]) @ whitener
        change = np.linalg.slogdet(folds).logabsdet
        change[change < np.log(least)] = np.nan
        folds[np.isnan(change)] = identity
        return (u * np.linalg.solve(folds, u[:, :, None])[:, :, 0]).sum(axis=1), change
