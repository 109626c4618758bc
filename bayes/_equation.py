"""Decision surfaces and linear scores, written so that they decide as printed.

The terms of an equation can be far larger than their sum: far from the origin, with strongly
correlated features, or beside a narrow class. So we measure each term's largest size among the
classes, and take the plainest form in which rounding moves the surface by less than about 1e-5
standard deviations: about the origin, about a round point near a mean, or as sums of squares.
"""

import re
import textwrap
from collections.abc import Iterable, Sequence

import numpy as np

from bayes._inputs import EPS, Floats, Label, Names
from bayes._pair import Pair
from bayes._words import say
from bayes.boundary import quadric
from bayes.classifier import Classifier, linear_weights, shares_covariance
from bayes.gaussian import Gaussian

USUAL_DIGITS, CALCULATOR_DIGITS, ALL_DIGITS = 10, 12, 17
SAFE_DECIMALS = 5  # of a sum, after its terms have cancelled
RESIDUE = 1e-10  # a term that stays smaller than this is left out


def describe(pair: Pair, labels: Sequence[Label], features: Names) -> str:
    """The kind, the equation and who wins where."""
    first, second = labels
    kind, names = say("Boundary: {0}.", say(pair.kind)), symbols(features, len(pair.axes))
    if pair.kind == "everywhere":
        return f"{kind}\n" + say("Classes {0} and {1} tie at every point.", *labels)
    winners = say("Class {0} wins where the left side is positive.", first)
    if pair.kind == "empty":
        winners = say("Class {0} wins everywhere.", first if pair.leads_on_average else second)
    elif len(names) == 1:
        left, other = labels if pair.leads_on_the_left else (second, first)
        points = _thresholds(pair)
        if len(points) == 1:
            kind = say("Boundary: {0}, at {1} = {2}.", say(pair.kind), *names, *points)
            winners = say("Class {0} wins below it, and class {1} above.", left, other)
        else:
            kind = say("Boundary: {0}, at {1} and {2}.", say(pair.kind), *points)
            winners = say("Class {0} wins between them, and class {1} outside.", other, left)
    text = _quadric(pair, names) if pair.curvature.any() else _plane(pair, names)
    text = re.sub(r" (?![-+] )", "\0", f"{text} = 0")  # lines break only before a sign
    lines = textwrap.wrap(text, 76, break_long_words=False, break_on_hyphens=False)
    equation = "\n    ".join(lines).replace("\0", " ")
    return f"{kind}\n  {equation}\n{winners}"


def linear_scores(model: Classifier) -> list[str]:
    """Each class's score (28), or none if the covariance is not shared or 17 digits are too few."""
    if not shares_covariance(model):
        return []
    first, means = model.densities[0], np.array([g.mean for g in model.densities])
    centres = (means - first.mean) @ first.whitener
    gaps = np.array([np.linalg.norm(centres - centre, axis=1) for centre in centres])
    gap = min(gaps[gaps > 0], default=1)
    for origin, extent in _origins(model.densities):
        w, w0 = linear_weights(means - origin, first.whitener, model.log_priors)
        weights = np.column_stack([w0, w])
        sizes = np.abs(weights) * [1, *extent] / gap
        if (digits := _digits(sizes.sum(axis=1).max())) == USUAL_DIGITS:
            break
    if digits > ALL_DIGITS:
        return []
    names = ["", *_measured_from(origin, symbols(model.features, len(origin)))]
    return [polynomial(zip(row, names), digits) for row in np.where(sizes > RESIDUE, weights, 0)]


def symbols(features: Names, d: int) -> list[str]:
    """The features' names, in brackets where they could be read as numbers or as products."""
    names = map(str, features or [f"x{k + 1}" for k in range(d)])
    return [name if name.isidentifier() else f"[{name}]" for name in names]


def polynomial(terms: Iterable[tuple[float, str]], digits: int = USUAL_DIGITS) -> str:
    """A sum such as "x1^2 - 3 x2 + 4", from its coefficients and their symbols."""
    text = ""
    for value, symbol in terms:
        number = _number(abs(value), digits)
        if value:
            text += " - " if value < 0 else " + "
            text += symbol if symbol and number == "1" else f"{number} {symbol}".strip()
    return re.sub("^ - ", "-", text.removeprefix(" + ")) or "0"


