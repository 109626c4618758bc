"""The operations that formulas are made of, on SymPy numbers and matrices."""

from functools import cache

import numpy as np
import sympy as sp
from scipy import stats


class Refuted(Exception):
    """A formula is false for some input."""


class Undefined(Refuted):
    """A formula has no value for some input: its shapes clash, or it divides by zero."""


def is_matrix(value):
    return isinstance(value, sp.MatrixBase)


def tidy(value):
    """A list is a column, a list of lists a matrix, and a row times a column is a number."""
    if isinstance(value, list | np.ndarray):
        value = sp.ImmutableMatrix(value) if np.ndim(value) else value.item()
    value = sp.sympify(value)
    return value[0] if is_matrix(value) and value.shape == (1, 1) else value


def scalar(value):
    if is_matrix(value):
        raise Undefined(f"a {value.rows} × {value.cols} matrix stands where a number must")
    return value


def add(a, b):
    if getattr(a, "shape", ()) != getattr(b, "shape", ()):
        raise Undefined("it adds things of different shapes")
    return a + b


def multiply(a, b):
    if is_matrix(a) and is_matrix(b) and a.cols != b.rows:
        raise Undefined("it multiplies matrices whose shapes do not fit")
    return tidy(a * b)


def divide(a, b):
    if scalar(b) == 0:
        raise Undefined("it divides by zero")
    return a / b


@cache
def determinant(a):
    """Bars around a number are its absolute value, which a variance equals."""
    if not is_matrix(a):
        return abs(a)
    if not a.is_square:
        raise Undefined("it takes the determinant of a matrix that is not square")
    return a.det(method="berkowitz").expand()


@cache
def power(a, exponent):
    if not is_matrix(a):
        if a == 0 and scalar(exponent).is_negative:
            raise Undefined("it divides by zero")
        return a ** scalar(exponent)
    scalar(exponent)
    if a.is_square and a.is_diagonal():
        return sp.ImmutableMatrix.diag(*(entry**exponent for entry in a.diagonal()))
    if not (a.is_square and exponent.is_Integer):
        raise Undefined(f"this matrix has no power {exponent}")
    if exponent < 0:
        if determinant(a) == 0:
            raise Undefined("it inverts a singular matrix")
        a = a.adjugate() / determinant(a) if a.free_symbols else a.inv()
    return a ** abs(exponent)


@cache
def ln(a):
    """A logarithm, split into those of irreducible factors so that equal ones cancel."""
    if scalar(a).is_number and not a.evalf().is_positive:
        raise Undefined(f"it takes the logarithm of {a.evalf(4)}")
    if a.has(sp.Float, sp.I):
        return sp.log(a)
    if a.is_Rational:
        return sp.Add(*(n * sp.log(p) for p, n in sp.factorrat(a, limit=10**5).items()))
    if a.is_Add:
        a = sp.factor(a)
    if a.is_Mul:
        return sp.Add(*(ln(-f if f.is_negative else f) for f in a.args))
    base, exponent = a.as_base_exp()
    return sp.log(a) if exponent == 1 else exponent * ln(base)


def square(a):
    a = a if is_matrix(a) else sp.ImmutableMatrix([a])
    if not a.is_square:
        raise Undefined("it needs a square matrix")
    return a


def diagonal(a):
    """The diagonal matrix with a column's entries, or with a matrix's diagonal."""
    entries = a if is_matrix(a) and a.cols == 1 else square(a).diagonal()
    return tidy(sp.ImmutableMatrix.diag(*entries))


def real(a):
    if scalar(a).free_symbols or not a.evalf().is_extended_real:
        raise Undefined(f"{a.evalf(4)} stands where a real number must")
    return float(a)


def normal_cdf(a):
    return sp.erfc(-a / sp.sqrt(2)) / 2 if a.free_symbols else sp.Float(stats.norm.cdf(real(a)))


FUNCTIONS = {
    "ln": ln,
    "exp": lambda a: sp.exp(scalar(a)),
    "Phi": normal_cdf,
    "Phi^-1": lambda a: sp.Float(stats.norm.ppf(real(a))),
    "tr": lambda a: square(a).trace(),
    "diag": diagonal,
    "Re": lambda a: sp.re(scalar(a), evaluate=False),
}


def integral(integrand, variable, low, high):
    """Gauss's rule on many short pieces, so that no kink or ripple is overlooked."""
    if scalar(integrand).free_symbols - {variable}:
        raise Undefined(f"the integral over {variable} has another unknown in it")
    ends = np.sinh(np.linspace(*np.arcsinh(np.clip([low, high], -1e4, 1e4)), 20_001))
    nodes, weights = np.polynomial.legendre.leggauss(4)
    half = np.diff(ends)[:, None] / 2
    with np.errstate(all="ignore"):
        heights = sp.lambdify(variable, integrand, "scipy")(ends[:-1, None] + half * (nodes + 1))
        total = np.sum(heights * half * weights)
    if not np.isfinite(total):
        raise Undefined("its integral is not finite")
    return sp.sympify(total)


def simplest(value):
    """One fraction in lowest terms, with each logarithm treated as a symbol."""
    return sp.cancel(sp.together(value))


def equal(a, b, exact):
    """Identically equal or, where a floating-point source is involved, equal to 7 digits."""
    if is_matrix(a) != is_matrix(b) and 0 in (a, b):  # 0 is the zero of any shape
        a, b = a if is_matrix(a) else b, 0 * (a if is_matrix(a) else b)
    if getattr(a, "shape", ()) != getattr(b, "shape", ()):
        raise Undefined("its two sides have different shapes")
    pairs = list(zip(a, b)) if is_matrix(a) else [(a, b)]
    if not (a.free_symbols or b.free_symbols):
        numbers = [(complex(u), complex(v)) for u, v in pairs]
        size = max(abs(u) for u, _ in numbers) if any(v for _, v in numbers) else 1e-2
        close = all(abs(u - v) <= 1e-7 * size < np.inf for u, v in numbers)
        if not (close and exact):
            return close
    return all(sp.together(u - v).as_numer_denom()[0].expand() == 0 for u, v in pairs)
