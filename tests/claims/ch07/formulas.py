"""Chapter 7: the formulas, displayed and inline."""

from tests.checker.inline import Holds, Is, Term
from tests.checker.kinds import Equal, Identity, Package, SameSurface, SharedTerm
from tests.checker.page import on
from tests.checker.worlds import CASE_2, CASE_3, Matrix, World, eigen, normal
from tests.claims.shared import sources as s
from tests.claims.shared.probes import g1_without_constant, surface


def ray(draw):
    """x lies along u. A Sigma without a subscript is class i's."""
    values, u, far = normal(draw, 3), draw.vector("u"), draw.positive("s") + 1
    own = values[r"\Sigma_i"][draw.indices["i"] - 1]
    return values | {"u": u, "s": far, "x": far * u, r"\Sigma": own}


def turned(draw):
    """A quadric that is built along known axes V, and then turned."""
    V, kappa, y, b = eigen(draw)["U"], draw.vector("kappa"), draw.vector("y"), draw.vector("b")
    along = {"y": y, "b": b, "y_k": list(y), "b_k": list(b), r"\kappa_k": list(kappa)}
    W = V * Matrix.diag(*kappa) * V.T
    return along | {"V": V, "W": W, "x": V * y, "w": V * b, "w_0": draw.positive("w0")}


RAY, TURNED = World(ray), World(turned, d=(2, 3, 4))

page = on("07-case-3")
page.formulas(
    SharedTerm("Q1", "3", CASE_3),
    Equal("Q2", "Q1", CASE_3, parts="Q3"),
    Package("Q2", "g_i(x)", g1_without_constant, CASE_3, using="Q3"),
    SameSurface("Q4", "4", CASE_3, using="Q2 Q3"),
    Package("Q4", "W", surface("W"), CASE_3, using="Q3"),
    Package("Q4", "w", surface("w"), CASE_3, using="Q3"),
    Package("Q4", "w_0", surface("w0"), CASE_3, using="Q3"),
    Equal("Q5", "Q4", CASE_2, using="Q3 32 M1"),
    Identity("Q6", s.THRESHOLDS),
    Identity("Q7", RAY, using="Q3 Q4"),
    Identity("Q8", TURNED),
)

page.says("only the constant {} in (3)", Term("3"))
page.says("so that {} with a growing number", RAY)
page.says("The quadratic term of (Q4) is then {},", Is("x^TWx", RAY, using="Q3 Q4"))
page.says("the class with the smaller {} wins", Is("-2u^TW_iu", RAY, using="Q3"), times=2)
page.says("In the coordinates {}, and with {},", Holds(TURNED), Holds(TURNED))
