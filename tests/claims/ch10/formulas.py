"""Chapter 10: the formulas, displayed and inline."""

import itertools
from functools import partial

import numpy as np
import sympy as sp
from scipy import linalg
from scipy.stats import multivariate_normal

from tests.checker.inline import Holds, Is, When
from tests.checker.kinds import Definition, Identity
from tests.checker.meaning import floats
from tests.checker.page import on
from tests.checker.worlds import Matrix, World
from tests.claims.shared import sources as s


def array(value, *shape):
    return floats(value).reshape(shape)


def one_class(draw):
    """Samples, with a mean and a covariance on trial that have nothing to do with them."""
    d, n = draw.d, draw.d + 3 + draw.seed % 3
    rows = [draw.vector(f"x{row}") for row in range(n)]
    mu, Sigma = draw.vector("mu"), draw.covariance("Sigma")
    X, trial = array(rows, n, d), multivariate_normal(array(mu, d), array(Sigma, d, d))
    best_mean, best_covariance = multivariate_normal.fit(X)
    C, spreads = np.cov(X.T, bias=True).reshape(d, d), array(Sigma, d, d)

    def likelihood(mean, covariance):
        if getattr(mean, "shape", (1, 1)) != (d, 1) or np.size(covariance) != d * d:
            return sp.oo
        return multivariate_normal(array(mean, d), array(covariance, d, d)).logpdf(X).sum()

    return {
        "n": n,
        "x_l": rows,
        r"\bar x": sum(rows[1:], rows[0]) / n,
        r"\mu": mu,
        r"\Sigma": Sigma,
        r"\ell(": likelihood,
        "C": C,
        "S_i": [np.cov(X.T) if i == draw.indices["i"] else Sigma for i in (1, 2, 3)],
        "c": 3,
        "A": np.linalg.inv(np.linalg.cholesky(trial.cov)),
        r"\lambda_k": linalg.eigvalsh(C, spreads),
        r"\hat\mu": best_mean,
        r"\hat\Sigma": best_covariance,
    }


def scatter(rows, weights):
    """A weighted mean, and a covariance as the mean square less the squared mean."""
    X = Matrix.hstack(*rows)
    mean = X * Matrix(weights)
    return mean, X * Matrix.diag(*weights) * X.T - mean * mean.T


def exact_samples(draw):
    n = 4 + (draw.seed or 0)
    rows = [draw.vector(f"x{row}_") for row in range(n)]
    mean, C = scatter(rows, [sp.Rational(1, n)] * n)
    return {"n": n, "x_l": rows, r"\bar x": mean, "C": C, r"\mu": draw.vector("mu")}


def training_sets(draw):
    """Every training set of a class that is far from normal: it has just three points."""
    n, chances = 3 + (draw.seed or 0) % 2, [sp.Rational(k, 7) for k in (1, 2, 4)]
    points, outcomes = [draw.vector(f"point{k}_") for k in range(3)], []
    for rows in itertools.combinations_with_replacement(range(3), n):
        mean, C = scatter([points[k] for k in rows], [sp.Rational(1, n)] * n)
        own = [C * n / (n - 1) * int(i == draw.indices["i"]) for i in (1, 2, 3)]
        chance = len(set(itertools.permutations(rows))) * sp.prod(chances[k] for k in rows)
        outcomes.append((chance, {r"\bar x": mean, "C": C, "S_i": own}))
    mu, Sigma = scatter(points, chances)
    return {"n": n, "c": 3, "outcomes": outcomes, r"\mu": mu, r"\Sigma": Sigma}


