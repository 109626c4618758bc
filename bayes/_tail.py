"""P(g₁ < g₂) under the first of two normal classes, to full relative accuracy: (E18).

With M(u) = E[exp(−u (g₁ − g₂))], the probability is the integral of M(u) / (2πi u) along any
upward path that crosses the real axis between 0 and M's next singularity. On a straight path the
integrand oscillates and decays slowly. We start at its saddle point and walk downhill instead,
where it is positive and nothing cancels. The walk need not be exact: every path gives the same
integral. The lower half mirrors the upper.
"""

from typing import Any

import numpy as np
from scipy import optimize

from bayes._inputs import Complexes
from bayes._pair import Pair

_RULES = [np.polynomial.legendre.leggauss(n) for n in (12, 8)]


def tail(pair: Pair) -> tuple[float, float]:
    """The probability, and an estimate of its absolute numerical error."""
    e = pair.curvature
    singular = np.append(-1 / e[e != 0], 0.0)

    def height(u: complex | Complexes) -> Any:
        return pair.log_moment(u) - np.log(u)

    def slope(u: complex) -> Any:
        return pair.log_moment_slope(u) - 1 / u

    far = singular[singular > 0].min(initial=1e40) * (1 - 1e-14)
    low, high = 0.0, min(0.5, far)
    while slope(high) < 0:
        if high == far or pair.log_moment(high) < -750:  # M bounds the probability from above
            return 0.0, 0.0
        low, high = high, min(2 * high, far)
    saddle = optimize.brentq(slope, max(low, 1e-300), high, xtol=1e-300, rtol=1e-15, maxiter=2000)
    if pair.log_moment(saddle) < -750:
        return 0.0, 0.0

    top, width = height(saddle), 1 + saddle * e
    bend = np.sum((e / width) ** 2 / 2 + (pair.offset * pair.stretch) ** 2 / width**3)
    u, step = complex(saddle), 1j / np.sqrt(bend + saddle**-2)
    sums = np.zeros(2)
    for _ in range(2000):
        step *= min(1, 0.4 * np.abs(u - singular).min() / abs(step))
        for k, (nodes, weights) in enumerate(_RULES):
            values = np.exp(height(u + step * (nodes + 1) / 2) - top)
            sums[k] += (step / 2 * (weights @ values)).imag
        u += step
        level = height(u) - top
        rest = np.exp(level.real) * abs(u)
        if rest < 1e-13 * abs(sums[0]):
            break
        # Newton's step to a point that is one unit lower and has no imaginary part.
        step = -(1 + 1j * level.imag) / slope(u)
    scale = np.exp(top) / np.pi
    error = abs(sums[0] - sums[1]) + rest + 1e-13 * (1 + abs(top) + len(e)) * abs(sums[0])
    return float(np.clip(scale * sums[0], 0, 1)), float(scale * error)
