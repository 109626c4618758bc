"""Chapter 10, Going further: the numbers, statements and figure."""

import numpy as np
from numpy.testing import assert_allclose
from scipy import linalg
from scipy.special import softmax
from scipy.stats import multivariate_normal, norm

from tests.checker.cases import fit
from tests.checker.figures import axes_names, curve
from tests.checker.page import on
from tests.claims.ch01.text import DRUG, SIGMA
from tests.claims.ch10.text import FIRST, TEST, TRAIN
from tests.claims.shared.estimates import batch

page = on("10-estimated-parameters")


@page.hunt(
    r"Two terms with $\Sigma$ remain: a wider class makes the trace smaller, but the determinant larger.",
    r"Call this matrix's eigenvalues $\lambda_k$; they are positive unless $C$ is singular.",
    "If $C$ is singular there is no maximum, since the samples do not vary in some direction, and narrowing the class there raises the likelihood without limit.",
    seeds=12,
)
def nothing_is_likelier(case):
    X, _ = case.classes().sample(case.d + 1 + case.seed, case.rng)
    mean, C = X.mean(axis=0), np.cov(X.T, bias=True)
    best = multivariate_normal(mean, C).logpdf(X).sum()
    for step in 1e-3, 0.1, 1:
        A = np.eye(case.d) + step * case.rng.normal(size=C.shape)
        rivals = [(mean + step * case.rng.normal(size=case.d), C), (mean, A @ C @ A.T)]
        assert all(multivariate_normal(*rival).logpdf(X).sum() < best for rival in rivals)
    Sigma = case.covariance()
    wider = Sigma + case.covariance()
    assert np.trace(linalg.solve(wider, C)) < np.trace(linalg.solve(Sigma, C))
    assert linalg.det(wider) > linalg.det(Sigma)
    assert linalg.eigvalsh(C, Sigma).min() > 0
    few = X[: case.d]
    flat = np.cov(few.T, bias=True)
    thinner = [multivariate_normal(few.mean(axis=0), flat + Sigma / 10**k) for k in range(1, 6)]
    assert all(np.diff([normal.logpdf(few).sum() for normal in thinner]) > 1)


@page.example("With many samples the choice of divisor hardly matters.")
def the_divisor():
    lines = [line.split() for line in page.cell("for divisor in").printed.splitlines()]
    assert [line[1] for line in lines] == [f"{len(FIRST) + k}:" for k in (1, 0, -1)]
    assert np.argmax([float(line[-1]) for line in lines]) == 1
    n = page.after("every_C = ")
    assert_allclose(n.every_C.mean(axis=0) / n.Sigma, 1 - 1 / n.sets.shape[1], atol=0.02)
    page.says("checks (T9) on sets of {} samples.", n.sets.shape[1])
    unbiased, likeliest = (fit(TRAIN.X, TRAIN.y, ddof=ddof) for ddof in (1, 0))
    assert np.argmin(likeliest.covariances[:, 0, 0] / unbiased.covariances[:, 0, 0]) == 0
    page.says(
        "With {} it does: `ddof=0` narrows class 1 of the worked example more than the others, and its posterior for sample 10 falls from {} to {}.",
        len(FIRST),
        *(classes.posteriors(TEST.X[9])[0, 0] for classes in (unbiased, likeliest)),
    )
    X, y = unbiased.sample(3000, np.random.default_rng(0))
    assert_allclose(*(fit(X, y, ddof=ddof).posteriors(X) for ddof in (1, 0)), atol=0.01)


def condition(X, Sigma, guess, doubt):
    """The mean's posterior, by conditioning on the samples' average. X may hold many sets."""
    gain = linalg.solve(doubt + Sigma / X.shape[-2], doubt).T
    return guess + (X.mean(axis=-2) - guess) @ gain.T, doubt - gain @ doubt


@page.hunt(
    r"As samples come in, the guess loses its weight and $\sigma_n^2$ shrinks toward zero.",
    "Uncertainty about the mean widens the class.",
    "A confident guess that is wrong can do harm, until the samples outweigh it.",
    seeds=8,
)
def samples_outweigh_the_guess(case):
    classes = case.classes()
    mu, Sigma, doubt = classes.means[0], classes.covariances[0], case.covariance()
    doubt = (Sigma + doubt / linalg.eigvalsh(doubt, Sigma).max()) / 4  # worth 2 to 4 samples
    guess, misses, widths = mu + 9 * np.linalg.cholesky(Sigma)[:, 0], [], []
    for n in 1, 30, 30_000:
        X = multivariate_normal(mu, Sigma).rvs(n, case.rng).reshape(n, -1)
        mean, left = condition(X, Sigma, guess, doubt)
        misses.append(classes.gamma2(mean)[0, 0])
        widths.append(left)
    assert misses[0] > 3 * case.d > 10 * misses[-1]  # one sample alone misses by d on average
    assert np.linalg.eigvalsh(-np.diff([doubt, *widths], axis=0)).min() > 0
    assert np.trace(widths[-1]) < np.trace(Sigma) / n