def belief(draw, vague=False):
    """The mean and the samples are jointly normal. All else follows by conditioning on X."""
    values, d = one_class(draw), draw.d
    guess, doubt, x = draw.vector("mu0"), draw.covariance("Sigma0") * 3 / 7, draw.vector("x")
    Sigma = values[r"\Sigma"]
    mean, left = guess, doubt * (10**12 if vague else 1)
    for row in values["x_l"]:  # exactly, one sample at a time, as Kalman's filter does
        gain = left * (left + Sigma).inv()
        mean, left = mean + gain * (row - mean), left - gain * left

    def joint(rows):
        m = len(rows)
        covariance = np.kron(np.ones((m, m)), floats(doubt)) + np.kron(np.eye(m), floats(Sigma))
        return multivariate_normal(np.tile(floats(guess), m), covariance).pdf(floats(rows).ravel())

    posterior = multivariate_normal(floats(mean), floats(left))
    return values | {
        "x": x,
        r"\mu_0": guess,
        r"\Sigma_0": doubt,
        r"\mu_n": mean,
        r"\Sigma_n": left,
        r"\sigma": sp.sqrt(Sigma[0]),
        r"\sigma_0": sp.sqrt(doubt[0]),
        r"\sigma_n": sp.sqrt(left[0]),
        r"p(\mu)": multivariate_normal(floats(guess), floats(doubt)).pdf(floats(values[r"\mu"])),
        r"p(\mu\mid X)": posterior.pdf(floats(values[r"\mu"])),
        "b": posterior.logpdf(np.zeros(d)),
        "p(X)": joint(values["x_l"]),
        r"p(x\mid X)": joint([*values["x_l"], x]) / joint(values["x_l"]),
    }


def on_trial(draw):
    """In every other example, the parameters on trial are the likeliest."""
    values = one_class(draw)
    if draw.seed % 2:
        C = values["C"]
        best = {r"\mu": values[r"\bar x"], r"\Sigma": C, "A": np.linalg.inv(np.linalg.cholesky(C))}
        return values | best | {r"\lambda_k": linalg.eigvalsh(C, C)}
    return values


ONE_CLASS = World(one_class, "SciPy", d=(3, 4, 2))
TRAINING_SETS = World(training_sets, d=(2,))
BELIEF = World(belief, "SciPy", d=(3, 2))
BELIEF_1D = World(belief, "SciPy", d=(1,))
VAGUE = World(lambda draw: belief(draw, vague=True), "SciPy", d=(2,))
ON_TRIAL = World(on_trial, "SciPy", d=(3,))
DEVIATION = World(lambda draw: s.samples(draw) | {"v": draw.vector("v")}, "NumPy")


class ForSomeCounts(Identity):
    """Symbols would still stand for one number of samples, and so would prove too little."""

    provable = False


page = on("10-estimated-parameters")
page.formulas(
    Identity("T1", s.SAMPLES, stand_in=partial(s.four_samples, entries=False)),
    Definition("T2", s.SHRUNK),
    Definition("T3", ONE_CLASS),
    ForSomeCounts("T4", World(exact_samples)),
    Identity("T5", ONE_CLASS),
    Identity("T6", ONE_CLASS),
    Identity("T7", ONE_CLASS),
    ForSomeCounts("T8", TRAINING_SETS),
    ForSomeCounts("T9", TRAINING_SETS),
    Identity("T10", BELIEF),
    Identity("T11", BELIEF),
    Identity("T12", BELIEF),
    Identity("T13", BELIEF_1D),
    Identity("T14", BELIEF),
)

SCATTER = r"\sum_{l=1}^{N_i}(x_l-\bar x_i)(x_l-\bar x_i)^T"
page.says("from its class's mean, {}.", DEVIATION)
page.says(
    "the class's matrices {} add up to {}.",
    Is(lambda v: np.outer(v("v"), v("v")), DEVIATION),
    Is(SCATTER, DEVIATION),
)

# Maximum likelihood.


def a_sample(draw):
    draw.indices["l"] = 3
    return one_class(draw)


def likeliest(v):
    return np.isclose(v(r"\ell(\mu,\Sigma)"), v(r"\ell(\hat\mu,\hat\Sigma)"))


SAMPLE = World(a_sample, "SciPy", d=(2,))
LIKELIEST = When(likeliest, ON_TRIAL, examples=4)
EIGENVALUE = World(
    lambda draw: {r"\lambda_k": [2, 5, [1, sp.S(3) / 7, sp.S(9) / 4, 7][draw.seed % 4]]}
)