def _thresholds(pair: Pair) -> list[str]:
    """With one feature, where the classes tie. They are measured from the narrower class."""
    if pair.stretch[0] > 1:
        pair = Pair(pair.classes[1], pair.classes[0], -pair.log_odds)
    mean, spread = pair.classes[0].mean[0], abs(pair.axes[0, 0])
    points = mean + spread * pair.crossings()
    points[np.abs(points) < RESIDUE * spread] = 0
    return [_number(t, _digits(abs(t) / spread)) for t in points]


def _plane(pair: Pair, names: list[str]) -> str:
    """wᵀ(x − x₀) of (30), multiplied out."""
    first, second = pair.classes
    delta = first.mean - second.mean if pair.shape == "hyperplane" else np.zeros(len(names))
    step = delta @ first.whitener
    w = first.whitener @ step
    for origin, extent in _origins(pair.classes):
        weights = np.append(w, pair.log_odds - w @ (second.mean - origin + delta / 2))
        sizes = np.abs(weights) * [*extent, 1] / (np.linalg.norm(step) or 1)
        if (digits := _digits(sizes.sum())) == USUAL_DIGITS:
            break
    terms = zip(np.where(sizes > RESIDUE, weights, 0), [*_measured_from(origin, names), ""])
    return polynomial(terms, digits)


def _quadric(pair: Pair, names: list[str]) -> str:
    """(Q4) if a calculator can evaluate it, and else the two squared distances of (5)."""
    first, second = pair.classes
    contrast = min(1.0, float(np.linalg.norm([pair.offset, pair.curvature])))
    j, k = np.triu_indices(len(names), 1)
    for (origin, extent), most in zip(_origins(pair.classes), [USUAL_DIGITS, CALCULATOR_DIGITS]):
        W, w, w0 = quadric(first, second, pair.log_odds, origin)
        weights = np.hstack([np.diag(W), 2 * W[j, k], w, w0])
        sizes = np.abs(weights) * np.hstack([extent**2, extent[j] * extent[k], extent, 1])
        # Each coefficient is a difference, and has the rounding of what was subtracted.
        subtracted = sum(np.sum((extent @ np.abs(g.whitener)) ** 2) for g in pair.classes)
        digits = _digits((sizes.sum() + subtracted * EPS * 10**most) / contrast)
        if digits <= most:
            x = _measured_from(origin, names)
            products = [f"{name}^2" for name in x] + [f"{x[a]} {x[b]}" for a, b in zip(j, k)]
            weights[sizes < RESIDUE * contrast] = 0
            return polynomial(zip(weights, [*products, *x, ""]), digits)
    size = max(np.max(_spread(g) @ np.abs(g.whitener)) for g in pair.classes)
    digits, terms = _digits(100 * size / contrast), []  # squaring costs up to two digits more
    for g, half in [(first, -0.5), (second, 0.5)]:
        x = _measured_from(g.mean, names)
        terms += [(half, f"({polynomial(zip(column, x), digits)})^2") for column in g.whitener.T]
    constant = pair.log_odds - (first.log_determinant - second.log_determinant) / 2
    return polynomial([*terms, (constant, "")], digits)


def _origins(classes: Sequence[Gaussian]) -> list[tuple[Floats, Floats]]:
    """0 and a round point at the narrowest class, each with how far the classes reach from it."""
    means, reach = np.array([g.mean for g in classes]), 3 * np.array([_spread(g) for g in classes])
    units = np.array([np.linalg.norm(g.whitener, axis=1) for g in classes])
    places = zip(means.T.tolist(), units.argmax(axis=0), np.floor(np.log10(units.max(axis=0))))
    near = np.array([round(mean[i], int(decimals)) for mean, i, decimals in places])
    return [(o, (np.abs(means - o) + reach).max(axis=0)) for o in (np.zeros_like(near), near)]


def _measured_from(origin: Floats, names: list[str]) -> list[str]:
    """Symbols such as "(x1 - 500)", with every digit of the origin."""
    steps = [f"{'-' if o > 0 else '+'} {_number(abs(o), ALL_DIGITS)}" for o in origin]
    return [f"({name} {step})" if o else name for name, step, o in zip(names, steps, origin)]


def _spread(g: Gaussian) -> Floats:
    return np.sqrt(g.covariance.diagonal())


def _digits(size: float) -> int:
    """The significant digits that terms of this size need."""
    return max(USUAL_DIGITS, int(np.ceil(np.log10(max(size, 1)))) + SAFE_DECIMALS)


def _number(value: float, digits: int) -> str:
    text = f"{value:z.{min(digits, ALL_DIGITS)}g}"
    return min(text, repr(float(text)), key=len)  # 0.1 is 0.10000000000000001 to 17 digits
