"""Damage the displayed formulas."""

from dataclasses import replace
from functools import partial

from tests.checker import algebra, printed
from tests.checker.algebra import Refuted
from tests.checker.kinds import Slip
from tests.checker.meaning import Scope
from tests.checker.mutants import Outcome
from tests.checker.mutants.latex import slips
from tests.checker.printed import Unreadable
from tests.checker.worlds import World


def equivalent(mutant, claim, i):
    """Whether, for class i, each side of the mutant is identically that side of the original."""
    world = World(partial(claim.stand_in, i=i)) if claim.stand_in else claim.world
    pairs = list(zip(mutant.statements, printed.book()[mutant.label].statements))
    if world.source or any(
        a.data != "relation" or a.children[1::2] != b.children[1::2] for a, b in pairs
    ):
        return False
    scope = Scope(world.example(None)[0], {"i": i, "j": 3 - i, "k": i})
    sides = [pair for a, b in pairs for pair in zip(a.children[::2], b.children[::2])]
    try:
        return all(algebra.equal(scope(a), scope(b), exact=True) for a, b in sides)
    except Unreadable:
        return False


def fate(mutant, claims):
    try:
        for claim in claims:
            claim.check(printed.book() | {mutant.label: mutant}, prove=False)
    except Refuted:
        return "caught"
    except Unreadable:
        return "refused"
    return "harmless" if all(equivalent(mutant, claims[0], i) for i in (1, 2)) else "survived"


def outcomes(page):
    for formula in printed.book().values():
        claims = page.about(formula.label)
        if claims and not isinstance(claims[0], Slip):
            for latex in slips(formula.latex):
                damage = f"({formula.label}) as {' '.join(latex.split())}"
                mutant = replace(formula, latex=latex)
                yield Outcome("displayed formula", fate(mutant, claims), damage)