def term(eigenvalue):
    return eigenvalue - np.log(eigenvalue)


def slope(v):
    return term(v(r"\lambda_k") + 1e-20j).imag * 1e20


page.says(r"split each deviation at the samples' average $\bar x$, as {},", Is(r"x_l-\mu", SAMPLE))
page.says("The mixed products vanish in the sum, because {}.", ONE_CLASS)
page.says(
    "by a matrix $A$ with {}, and turns $C$ into {}.",
    ONE_CLASS,
    Is(lambda v: np.cov(v("A") @ samples(v).T, bias=True), ONE_CLASS),
)
page.says("keeps its trace, so {}.", ONE_CLASS)
page.says("Determinants multiply, so {}. In logarithms, that is {}.", ONE_CLASS, ONE_CLASS)
page.says(
    "The slope of {} is {}, so that term falls until {},",
    Is(lambda v: term(v(r"\lambda_k")), EIGENVALUE),
    Is(slope, EIGENVALUE),
    When(lambda v: abs(slope(v)) < 1e-9, EIGENVALUE, examples=4),
)


@page.example()
def for_any_covariance_on_trial():
    page.says(
        r"That term is a squared distance, so it is least at {}, whatever $\Sigma$ is.", LIKELIEST
    )
    page.says("All the eigenvalues are one exactly when {}, which means {}.", LIKELIEST, LIKELIEST)


page.says(
    "The error {} is the average of the $n$ samples'",
    Is(r"\frac1n\sum_{l=1}^n(x_l-\mu)", ONE_CLASS),
)
page.says("undoes just this factor, so {}.", TRAINING_SETS)


def samples(v):
    return np.array([v(f"x_{row + 1}") for row in range(int(v("n")))])


# The Bayesian estimate.


def fall(v, mean, covariance):
    """How far a normal's logarithm at mu lies below its peak."""
    normal = multivariate_normal(v(mean), v(covariance))
    return normal.logpdf(v(r"\mu")) - normal.logpdf(normal.mean)


page.says(
    "the log-likelihood contributes {}. The prior contributes {}.",
    Is(r"\ell(\mu,\Sigma)-\ell(\bar x,\Sigma)", BELIEF),
    Is(lambda v: fall(v, r"\mu_0", r"\Sigma_0"), BELIEF),
)
page.says("it is {} plus a constant.", Is(r"\ln p(\mu\mid X)-b", BELIEF))
page.says(
    "in which the guess counts as {} samples.", Is(r"n(\bar x-\mu_n)/(\mu_n-\mu_0)", BELIEF_1D)
)
page.says("Write {}. The first part", Holds(BELIEF))
page.says(
    r"Then the mean of (T14) becomes $\bar x$, and its covariance {}.",
    Is(r"\Sigma+\Sigma_n", VAGUE),
)


# Problem 10.1, and the answers.


def left_out(draw):
    values = one_class(draw)
    x, *rest = values["x_l"]
    return values | {"x": x, "m": Matrix(np.mean(array(rest, -1, draw.d), axis=0))}


LEFT_OUT = World(left_out, "NumPy", d=(2, 3))
page.says(
    "from the estimated mean of that class by {}.",
    Is(r"\lVert x-m\rVert/\lVert x-\bar x\rVert", LEFT_OUT),
)

answers = on("answers/10-estimated-parameters")
answers.says("The class's samples add up to {}.", Is(r"\sum_{l=1}^n x_l", LEFT_OUT))
answers.says("their mean is {}. Hence {}.", LEFT_OUT, LEFT_OUT)
answers.says(r"by $\Sigma_n^{-1}$, to get {}.", BELIEF)
answers.says(
    "and adds {} to the inverse covariance times the mean.",
    Is(lambda v: np.linalg.solve(v(r"\Sigma"), v("x_l")), SAMPLE),
)
