"""The kinds of claim that can be made about a printed formula, and how each is checked."""

import operator
from dataclasses import replace

from tests.checker import algebra, printed
from tests.checker.algebra import Refuted
from tests.checker.meaning import Scope, definition, floats, split
from tests.checker.printed import Unreadable
from tests.checker.worlds import classifier

ORDER = {"<": operator.lt, ">": operator.gt, r"\le": operator.le, r"\ge": operator.ge}


def holds(a, sign, b, exact):
    """Whether a relation is true. Sides that are equal but for rounding are a tie."""
    sign = sign.removesuffix("q")
    if algebra.equal(a, b, exact):
        return sign in ("=", r"\sim", r"\le", r"\ge")
    return ORDER[sign](algebra.real(a), algebra.real(b)) if sign in ORDER else sign == r"\ne"


class Claim:
    """`using` lists the formulas whose definitions are in force. `parts` lists those that
    only name a piece of this formula, and stand or fall with it. `stand_in(draw, i)` is a
    symbolic world for a claim made in numbers, in which a mutant can be proved harmless."""

    examples = 3  # how many worlds of numbers are tried
    d = None  # their dimensions, if not the world's own
    signs = ("=",)  # the relations that the formula may state
    provable = True

    def __init__(self, label, world, *, using="", parts="", stand_in=None):
        self.label, self.world, self.stand_in = label, world, stand_in
        self.using, self.parts = using.split(), parts.split()

    @property
    def covers(self):
        return [self.label, *self.parts]

    @property
    def method(self):
        if self.world.source:
            return f"numerically, with {self.world.source}"
        return "proved" if self.provable else f"exactly, in {self.examples} random cases"

    def check(self, book, prove=True):
        """Raise Refuted or Unreadable unless the claim is true of these formulas."""
        for label in [*self.covers, *self.using, getattr(self, "earlier", None) or self.label]:
            if label not in book:
                raise Unreadable(f"the claim about ({self.label}) needs ({label}); no page has it")
        symbolic = [None] if prove and self.provable and not self.world.source else []
        for seed in [*range(self.examples), *symbolic]:
            values, indices, inputs = self.world.example(seed, self.d)
            scope = Scope(values, indices)
            for label in self.using + self.parts:
                scope = scope.defining(book[label].statements)
            try:
                self.test(book, scope)
            except (Refuted, Unreadable) as error:
                where = " with ".join(str(book[label]) for label in self.covers)
                example = f"\nCounterexample: {inputs}" if isinstance(error, Refuted) else ""
                raise type(error)(f"{where}, claimed to be {self}: {error}{example}") from None

    def require(self, a, b, fault, sign="="):
        if not holds(a, sign, b, exact=not self.world.source):
            raise Refuted(f"{fault}: {a.evalf(6)} against {b.evalf(6)}")

    def verify(self, scope, statement, skip=0):
        """Every link of a chain such as a = b <= c."""
        sides, signs = statement.children[skip::2], statement.children[skip + 1 :: 2]
        values = [scope(side) for side in sides] if signs else []
        for sign, side in zip(signs, sides[1:]):
            if sign not in self.signs and not (sign == r"\sim" and side.data == "normal"):
                raise Refuted(f"it has {sign} where the sides are claimed to be equal")
        for a, sign, b in zip(values, signs, values[1:]):
            self.require(a, b, f"the sides of {sign} disagree", sign)

    def adopt(self, formula, scope, redefine=()):
        """Split a formula into the statements that define a new name, and the others."""
        new = [
            s
            for s in formula.statements
            if definition(s) and (definition(s)[0] in redefine or not scope.knows(definition(s)[0]))
        ]
        scope = scope.defining(new)
        for statement in new:
            self.verify(scope, statement, skip=2)
        return scope, new, [s for s in formula.statements if s not in new]

    def all_used(self, book, scope, new):
        """A definition that played no part in the check could say anything."""
        for statement in [*new, *(s for part in self.parts for s in book[part].statements)]:
            if len(statement.children) == 3 and definition(statement) not in scope.used:
                raise Unreadable(
                    f"nothing checks the definition of {definition(statement)[0]}; "
                    "list it in `parts=` of a formula that uses it"
                )


class Identity(Claim):
    """Every relation in the formula is true."""

    def __str__(self):
        return "an identity"

    def test(self, book, scope):
        scope, new, others = self.adopt(book[self.label], scope)
        for statement in others:
            self.verify(scope, statement)
        self.all_used(book, scope, new)


class Definition(Identity):
    """The formula gives the value that the world has from elsewhere."""

    def __str__(self):
        return "a definition"


class Inequality(Identity):
    examples, signs = 12, ("=", *ORDER, r"\leq", r"\geq")
    provable = False

    def __str__(self):
        return "an inequality"


class FollowsFrom(Claim):
    """A claim that compares a formula with an earlier one."""

    def __init__(self, label, earlier, world, **options):
        super().__init__(label, world, **options)
        self.earlier = earlier

    def __str__(self):
        return self.words.format(self.earlier)


