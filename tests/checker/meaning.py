"""Give a parsed formula its value in a world."""

import re
from dataclasses import dataclass, field, replace
from functools import cache, reduce

import numpy as np
import sympy as sp
from scipy import stats

from tests.checker import algebra
from tests.checker.algebra import Undefined, tidy
from tests.checker.printed import Unreadable

# The names whose values are the same at every x.
PARAMETER = re.compile(
    r"(\\(mu|[sS]igma|Delta|tau|pi|barx)|[SLwW])(_[#0]+)?|[cdeDI]|x_0|P\(\\omega_#\)"
)


@cache
def split(name):
    r"""A name's pattern and indices: w_{j0} gives ("w_#0", "j"), and \mu_1 ("\mu_#", "1")."""
    indices = []

    def blank(subscript):
        indices.extend(re.findall("[ijkl1-9]", subscript[0]))
        return re.sub("[ijkl1-9]", "#", subscript[0])

    return re.sub(r"[\s{}]", "", re.sub(r"_(\w|\{\w+\})", blank, name)), "".join(indices)


def definition(statement):
    """The name that a statement of the form `name = ...` or `k(s) = ...` defines, or None."""
    if statement.data == "relation":
        left, sign = statement.children[:2]
        of_names = left.data == "call" and all(a.data == "name" for a in left.children[1:])
        if (left.data == "name" or of_names) and sign == "=":
            return split(left.children[0])
    return None


