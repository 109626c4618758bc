"""Chapter 2: the formulas, displayed and inline."""

from functools import partial
from itertools import product
from math import comb, prod

import numpy as np
import sympy as sp
from scipy import integrate, stats
from scipy.spatial.distance import mahalanobis

from tests.checker.inline import Holds, Is
from tests.checker.kinds import Definition, Identity
from tests.checker.meaning import floats
from tests.checker.page import on
from tests.checker.worlds import EIGEN, Matrix, World, eigen
from tests.claims.shared import sources as s

page = on("02-normal-distribution")
page.formulas(
    Definition("N1", s.DENSITY_1D),
    Definition("N2", s.DENSITY),
    Definition("N3", s.DENSITY),
    Identity("N4", EIGEN),
    Definition("N5", EIGEN),
    Identity("N6", EIGEN, using="N5"),
    Identity("N7", EIGEN),
    Definition("2-22", s.SAMPLES),
    Definition("2-23", s.SAMPLES),
    Definition("2-24", s.ENTRIES, stand_in=partial(s.four_samples, entries=True)),
)


def mixed(draw):
    """A cloud, one of its samples, and what a matrix A makes of both. Q is a deviation squared."""
    rng, d = np.random.default_rng(draw.seed), draw.d
    X, A = rng.normal(size=(20, d)) @ rng.normal(size=(d, d)), rng.normal(size=(d, d))
    Y, mu = np.array([A @ x for x in X]), X.mean(axis=0)
    Q = np.outer(X[0] - mu, X[0] - mu)
    return {
        "c": 3,
        "A": A,
        "x": X[0],
        "x_k": X[0],
        r"\mu": mu,
        r"\mu_k": mu,
        r"\Sigma": np.cov(X.T),
        "C": np.cov(Y.T),
        "Q": Q,
        "Q_{jk}": Q,
        "Q'": np.outer(Y[0] - Y.mean(axis=0), Y[0] - Y.mean(axis=0)),
        "y": Y[0],
    }


def spreads(v):
    """The standard deviations along the eigenvectors."""
    return np.sqrt(np.diag(v("U").T @ v(r"\Sigma") @ v("U")))


def reach(v):
    """How far the third eigenvector runs before it is at the Mahalanobis distance of x."""
    u = v("U")[:, 2]
    return v(r"\gamma") / np.sqrt(u @ np.linalg.solve(v(r"\Sigma"), u))


def divisor(v):
    """What NumPy's covariance divides the sum of squared deviations by."""
    x = np.arange(v("N_i"))
    return np.sum((x - x.mean()) ** 2) / np.cov(x)


DIVISOR = Is(divisor, s.SAMPLES)
MIXED = World(mixed, "NumPy")
MIRROR = {"U": np.array([[0.6, 0.8], [0.8, -0.6]])}
SHARE = Is(lambda v: v("N_i") / sum(v(f"N_{n + 1}") for n in range(int(v("c")))), s.SAMPLES)

page.says("is the average of {}.", Is("Q_{jk}", MIXED))
page.says("We write {} for this density.", Is("p(x)", s.DENSITY))
page.says(
    "Perpendicular unit columns mean that {}, and stretching each column means that {}.",
    EIGEN,
    EIGEN,
)
page.says("a column times a row, {}.", Is("Q", MIXED))
page.says(
    "The map turns that product into {}, and so turns its average into {}.",
    Is("Q'", MIXED),
    Is("C", MIXED),
)
page.says("gives the covariance {} that we used above.", EIGEN)
page.says("its standard deviation {}.", Is(lambda v: spreads(v)[2], EIGEN))
page.says(
    "The diagonal matrix {}, whose entries are {},",
    Is(lambda v: np.diag(1 / spreads(v)), EIGEN),
    Is(lambda v: 1 / spreads(v)[2], EIGEN),
)
page.says("eigenvectors, with half-lengths {}.", Is(reach, EIGEN))
page.says("The determinant of a product is the product of the determinants, and {}.", MIRROR)
page.says("Why {}?", DIVISOR)
page.says("dividing by {} makes up", DIVISOR)
page.says("the prior is estimated by the class's share {} of all $N$ samples.", SHARE)
page.says(
    "The new vector is {} with …, and the new covariance is {}.", Is("y", MIXED), Is("C", MIXED)
)


# Going further.


def matrix(draw, name, rows, columns):
    """A square one has an inverse, since its diagonal dominates."""
    shift = 0 if draw.symbolic else 4
    entries = Matrix(
        rows, columns, lambda j, k: draw.number(f"{name}{j}{k}", -4, 4) + shift * (j == k)
    )
    return draw.keep(name, entries)