class Equal(FollowsFrom):
    words = "equal to ({})"

    def test(self, book, scope):
        Identity.test(self, book, scope.defining(book[self.earlier].statements))


class SharedTerm(FollowsFrom):
    words = "equal to ({}) up to a term that all classes share"

    def test(self, book, scope):
        before = scope.defining(book[self.earlier].statements)
        after, new, others = self.adopt(book[self.label], scope, redefine=["g_#(x)"])
        for statement in others:
            self.verify(after, statement)
        first, second = (after.name(g) - before.name(g) for g in ("g_i(x)", "g_j(x)"))
        self.require(first, second, "the dropped term differs between classes")
        self.all_used(book, after, new)


class SameSurface(FollowsFrom):
    """Left side minus right side is the earlier formula's, times a positive constant."""

    words = "the surface ({}), with the same sides"

    def ratio(self, book, scope):
        sides = []
        for label in (self.earlier, self.label):
            first, *rest = book[label].statements
            if first.children[1:-1] != ["="]:
                raise Unreadable("a surface is one equation, left = right")
            inner = scope.defining(rest)
            left, right = (algebra.scalar(inner(side)) for side in first.children[::2])
            sides.append(left - right)
        return algebra.simplest(algebra.divide(sides[1], sides[0]))

    def test(self, book, scope):
        elsewhere = replace(scope, values=scope.values | {"x": scope.values["x'"]})
        here, there = self.ratio(book, scope), self.ratio(book, elsewhere)
        self.require(here, there, "their ratio differs between x and x'")
        if not here.is_positive:
            raise Refuted(f"the sides are swapped: the ratio is {here}")
        self.all_used(book, scope, book[self.label].statements[1:])


class SameDecisions(FollowsFrom):
    """Both formulas decide alike. A discriminant decides for its largest value."""

    words = "the same decisions as ({})"
    examples, d, provable = 40, (3, 2), False

    def outcome(self, formula, scope):
        scope, _, others = self.adopt(formula, scope, redefine=["g_#(x)"])
        rules = [s for s in others if s.data != "relation"]
        for statement in others:
            if statement not in rules:
                self.verify(scope, statement)
        if not rules:
            return {max(scope.classes, key=lambda n: algebra.real(scope.name(f"g_{n}(x)")))}
        chosen = set()
        for rule in rules:
            *target, condition = rule.children
            if target and split(target[0])[0] != r"\omega_#":
                raise Unreadable(f"{target[0]} is not a class")
            index = split(target[0])[1] if target else "0"
            for n in scope.classes if index.isalpha() else [int(index)]:
                left, sign, right = condition.children
                inner = scope.at(**{index: n})
                if holds(inner(left), sign, inner(right), exact=not self.world.source):
                    chosen.add(n or "reject")
                elif len(rules) == 1 and index in "12":  # "and the other class otherwise"
                    chosen.add(3 - n)
        return chosen

    def expected(self, book, scope):
        return self.outcome(book[self.earlier], scope)

    def test(self, book, scope):
        ours, theirs = self.outcome(book[self.label], scope), self.expected(book, scope)
        if ours != theirs:
            raise Refuted(f"it decides {sorted(ours)} where {sorted(theirs)} is right")


class Best(SameDecisions):
    """The rule takes the cheapest action. `costs(values)` gives {action: expected cost}."""

    def __init__(self, label, costs, world, **options):
        super().__init__(label, None, world, **options)
        self.costs = costs

    def __str__(self):
        return "the cheapest decision"

    def expected(self, book, scope):
        costs = self.costs(scope.values)
        return {min(costs, key=costs.get)} - {None}


class Package(Claim):
    """With the printed definitions, the LaTeX `probe` is what `compute(model, x)` returns.

    In that model the classes i and j have the labels 1 and 2.
    """

    def __init__(self, label, probe, compute, world, **options):
        super().__init__(label, replace(world, source="the package"), **options)
        self.probe, self.compute = printed.parse(probe, "span").children[0], compute

    def __str__(self):
        return "what `bayes` computes"

    def test(self, book, scope):
        ours = scope.defining(book[self.label].statements)(self.probe)
        model = classifier(scope.values, scope.indices["i"], scope.indices["j"])
        theirs = self.compute(model, floats(scope.values["x"]))
        self.require(ours, algebra.tidy(theirs), "the page and the package disagree")


class Slip(Claim):
    """A formula that is wrong on purpose. In the place of `right`, its claims refute it."""

    def __init__(self, label, right, claims):
        super().__init__(label, None)
        self.right, self.claims = right, claims

    def __str__(self):
        return f"a slip for ({self.right})"

    @property
    def method(self):
        return "refuted"

    def check(self, book, prove=True):
        try:
            for claim in self.claims:
                claim.check(book | {self.right: book[self.label]}, prove=False)
        except algebra.Undefined:
            raise
        except Refuted:
            return
        raise Refuted(f"{book[self.label]} is printed as a slip, but nothing refutes it")
