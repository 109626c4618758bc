"""The kinds of claim that can be made about a formula inside a sentence.

Each takes a world: a `World`, or a dict {LaTeX name: value} for one example with numbers.
`using` lists the displayed formulas whose definitions are in force.
"""

from dataclasses import replace

import lark
import sympy as sp

from tests.checker import algebra, printed
from tests.checker.algebra import Refuted
from tests.checker.kinds import holds
from tests.checker.meaning import Scope, floats
from tests.checker.printed import Unreadable
from tests.checker.worlds import World, setting


class Inline:
    examples = 3

    def __init__(self, world=None, *, using="", rounded=False, examples=None):
        """A side that is a bare decimal is taken as rounded. With `rounded`, every decimal is."""
        self.single = not isinstance(world, World)
        self.world = setting(world or {}) if self.single else world
        self.using, self.rounded = using.split(), rounded
        self.examples = 1 if self.single else examples or self.examples

    def scopes(self, seeds=None):
        for seed in seeds or range(self.examples):
            values, indices, inputs = self.world.example(seed)
            scope = Scope(values, indices)
            for label in self.using:
                scope = scope.defining(printed.book()[label].statements)
            yield scope, "" if self.single else f"\nCounterexample: {inputs}"

    def check(self, latex):
        r"""Raise Refuted or Unreadable unless the claim is true. With \pm, both signs occur."""
        readings = [latex.replace(r"\pm", sign) for sign in ("+  ", "-  ")]
        readings = {text: printed.parse(text, "span").children for text in readings}
        seen = set()
        for scope, example in self.scopes():
            for text, parts in readings.items():
                try:
                    self.test(scope, parts)
                    seen.add(text)
                    break
                except Refuted as error:
                    fault = error
            else:
                raise type(fault)(f"{fault}{example}")
        if len(seen) < len(readings):
            raise Refuted("only one of its two signs occurs")

    def side(self, scope, tree):
        """A side's value, and how far the rounding of its decimals may have moved each entry."""
        value, slack = scope(tree), None
        if self.rounded or all(node.data in LITERAL for node in tree.iter_subtrees()):
            for token in tree.scan_values(lambda token: getattr(token, "type", "") == "NUMBER"):
                if not token.isdigit():
                    moved = abs(floats(replace(scope, nudged=token.start_pos)(tree) - value))
                    slack = moved + (0 if slack is None else slack)
        return value, slack

    def true(self, left, sign, right):
        (a, b), slacks = (left[0], right[0]), [s for _, s in (left, right) if s is not None]
        close = holds(a, "=", b, exact=not self.world.source)
        if sign == "=" and slacks and not close:
            return bool((abs(floats(a) - floats(b)) <= sum(slacks) + 1e-12).all())
        return holds(a, sign, b, exact=not self.world.source)

    def links(self, scope, parts):
        """(left, sign, right) for each link of each chain such as a = b <= c."""
        for part in parts:
            if part.data != "relation":
                raise Unreadable(f"{type(self).__name__} needs a relation; for a value, use Is")
            sides = [self.side(scope, side) for side in part.children[::2]]
            yield from zip(sides, part.children[1::2], sides[1:])

    def require(self, left, sign, right):
        if not self.true(left, sign, right):
            a, b = (show(value) for value, _ in (left, right))
            raise Refuted(f"the values found are {a} and {b}, for which {sign} is false")


LITERAL = {"number", "signed", "group", "vector", "rows", "row"}


def show(value):
    value = value.evalf(7)
    return value.tolist() if algebra.is_matrix(value) else value


def reader(scope):
    r"""What a claim's own function is given: v(r"\mu_i") is that formula's value, in NumPy."""
    return lambda latex: floats(scope(printed.parse(latex, "span").children[0]))


class Holds(Inline):
    """The relation is true in the world. For a given, that ties the setting to the work on it."""

    def test(self, scope, parts):
        for link in self.links(scope, parts):
            self.require(*link)


class Is(Inline):
    """The expression has this value, and so has each side if it is an equation.

    The value is a number, an array, other LaTeX such as "P^*(e)", or a function of a `reader`.
    """

    def __init__(self, value, world=None, **options):
        super().__init__(world, **options)
        self.value = value

    def test(self, scope, parts):
        if isinstance(self.value, str):
            expected = scope(printed.parse(self.value, "span").children[0])
        else:
            expected = algebra.tidy(
                self.value(reader(scope)) if callable(self.value) else self.value
            )
        for part in parts:
            if part.data == "relation" and set(part.children[1::2]) != {"="}:
                raise Refuted("it is claimed to be an equation")
            for side in part.children[::2] if part.data == "relation" else [part]:
                self.require(self.side(scope, side), "=", (expected, None))

    def true(self, left, sign, right):
        inexact = right[0].has(sp.Float) and holds(left[0], sign, right[0], exact=False)
        return inexact or super().true(left, sign, right)


class Bound(Is):
    """The inequality is true, and its last side has this value. A looser bound is true too."""

    def test(self, scope, parts):
        for link in self.links(scope, parts):
            self.require(*link)
        super().test(scope, [part.children[-1] for part in parts])


class When(Inline):
    """The relation is a condition, which is true exactly when `fact(reader)` is."""

    examples = 30

    def __init__(self, fact, world, **options):
        super().__init__(world, **options)
        self.fact = fact

    def check(self, latex):
        if len({bool(self.fact(reader(scope))) for scope, _ in self.scopes()}) < 2:
            raise Unreadable("the world needs examples where it is true and where it is false")
        super().check(latex)

    def test(self, scope, parts):
        ours = all(self.true(*link) for link in self.links(scope, parts))
        if ours != bool(self.fact(reader(scope))):
            raise Refuted(f"the condition is {ours} where what it stands for is {not ours}")


class Term:
    """The expression is a piece of a displayed formula: a side, a term, or factors in a row."""

    def __init__(self, label):
        self.label = label

    def check(self, latex):
        (piece,) = printed.parse(latex, "span").children
        wanted, formula = factors(piece), printed.book()[self.label]
        for statement in formula.statements:
            for node in statement.iter_subtrees():
                term = lark.Tree("signed", node.children[1:]) if node.data == "add" else node
                for run in (factors(node), factors(term)):
                    if any(run[n : n + len(wanted)] == wanted for n in range(len(run))):
                        return
        raise Refuted(f"it is no piece of {formula}")


def factors(tree):
    if tree.data in ("signed", "multiply", "times"):
        parts = [factors(c) if isinstance(c, lark.Tree) else [str(c)] for c in tree.children]
        return [factor for part in parts for factor in part]
    return [printed.bare(tree)]


class Given:
    """Notation, a quotation, or a setting that no result depends on. Nothing checks it."""

    def check(self, text):
        pass


GIVEN = Given()