@page.hunt("By (R2) no other rule then errs less on average.", seeds=6)
def the_predictive_rule_is_best(case):
    """Each trial draws the classes' means from their priors, then samples, then one to decide."""
    classes, doubt, trials = case.classes(), case.covariance(), 4000
    means = classes.means + multivariate_normal(cov=doubt).rvs((trials, case.c), case.rng)
    X = batch(classes, trials, 3, case.rng) + (means - classes.means)[:, :, None]
    y = case.rng.choice(case.c, trials, p=classes.priors)
    new, scores = X[range(trials), y, -1], []
    for i, Sigma in enumerate(classes.covariances):
        seen = X[:, i, : 1 + i % 2]
        mean, left = condition(seen, Sigma, classes.means[i], doubt)
        rules = [(mean, Sigma + left), (mean, Sigma), (seen.mean(axis=1), Sigma)]
        scores.append([multivariate_normal(cov=S).logpdf(new - m) for m, S in rules])
    scores = np.transpose(scores, (1, 2, 0)) + np.log(classes.priors)
    predictive, *rivals = np.mean(scores.argmax(axis=2) != y, axis=1)
    assert predictive < rivals[1] and predictive < rivals[0] + 0.004
    assert_allclose(predictive, 1 - softmax(scores[0], axis=1).max(axis=1).mean(), atol=0.02)


GRID = np.linspace(-20, 45, 1301)


def by_quadrature(seen, variance, guess, doubt):
    """One feature: the mean's posterior, and the predictive density, each as a SciPy normal."""
    weights = norm.pdf(GRID, guess, np.sqrt(doubt))
    weights *= norm.pdf(np.c_[seen], GRID, np.sqrt(variance)).prod(axis=0)
    spread = norm.pdf(GRID[:, None], GRID, np.sqrt(variance)) @ weights
    return [
        norm(np.average(GRID, weights=w), np.sqrt(np.cov(GRID, aweights=w, bias=True)))
        for w in (weights, spread)
    ]


def beliefs():
    n = page.after("seen, variance = ")
    posterior, predictive = by_quadrature(n.seen, SIGMA**2, n.guess, n.doubt)
    return norm(n.guess, np.sqrt(n.doubt)), posterior, norm(n.seen.mean(), SIGMA), predictive


@page.example(
    "That change comes from the guess, which moved the mean, as the table's middle row shows."
)
def two_abnormal_batches():
    n, (prior, posterior, plug_in, predictive) = page.after("seen, variance = "), beliefs()
    page.says("whose classes have the standard deviation {}.", np.sqrt(n.variance))
    page.says("we know that their mean is {}.", DRUG.means[0])
    page.says("But we have seen only {} abnormal ones, at {} and {}.", len(n.seen), *n.seen)
    page.says("their mean to be {}, with a standard deviation of {}.", prior.mean(), prior.std())
    x, table = np.array([10, 14]), []
    for normal in plug_in, norm(posterior.mean(), SIGMA), predictive:
        products = DRUG.priors[:, None] * [DRUG.normals[0].pdf(x), normal.pdf(x)]
        table.append([normal.mean(), normal.var(), *products[1] / products.sum(axis=0)])
    assert_allclose([row[1:] for row in n.rows], table)
    tail, middle = np.transpose(table)[2:]
    page.says(
        "With the class priors {} and {}, a batch that measures {} is abnormal with probability {} by the plug-in rule, and {} by the predictive one.",
        *DRUG.priors,
        x[1],
        *middle[[0, 2]],
    )
    assert abs(middle[2] - middle[1]) < (middle[1] - middle[0]) / 10
    page.says(
        "The extra width matters in the tails: at {} it raises the probability from {} to {}.",
        x[0],
        *tail[1:],
    )


@page.figure(
    "10.4",
    "Above, the density of the abnormal class's mean, before and after two samples.",
    "Below, two densities for a new abnormal batch.",
    "In Figure 10.4 the posterior is narrower than the prior, and its centre lies between the guess and the samples' average.",
    "The predictive density is wider than the plug-in density.",
)
def before_and_after(figure, n):
    (top, bottom), normals = figure.axes, beliefs()
    names = [(top, "prior"), (top, "posterior"), (bottom, "plug-in"), (bottom, "predictive")]
    for (ax, name), normal in zip(names, normals):
        x, y = curve(ax, name)
        assert_allclose(y, normal.pdf(x), atol=1e-9)
    assert_allclose(curve(top, "samples"), [n.seen, [0, 0]])
    prior, posterior, plug_in, predictive = normals
    assert posterior.std() < prior.std() and plug_in.std() < predictive.std()
    assert prior.mean() < posterior.mean() < n.seen.mean()
    assert axes_names(top) == [r"the class's mean $\mu$", "density"]
    assert axes_names(bottom) == ["a new batch's level $x$", "density"]