def standard(d):
    """(probability, z) for a few points that have the mean 0 and the covariance I."""
    axes = [sign * 3 * Matrix.eye(d).col(k) for k in range(d) for sign in (1, -1)]
    return [(1 - sp.Rational(d, 9), 0 * axes[0]), *((sp.Rational(1, 18), z) for z in axes)]


def moments(outcomes, name):
    mean = sum((p * v[name] for p, v in outcomes), 0 * outcomes[0][1][name])
    squares = [p * (v[name] - mean) * (v[name] - mean).T for p, v in outcomes]
    return mean.expand(), sum(squares[1:], squares[0]).expand()


def mapped(draw):
    A, root = (matrix(draw, name, draw.d, draw.d) for name in ("A", "root"))
    root = root.lower_triangular()
    b, centre, x = map(draw.vector, ["b", "centre", "x"])
    points = [(p, centre + root * z) for p, z in standard(draw.d)]
    outcomes = [(p, {"x": point, "y": A * point + b}) for p, point in points]
    names = dict(
        zip([r"\mu", r"\Sigma", "m", "C"], moments(outcomes, "x") + moments(outcomes, "y"))
    )
    return names | {"A": A, "b": b, "x": x, "y": A * x + b, "outcomes": outcomes}


def pushed(draw):
    """The same map, with m and C taken from (N8), which keeps the symbolic inverse small."""
    A, S = matrix(draw, "A", draw.d, draw.d), draw.covariance("Sigma")
    b, mu, x = map(draw.vector, ["b", "mu", "x"])
    return {r"\mu": mu, r"\Sigma": S, "m": A * mu + b, "C": A * S * A.T, "x": x, "y": A * x + b}


def at_y(draw):
    """The density of y, by the change of variables. A normal density is read at the world's x."""
    v = mapped(draw)
    p = stats.multivariate_normal(floats(v[r"\mu"]), floats(v[r"\Sigma"])).pdf(floats(v["x"]))
    return v | {"x": v["y"], "p(y)": p / abs(v["A"].det())}


def diagonal(draw):
    x, mu, sigma = np.random.default_rng(draw.seed).uniform(0.5, 3, (3, draw.d))
    p = stats.multivariate_normal(mu, np.diag(sigma**2)).pdf(x)
    gamma = mahalanobis(x, mu, np.linalg.inv(np.diag(sigma**2)))
    return {"x_k": x, r"\mu_k": mu, r"\sigma_k": sigma, "p(x)": p, r"\gamma": gamma}


def half_length(v):
    """How far a coordinate axis runs before it is at the Mahalanobis distance of x."""
    return v(r"\gamma") / mahalanobis([1], [0], [[v(r"\sigma_k") ** -2]])


def groups(draw):
    """A class that is made in two stages: x_a, and then x_b from it and an independent v."""
    a, b = draw.d // 2, draw.d - draw.d // 2
    L, M, G = matrix(draw, "L", a, a), matrix(draw, "M", b, b), matrix(draw, "G", b, a)
    centre = draw.vector("centre")

    def sample(z):
        step, v = L * z[:a, :], M * z[a:, :]
        x = centre + step.col_join(G * step + v)
        return {"x": x, "x_a": x[:a, :], "x_b": x[a:, :], "v": v}

    outcomes = [(p, sample(z)) for p, z in standard(draw.d)]
    (mu, S), (mu_a, S_aa), (mu_b, S_bb) = (moments(outcomes, name) for name in ("x", "x_a", "x_b"))
    return sample(draw.vector("z")) | {
        "outcomes": outcomes,
        "G": G,
        r"\mu": mu,
        r"\mu_a": mu_a,
        r"\mu_b": mu_b,
        r"\Sigma": S,
        r"\Sigma_{aa}": S_aa,
        r"\Sigma_{ab}": S[:a, a:],
        r"\Sigma_{ba}": S[a:, :a],
        r"\Sigma_{bb}": S_bb,
    }


def densities(draw, at):
    """The conditional density is that of v, and the marginal is what remains of the joint."""
    v = groups(draw)
    joint = stats.multivariate_normal(floats(v[r"\mu"]), floats(v[r"\Sigma"])).pdf(floats(v["x"]))
    p = stats.multivariate_normal(cov=floats(moments(v["outcomes"], "v")[1])).pdf(floats(v["v"]))
    return v | {"x": v[at], "p(x_a)": joint / p, r"p(x_b\mid x_a)": p}


