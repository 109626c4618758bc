"""Whether a covariance has an inverse, judged against each feature's own rounding."""

import numpy as np
from numpy.typing import NDArray
from scipy import linalg

from bayes._inputs import EPS, Floats, Label, Names, feature_name
from bayes._words import say


def cholesky(covariance: Floats, rounding: float) -> Floats:
    """R with Σ = RᵀR. The checks are made on correlations, so that units do not matter."""
    fault = "The covariance is not positive definite: "
    if (np.diag(covariance) <= 0).any():
        raise ValueError(fault + "every variance on its diagonal must be positive.")
    spread = np.sqrt(np.diag(covariance))
    correlation = covariance / np.outer(spread, spread)
    if np.abs(correlation - correlation.T).max() > max(1e-8, 16 * rounding):
        raise ValueError("The covariance is not symmetric.")
    factor, failed = linalg.lapack.dpotrf((correlation + correlation.T) / 2)
    if failed or 4 * EPS * (np.linalg.inv(factor) ** 2).sum(axis=0).max() > 1:
        raise ValueError(fault + "some combination of the features has no positive variance.")
    return np.asarray(factor * spread, dtype=np.float64)


def triangle(matrix: Floats) -> Floats:
    """The factor R of a QR decomposition, so RᵀR = matrixᵀ matrix. It may overwrite the matrix."""
    packed, _, _ = linalg.lapack.dgeqrt(min(*matrix.shape, 32), matrix, overwrite_a=True)
    return np.asarray(np.triu(packed[: matrix.shape[1]]))


def lengths(matrix: Floats) -> Floats:
    """The length of each column. For a factor R, the features' standard deviations."""
    return np.asarray(np.sqrt(np.einsum("nd,nd->d", matrix, matrix)))


# Each function below returns what is wrong and what would help, or "" if all is well.


def too_few(counts: dict[Label, int], d: int, model: str, ddof: int, shrinkage: float) -> str:
    """A class, or the pooled data, with too few samples for the model."""
    total, c = sum(counts.values()), len(counts)
    label, n = min(counts.items(), key=lambda item: item[1])
    who = say("Class {0!r}", label)
    if total == c:
        return say("Each class has one sample, so no spread. Add samples.")
    if model in ("full", "diagonal") and n <= ddof and shrinkage < 1:
        needed = d + 1 if model == "full" and not shrinkage else 2
        return say(
            "{0} has 1 sample, but a {1} covariance needs at least {2}. "
            "Add samples, or use the isotropic covariance.",
            who,
            model,
            needed,
        )
    if model == "shared":
        who, n = say("The pooled data"), total
    needed = {"full": d + 1, "shared": d + c, "diagonal": 2, "isotropic": 0}[model]
    if shrinkage or n >= needed:
        return ""
    samples = say("1 sample") if n == 1 else say("{0} samples", n)
    features = say("1 feature") if d == 1 else say("{0} features", d)
    return say(
        "{0} has {1}, but a {2} covariance of {3} needs at least {4}. "
        "Add samples, or use shrinkage > 0.",
        who,
        samples,
        model,
        features,
        needed,
    )


def no_spread(flat: NDArray[np.bool_], model: str, features: Names) -> str:
    """Features that vary within no class. Case 1 can do with one that does."""
    if not flat.any() or (model == "isotropic" and not flat.all()):
        return ""
    *others, last = np.flatnonzero(flat).tolist()
    names = "".join(f"{features[k]!r}, " if features else f"{k + 1}, " for k in others)
    names += feature_name(last, features)
    if others:
        fault, remedy = say("Features {0} have no spread in any class.", names), say("Remove them.")
    else:
        fault, remedy = say("Feature {0} has no spread in any class.", names), say("Remove it.")
    if flat.all():
        remedy = say("Use features that vary within the classes.")
    return f"{fault} {remedy}"


def lost_direction(factor: Floats, noise: Floats, who: str, features: Names, shrunk: bool) -> str:
    """A direction whose spread is no more than the rounding of its features."""
    lost = np.abs(np.diag(factor)) <= noise
    if not lost.any():  # column k of R⁻¹ mixes the first k features to a spread of 1
        lost = noise @ np.abs(np.linalg.inv(factor)) >= 1
    if not lost.any():
        return ""
    k = int(lost.argmax())
    name = feature_name(k, features)
    remedy = say("more shrinkage") if shrunk else say("shrinkage > 0")
    if lengths(factor)[k] <= noise[k]:
        fault = say("{0} has a singular covariance: feature {1} has no spread.", who, name)
    else:
        fault = say(
            "{0} has a singular covariance: feature {1} is a linear function of the features "
            "before it.",
            who,
            name,
        )
    if len(factor) == 1:
        return f"{fault} " + say("Add samples that differ, or use {0}.", remedy)
    return f"{fault} " + say("Remove that feature, or use {0}.", remedy)