@dataclass(frozen=True)
class Scope:
    """A world's values, the printed definitions that are in force, and the indices' values."""

    values: dict
    indices: dict
    definitions: dict = field(default_factory=dict)
    used: set = field(default_factory=set)
    nudged: int | None = None  # where a decimal starts that is read half a last digit too large

    def defining(self, statements):
        new = {definition(s): s for s in statements if definition(s)}
        return replace(self, definitions=self.definitions | new)

    def at(self, **indices):
        return replace(self, indices=self.indices | indices)

    def where(self, values):
        """The same scope with other values for some names, whatever defined them before."""
        values = {split(name)[0]: value for name, value in values.items()}
        others = {key: s for key, s in self.definitions.items() if key[0] not in values}
        return replace(self, values=self.values | values, definitions=others)

    def knows(self, pattern):
        return pattern in self.values or any(known == pattern for known, _ in self.definitions)

    def __call__(self, tree):
        return getattr(self, tree.data)(*tree.children)

    # One method for each rule of latex.lark.

    def name(self, token, *arguments, region=False):
        pattern, letters = split(token)
        if free := [k for k in letters if k.isalpha() and k not in self.indices]:
            raise Undefined(f"the index {free[0]} in {token} has no value")
        numbers = [int(self.indices.get(k, k)) for k in letters]
        for (known, slots), statement in reversed(self.definitions.items()):
            if known == pattern and all(s.isalpha() or int(s) == n for s, n in zip(slots, numbers)):
                self.used.add((known, slots))
                left, _, body = statement.children[:3]
                parameters = [name.children[0] for name in left.children[1:]]
                # A definition of w_i may use i, but no other index that happens to be about.
                own = {slot: n for slot, n in zip(slots, numbers) if slot.isalpha()}
                others = {key: s for key, s in self.definitions.items() if key != (known, slots)}
                inner = replace(self, indices=own or self.indices, definitions=others)
                return inner.where(dict(zip(parameters, arguments, strict=True)))(body)
        if pattern not in self.values:
            if self.knows(pattern):
                raise Undefined(f"{token} has no definition for the indices {numbers}")
            if pattern in [known for known, _ in self.used]:
                raise Undefined(f"{token} is defined by itself")
            raise Unreadable(
                f"{token} has no meaning here; give the claim a world that has it, "
                "or the label of the formula that defines it as `using=`"
            )
        value = self.values[pattern]
        try:
            for n in numbers:
                value = value[n - 1]
        except IndexError:
            raise Undefined(f"there is no {token} with the indices {numbers}") from None
        if isinstance(value, tuple) != region:  # a region is given by its two ends
            raise Undefined(f"{token} {'is no region' if region else 'is a region, not a number'}")
        return value if region else tidy(value(*arguments) if arguments else value)

    def call(self, token, *arguments):
        return self.name(token, *map(self, arguments))

    def score(self, token, point):
        r"""g_i(\mu_i) is the printed g_i(x) at that point. What the world has at its x is void."""
        name = token + "x)"
        if split(name)[0] not in [pattern for pattern, _ in self.definitions]:
            raise Unreadable(
                f"{token}…) needs the formula for {name}; give the claim its label as `using=`"
            )
        fixed = {key: value for key, value in self.values.items() if PARAMETER.fullmatch(key)}
        return replace(self, values=fixed).where({"x": self(point)}).name(name)

    def number(self, token):
        digits = token.removesuffix(r"\%")
        value = sp.Rational(digits)
        if token.start_pos == self.nudged:
            value += sp.Rational(1, 2 * 10 ** len(digits.partition(".")[2]))
        return value if digits == token else value / 100

    def times_pi(self, token):
        return int(token.partition("\\")[0]) * sp.pi

    def group(self, inside):
        return self(inside)

    def signed(self, sign, term):
        return -self(term) if sign == "-" else self(term)

    def add(self, left, sign, term):
        return algebra.add(self(left), self.signed(sign, term))

    def multiply(self, left, right):
        return algebra.multiply(self(left), self(right))

    def divide(self, top, bottom):
        return algebra.divide(self(top), self(bottom))

    times, slash = multiply, divide

    def root(self, inside):
        return sp.sqrt(algebra.scalar(self(inside)))

    def power(self, base, exponent):
        return algebra.power(self(base), self(exponent))

    def transpose(self, inside):
        value = self(inside)
        return value.T if algebra.is_matrix(value) else value

    def function(self, name, argument):
        return algebra.FUNCTIONS[re.sub(r"operatorname|mathrm|[\\{}]", "", name)](self(argument))

    def determinant(self, inside):
        return algebra.determinant(self(inside))

    def length(self, inside):
        return sp.sqrt(algebra.scalar(algebra.multiply(self.transpose(inside), self(inside))))

    def series(self, kind, index, first, last, term):
        terms = [self.at(**{index: n})(term) for n in self.counting(first, last)]
        return reduce(algebra.add if kind == r"\sum" else algebra.multiply, terms)

    def extreme(self, kind, index, term):
        letter = _letter(index)
        return _extreme(kind, [self.at(**{letter: n})(term) for n in self.classes])

    def extreme_of_two(self, kind, first, second):
        return _extreme(kind, [self(first), self(second)])

    def matrix(self, entry, row, column, first, last):
        span = self.counting(first, last)
        return sp.ImmutableMatrix(
            [[self.at(**{row: r, column: c})(entry) for c in span] for r in span]
        )

    def vector(self, *entries):
        return sp.ImmutableMatrix([algebra.scalar(self(entry)) for entry in entries])

    def rows(self, *rows):
        """A matrix as it is printed. Its entries may be blocks."""
        blocks = [[self(entry) for entry in row.children] for row in rows]
        blocks = [[b if algebra.is_matrix(b) else sp.Matrix([b]) for b in row] for row in blocks]
        try:
            return sp.ImmutableMatrix(sp.Matrix.vstack(*(sp.Matrix.hstack(*r) for r in blocks)))
        except sp.ShapeError:
            raise Undefined("its matrix has rows or blocks that do not fit") from None

    def integral(self, low, high, term, differential):
        """Between two limits, over a region such as R_1 or, with neither, over the world's R."""
        variable = sp.Symbol(differential[1:].lstrip("\\"), real=True)
        if high:
            ends = self(low), self(high)
        else:
            ends = self.name(_letter(low), region=True) if low else self.values["R"]
        if not isinstance(ends, tuple):
            raise Undefined("its integral is over something that is no region")
        integrand = self.where({differential[1:]: variable})(term)
        return algebra.integral(integrand, variable, *(algebra.real(tidy(end)) for end in ends))

    def derivative(self, inside, name):
        """For a vector or a matrix, the derivative by each entry, in the same shape."""
        point, step = self.name(name), sp.Dummy("step", real=True)

        def along(direction):
            moved = algebra.scalar(self.where({name: point + step * direction})(inside))
            return moved.diff(step).subs(step, 0)

        if split(name)[1]:
            raise Unreadable(f"cannot differentiate by {name}, which has an index")
        if not algebra.is_matrix(point):
            return along(1)
        units = sp.ImmutableMatrix.eye(len(point))
        slopes = [along(units.col(n).reshape(*point.shape)) for n in range(len(point))]
        return sp.ImmutableMatrix(*point.shape, slopes)

    def gradient(self, name, inside):
        return self.derivative(inside, _letter(name))

    def expectation(self, inside):
        """The average over the world's "outcomes": a list of (probability, {name: value})."""
        terms = [chance * self.where(values)(inside) for chance, values in self.values["outcomes"]]
        return reduce(algebra.add, terms)

    def normal(self, mean, covariance):
        """The density at the world's x. A mean of 0 is the origin of any space."""
        x, mean, covariance = self.name("x"), self(mean), algebra.square(self(covariance))
        step = x if mean == 0 else algebra.add(x, -mean)
        if step.free_symbols and not algebra.is_matrix(step):
            return sp.exp(-(step**2) / (2 * covariance[0])) / sp.sqrt(2 * sp.pi * covariance[0])
        if not np.allclose(floats(covariance), floats(covariance.T)):
            raise Undefined("its normal density has a covariance that is not symmetric")
        try:
            density = stats.multivariate_normal(cov=floats(covariance))
            return sp.Float(density.pdf(floats(step)).item())
        except (ValueError, np.linalg.LinAlgError):
            raise Undefined("its normal density has no valid covariance") from None

    def counting(self, first, last):
        first, last = (algebra.scalar(self(end)) for end in (first, last))
        if not (first.is_Integer and last.is_Integer and first <= last):
            raise Undefined(f"it counts from {first} to {last}")
        return range(first, last + 1)

    @property
    def classes(self):
        return range(1, self.values["c"] + 1)


def floats(value):
    return np.array(value, dtype=float).squeeze()


def _letter(script):
    while script.data == "group":
        (script,) = script.children
    if script.data != "name":
        raise Unreadable("a subscript here must be one name")
    return script.children[0]


def _extreme(kind, values):
    if any(algebra.scalar(value).free_symbols for value in values):
        return (sp.Max if kind == r"\max" else sp.Min)(*values, evaluate=False)
    return (max if kind == r"\max" else min)(values, key=algebra.real)
