"""Two normal classes in the coordinates that make both covariances diagonal."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy import optimize

from bayes._inputs import EPS, Complexes, Floats
from bayes._words import sayable
from bayes.gaussian import Gaussian

# What each surface is called in one and in two dimensions.
_NAMES = {
    1: {"hyperplane": sayable("point"), "parallel hyperplanes": sayable("two points")},
    2: {
        sayable("hyperplane"): sayable("line"),
        sayable("sphere"): sayable("circle"),
        sayable("ellipsoid"): sayable("ellipse"),
        sayable("paraboloid"): sayable("parabola"),
        sayable("hyperboloid"): sayable("hyperbola"),
        sayable("parallel hyperplanes"): sayable("parallel lines"),
        sayable("intersecting hyperplanes"): sayable("intersecting lines"),
    },
}
_OTHER_NAMES = sayable("cylinder"), sayable("cone"), sayable("empty"), sayable("everywhere")


class Pair:
    """Coordinates y, with x = μ₁ + y @ axes, in which the first class is N(0, I) and

        g₁ − g₂ = constant + ½ Σ [(offset + stretch · y)² − y²].

    The boundary's kind, the error rate and the Chernoff bound depend on these numbers alone.
    """

    def __init__(self, first: Gaussian, second: Gaussian, log_odds: float) -> None:
        self.classes, self.log_odds, d = (first, second), log_odds, first.mean.size
        condition = max(np.diag(g.covariance) @ (g.whitener**2).sum(axis=1) for g in self.classes)
        reach = max(np.linalg.norm(abs(g.mean) @ abs(g.whitener)) for g in self.classes)
        # The rounding of the variances, relatively, and of the means, in standard deviations.
        self.tolerance = min(max(16 * EPS * float(condition), 1e-10), 1e-6)
        self.blur = 4 * EPS * reach
        left, stretch, right = np.eye(d), np.ones(d), np.eye(d)
        if not np.array_equal(first.factor, second.factor):
            left, stretch, right = np.linalg.svd(first.factor @ second.whitener)
        if np.abs(stretch**2 - 1).max() <= self.tolerance:  # one covariance, but for rounding
            stretch = np.ones(d)
        self.axes: Floats = left.T @ first.factor
        self.stretch: Floats = stretch
        self.curvature: Floats = (stretch - 1) * (stretch + 1)
        self.offset: Floats = (first.mean - second.mean) @ second.whitener @ right.T
        self.constant = log_odds - float(np.log(stretch).sum())

    @property
    def kind(self) -> str:
        """The boundary's name in this number of features."""
        return _NAMES.get(len(self.axes), {}).get(self.shape, self.shape)

    @cached_property
    def shape(self) -> str:
        """Complete the square along each axis, and see what is left."""
        curved = np.abs(self.curvature) > self.tolerance
        e, m = self.curvature[curved], self.offset[curved]
        rank, d = len(e), len(curved)

        # A nearly flat axis mixes into the flat ones, by the rounding over its curvature.
        leak = self.tolerance * np.sum(np.abs(m) / np.minimum(np.abs(e), 1))
        if np.linalg.norm(self.offset[~curved]) > self.blur + leak:
            return "hyperplane" if rank == 0 else "paraboloid" if rank == d - 1 else "cylinder"
        terms = m**2 / (2 * e)
        level = self.constant - terms.sum()
        slack = self.tolerance * (1 + np.abs(terms).sum()) + self.blur * np.abs(m / e).sum()
        through_centre = abs(level) <= slack
        if rank == 0:
            return "everywhere" if through_centre else "empty"
        if e.min() < 0 < e.max():
            if through_centre and rank == 2:
                return "intersecting hyperplanes"
            return "cylinder" if rank < d else "cone" if through_centre else "hyperboloid"
        if through_centre or level * e[0] > 0:
            return "empty"
        if rank < d or d == 1:
            return "parallel hyperplanes" if rank == 1 else "cylinder"
        first, second = (g.precision for g in self.classes)
        uneven = np.abs(first - second - np.trace(first - second) / d * np.eye(d)).max() / 2
        return "sphere" if uneven <= self.tolerance * np.max([first, second]) else "ellipsoid"

    @property
    def leads_on_average(self) -> bool:
        """Whether g₁ − g₂ has a positive mean. If the boundary is empty, the first class wins."""
        return bool(self.log_moment_slope(0.0) <= 0)

    def crossings(self) -> Floats:
        """With one feature, the sorted thresholds (Q6), in standard deviations from μ₁."""
        if self.shape in ("empty", "everywhere"):
            return np.empty(0)
        e, s, k = self.curvature[0], self.stretch[0], 2 * self.constant
        m = self.offset[0] * np.sign(self.axes[0, 0])
        # The roots of e y² + 2 m s y + m² + k, in the form that cancels nothing.
        q = -m * s - np.copysign(np.sqrt(m * m - e * k), m)
        return np.sort([(m * m + k) / q, q / e] if e else [(m * m + k) / q])

    @property
    def leads_on_the_left(self) -> bool:
        """With one feature, whether the first class wins left of all the crossings."""
        if self.shape in ("empty", "everywhere"):
            return self.leads_on_average
        return bool((self.curvature[0] or -self.offset[0] * self.axes[0, 0]) > 0)

    def log_moment(self, u: complex | Complexes) -> Any:
        """ln M(u) of (E18), ln E[exp(−u (g₁ − g₂))] under the first class, at any complex u."""
        width = 1 + np.multiply.outer(u, self.curvature)
        distance = (self.offset**2 / width).sum(axis=-1)
        return u * ((u - 1) * distance / 2 - self.constant) - np.log(width).sum(axis=-1) / 2

    def log_moment_slope(self, u: complex) -> Any:
        """The derivative of `log_moment`, at one u."""
        e, width = self.curvature, 1 + u * self.curvature
        return np.sum((self.offset**2 * (u + (u - 1) / width) - e) / width) / 2 - self.constant

    def chernoff_exponent(self) -> float:
        """The u from 0 to 1 at which `log_moment`, a convex function, is least."""
        low, high = 1e-12, 1 - 1e-12  # at the very ends a width can round to 0
        if self.log_moment_slope(low) >= 0:
            return 0.0
        if self.log_moment_slope(high) <= 0:
            return 1.0
        return float(optimize.brentq(self.log_moment_slope, low, high, xtol=1e-14))
