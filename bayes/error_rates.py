"""How often the minimum-error rule errs when the model is true."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from bayes._inputs import Floats, Immutable, Loss, frozen
from bayes._pair import Pair
from bayes._tail import tail
from bayes.classifier import Classifier, log_odds

__all__ = ["ErrorRate", "error_rate"]

_REPEATS = 32


@dataclass(frozen=True, eq=False)
class ErrorRate(Immutable):
    """What :func:`error_rate` returns."""

    total: float
    """The probability of error, which is the classes' errors weighted by their priors."""
    by_class: Floats
    """The probability that a sample of each class is decided wrongly, in the labels' order."""
    uncertainty: float
    """The standard error of ``total`` if it was simulated; else its numerical error, estimated."""
    method: str
    """``"exact"``, ``"quadrature"`` or ``"simulation"``."""


def error_rate(
    model: Classifier, *, loss: Loss = None, samples: int = 2**18, seed: int = 0
) -> ErrorRate:
    """The probability that ``model.decide`` is wrong on samples from the model's own densities.

    One feature is solved exactly, for any number of classes. Two classes in any dimension take
    one numerical integral each, good to eight digits or more even for errors of 1e-12. Anything
    else is simulated.

    For a fitted model this is not the error on real data, which is usually larger.

    Args:
        model: The classes and their priors.
        loss: For two classes, as in :meth:`Classifier.decide`. The errors are then those of the
            minimum-risk rule.
        samples: About how many points a simulation draws in all.
        seed: The simulation's seed. The same seed gives the same result.
    """
    if not samples >= 1:
        raise ValueError(f"The number of samples must be positive, not {samples}.")
    classes = range(len(model.labels))
    log_odds(model, 0, 1, loss)  # which refuses a loss for more than two classes
    if model.densities[0].mean.size == 1:
        errors, method = np.array([_one_feature(model, i, loss) for i in classes]), "exact"
        uncertainty = 1e-12 * (model.priors @ errors)
    elif len(classes) == 2:
        errors, slack = np.array([_two_classes(model, i, loss) for i in classes]).T
        uncertainty, method = model.priors @ slack, "quadrature"
    else:
        repeats = _simulate(model, samples, np.random.default_rng(seed))
        errors, method = repeats.mean(axis=0).clip(max=1), "simulation"
        totals = repeats @ model.priors
        scale = totals.max() or 1  # the square of a tiny error rate would underflow
        uncertainty = scale * (totals / scale).std(ddof=1) / np.sqrt(_REPEATS)
    return ErrorRate(float(model.priors @ errors), frozen(errors), float(uncertainty), method)


def pair_of(model: Classifier, i: int, j: int, loss: Loss = None) -> Pair:
    """The contest of class i against class j."""
    return Pair(model.densities[i], model.densities[j], log_odds(model, i, j, loss))


def _two_classes(model: Classifier, i: int, loss: Loss) -> tuple[float, float]:
    pair = pair_of(model, i, 1 - i, loss)
    if pair.shape == "everywhere":
        return float(i), 0.0  # a tie goes to the first label
    if pair.shape == "empty":
        return float(not pair.leads_on_average), 0.0
    return tail(pair)


def _one_feature(model: Classifier, i: int, loss: Loss) -> float:
    """(2-20): cut the line wherever class i ties with a rival, and add the pieces that it loses."""
    pairs = {j: pair_of(model, i, j, loss) for j in range(len(model.labels)) if j != i}
    cuts = [pair.crossings() for pair in pairs.values()]
    ends = np.unique(np.hstack([-np.inf, *cuts, np.inf]))
    low, high = ends[:-1], ends[1:]
    lost = np.zeros(len(low), dtype=bool)
    for (j, pair), crossings in zip(pairs.items(), cuts):
        leads = i < j if pair.shape == "everywhere" else pair.leads_on_the_left
        lost |= np.searchsorted(crossings, low, side="right") % 2 == leads
    low, high = np.where(low > 0, [-high, -low], [low, high])  # tails are accurate on the left
    return float((special.ndtr(high) - special.ndtr(low))[lost].sum())


def _simulate(model: Classifier, samples: int, rng: np.random.Generator) -> Floats:
    """Independent estimates of each class's error, in shape (repeats, c)."""
    from scipy.stats import qmc  # slow to import, and needed only here

    c, d = len(model.labels), model.densities[0].mean.size
    power = round(np.log2(samples / (_REPEATS * c * (c - 1))))
    few = power >= 6 or c <= 4  # then each pair of classes gets points of its own
    power = max(6, power if few else round(np.log2(samples / (_REPEATS * c))))
    cubes = [qmc.Sobol(d, rng=rng).random_base2(power) for _ in range(_REPEATS)]
    normals = special.ndtri(np.vstack(cubes) + 2.0**-31)  # the middle of Sobol's cell: never 0
    errors = np.zeros((c, len(normals)))
    for i, g in enumerate(model.densities):
        if few:
            for j in np.delete(range(c), i):
                x, weights = _straddle(pair_of(model, i, j), normals)
                errors[i] += weights * (model.decide(x) == model.labels[[j]])
            continue
        errors[i] = model.decide(g.mean + normals @ g.factor) != model.labels[[i]]
        if errors[i].mean() < 0.02:
            errors[i] = _rare_errors(model, i, normals, rng)
    return np.asarray(errors.reshape(c, _REPEATS, -1).mean(axis=2).T)


def _rare_errors(model: Classifier, i: int, normals: Floats, rng: np.random.Generator) -> Floats:
    """Share the points among class i's many rivals, in proportion to the Chernoff bounds."""
    rivals = np.delete(range(len(model.labels)), i)
    pairs = [pair_of(model, i, j) for j in rivals]
    shares = special.softmax([pair.log_moment(pair.chernoff_exponent()) for pair in pairs])
    drawn = rng.choice(len(pairs), size=len(normals), p=shares)
    x, weights = np.empty_like(normals), np.empty(len(normals))
    for k in np.unique(drawn):
        x[drawn == k], weights[drawn == k] = _straddle(pairs[k], normals[drawn == k])
    return np.asarray(weights / shares[drawn] * (model.decide(x) == model.labels[rivals[drawn]]))


def _straddle(pair: Pair, normals: Floats) -> tuple[Floats, Floats]:
    """Points near a pair's boundary, and how much likelier each is under the first class.

    Samples of one class seldom fall where the other is decided, and counting them would miss a
    small error altogether. So we draw from the normal density proportional to p₁^(1−u) p₂^u.
    """
    u = min(pair.chernoff_exponent(), 1 - 1e-12)
    width = 1 + u * pair.curvature
    y = normals / np.sqrt(width) - u * pair.stretch * pair.offset / width
    log_weights = ((normals**2 - y**2).sum(axis=1) - np.log(width).sum()) / 2
    return pair.classes[0].mean + y @ pair.axes, np.exp(log_weights.clip(max=600))
