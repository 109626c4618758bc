"""Chapter 4: the formulas, displayed and inline."""

from tests.checker.inline import When
from tests.checker.kinds import Definition, Equal, Package, SameSurface
from tests.checker.page import on
from tests.checker.worlds import CASE_3, CLASSES, World
from tests.claims.shared import sources as s
from tests.claims.shared.probes import g1

page = on("04-normal-discriminant")
page.formulas(
    Definition("1", s.DENSITY),
    Definition("2", CLASSES),
    Equal("3", "2", CASE_3, using="1"),
    Package("3", "g_i(x)", g1, CASE_3),
    SameSurface("4", "5", CASE_3, using="2 1"),
    SameSurface("5", "4", CASE_3, using="3"),
)

TIES = World(lambda draw: {"c": 3, "g_i(x)": [draw.random.choice([-2, -3]) for _ in range(3)]})

page.says("Write it as {} and put in", When(lambda v: v("g_i(x)") == v("g_j(x)"), TIES))