def any_slope(draw):
    values = groups(draw)
    outcomes = [(p, {name: v[name] for name in ("x_a", "x_b")}) for p, v in values["outcomes"]]
    return values | {"G": matrix(draw, "other G", *values["G"].shape), "outcomes": outcomes}


def whitened(draw):
    v = eigen(draw)
    x, mu, S = (floats(v[name]) for name in ("x", r"\mu", r"\Sigma"))
    return {"z_k": list(v["z"]), r"\gamma": mahalanobis(x, mu, np.linalg.inv(S))}


def radii(draw):
    """An entry that is ±√3 a third of the time, and else 0, has the normal's first five moments."""
    d = draw.d
    return {
        "outcomes": [
            (sp.Rational(comb(d, n) * 2 ** (d - n), 3**d), {r"\gamma": sp.sqrt(3 * n)})
            for n in range(d + 1)
        ]
    }


def radius(draw):
    d, gamma = draw.d, draw.keep("gamma", draw.random.uniform(1.2, 3))
    total, _ = integrate.quad(lambda u: u ** (d - 1) * np.exp(-(u**2) / 2), 0, 40)
    return {
        r"\gamma": gamma,
        "a": 1 / total,
        r"p(\gamma)": stats.chi.pdf(gamma, d),
        "t": gamma,
        "u": 0.7,
    }


def effects(draw):
    """n lopsided effects, each of which takes one of two values."""
    n, mu, sigma = draw.d, draw.positive("mu"), draw.positive("sigma")
    one = [(sp.Rational(1, 5), mu + 2 * sigma), (sp.Rational(4, 5), mu - sigma / 2)]
    outcomes = [
        (prod(p for p, _ in way), {"v_l": [v for _, v in way]}) for way in product(one, repeat=n)
    ]
    return {"n": n, r"\mu": mu, r"\sigma": sigma, "outcomes": outcomes}


def weighted(draw):
    """A cloud, and the value y, mean m and variance C of a weighted sum of its features."""
    rng, d = np.random.default_rng(draw.seed), draw.d
    X, w = rng.exponential(size=(20, d)) @ rng.normal(size=(d, d)), rng.normal(size=d)
    y = (X * w).sum(axis=1)
    return {
        "w": w,
        "x": X[0],
        r"\mu": X.mean(axis=0),
        r"\Sigma": np.cov(X.T),
        "y": y[0],
        "m": y.mean(),
        "C": y.var(ddof=1),
    }


MAPPED, GROUPS = World(mapped, d=(3, 2)), World(groups, d=(4, 3))
DIAGONAL, ANY_SLOPE = World(diagonal, "SciPy"), World(any_slope, d=(4, 3))
RADIUS, WEIGHTED = World(radius, "SciPy and quadrature"), World(weighted, "NumPy")

page.formulas(
    Identity("N8", MAPPED),
    Identity("N9", World(pushed, d=(3, 2))),
    Identity("N10", DIAGONAL),
    Definition("N11", GROUPS),
    Definition("N12", GROUPS),
    Identity("N13", GROUPS),
    Identity("N14", World(lambda draw: densities(draw, "x_a"), "SciPy", d=(4, 3))),
    Identity("N15", World(lambda draw: densities(draw, "x_b"), "SciPy", d=(4, 3))),
    Identity("N16", World(whitened, "SciPy", d=(3, 4, 2))),
    Identity("N17", World(radii)),
    Identity("N18", RADIUS),
    Identity("N19", RADIUS),
    Identity("N20", World(effects, d=(3, 2, 4))),
    Identity("N21", DIAGONAL),
)

page.says("are all linear maps {},", MAPPED)
page.says("The shift then cancels in the deviation {}.", MAPPED)
page.says("Inverting a product reverses its order, so {}.", MAPPED)
page.says("it has the exponent of {},", Is("p(y)", World(at_y, "SciPy", d=(3, 2))))
page.says("its covariance with $x_a$ is {}.", Holds(ANY_SLOPE, using="N12"))
page.says("the transpose of (N12) and average: {}.", Holds(ANY_SLOPE, using="N12"))
page.says("coordinate axes, with half-lengths {}.", Is(half_length, DIAGONAL))
page.says("shows that a weighted sum {} is normal,", Is("y", WEIGHTED))
page.says("normal, with the mean {} and the variance {}.", Is("m", WEIGHTED), Is("C", WEIGHTED))
page.says(
    "Prove that {} is the variance of the weighted sum {},", Is("C", WEIGHTED), Is("y", WEIGHTED)
)
page.says(
    "whose surface is proportional to {}.", Is(r"\frac{p(\gamma)}{a}\exp[\gamma^2/2]", RADIUS)
)
