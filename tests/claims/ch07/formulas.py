"""Chapter 7: the formulas, displayed and inline."""

import numpy as np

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


def squares(draw):
    """Eigenvalues of both signs, none of them zero. The free index k needs three."""
    kappa = [(-1) ** k * draw.positive(f"kappa{k}") for k in range(3)]
    return {r"\kappa_k": kappa} | {
        f"{name}_k": [draw.number(f"{name}{k}", -9, 9) for k in range(3)] for name in "yb"
    }


def on_a_conic(draw):
    """A conic that is built around a known centre, with w_0 such that y lies on it."""
    kappa, v, centre = (
        [draw.positive("kappa1"), -draw.positive("kappa2")],
        draw.vector("v"),
        draw.vector("centre"),
    )
    W = Matrix.diag(*kappa)
    y, b = centre + v, -2 * W * centre
    along = {r"\kappa_k": kappa, "v_k": list(v), "y_k": list(y), "b_k": list(b)}
    return along | {"C": v.dot(W * v), "w_0": -y.dot(W * y + b)}


RAY, TURNED = World(ray), World(turned, d=(2, 3, 4))
CONIC, SQUARES = World(on_a_conic, d=(2,)), World(squares)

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
    Identity("Q9", SQUARES),
    Identity("Q10", CONIC),
)

page.says("only the constant {} in (3)", Term("3"))
page.says("so that {} with a growing number", RAY)
page.says("The quadratic term of (Q4) is then {}.", Is("x^TWx", RAY, using="Q3 Q4"))
page.says("the class with the smaller {} is decided", Is("-2u^TW_iu", RAY, using="Q3"), times=2)
page.says("Substitute {}, and write {}.", Holds(TURNED), Holds(TURNED))
page.says(
    "Since {} is diagonal,",
    Is(lambda v: np.diag([v(rf"\kappa_{k + 1}") for k in range(int(v("d")))]), TURNED),
)
