"""Chapter 6, going further: its numbers, statements and figures."""

import itertools

import numpy as np
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit, log_expit
from scipy.stats import bernoulli, kurtosis

import bayes
from tests import drawn
from tests.checker.cases import Classes, fit
from tests.checker.figures import axes_names, curve, lettered, tagged, where
from tests.claims.ch06.text import LEAVES, angle, page, plane

TWO_KINDS = Classes(LEAVES.means[:2], LEAVES.covariances[0], LEAVES.priors[:2])


def logistic_regression(X, y, weights=1):
    """w and then w0, by Newton's method. X and y may be stacks of data sets."""
    X = np.concatenate([X, np.ones((*y.shape, 1))], axis=-1)
    w = np.zeros((*y.shape[:-1], X.shape[-1], 1))
    for _ in range(10):
        q = expit(X @ w)
        w += np.linalg.solve(
            X.mT @ (weights * q * (1 - q) * X), X.mT @ (weights * (y[..., None] - q))
        )
    return w[..., 0]


@page.figure(
    "6.4",
    "The posterior (S6).",
    "Each dot is the share of class 1 among the simulated leaves that have about those log odds.",
)
def the_logistic_function(figure, n):
    (ax,), (w, x0) = figure.axes, plane(TWO_KINDS)
    a, height = curve(ax, "logistic function")
    assert_allclose(height, TWO_KINDS.posteriors(x0 + np.outer(a, w) / (w @ w))[:, 0])
    odds, y = TWO_KINDS.lead(n.X_many[n.y_many < 3]), n.y_many[n.y_many < 3]
    places, shares = curve(ax, "share of class 1")
    assert_allclose(shares, [np.mean(y[abs(odds - place) < 0.25] == 1) for place in places])
    assert_allclose(shares, expit(places), atol=0.04)
    assert axes_names(ax) == ["log odds $w^Tx+w_0$", "posterior of class 1"]


@page.example(
    "Both methods estimate the same $w$, and with these leaves logistic regression happens to come nearer."
)
def the_climb():
    n = page.after("miss = ")
    assert_allclose(n.w, logistic_regression(n.X[n.y < 3], n.y[n.y < 3] == 1)[:2], atol=1e-3)
    found = np.array([row[1:] for row in n.rows])
    assert_allclose(found[:2], [plane(TWO_KINDS)[0], plane(fit(n.X, n.y, "shared"))[0]])
    assert np.linalg.norm(found[2] - found[0]) < np.linalg.norm(found[1] - found[0])
    first = page.after("X, y = leaves").y[n.y < 3] == 1
    page.says(
        "Let $y_l$ be {} if the training sample $x_l$ is of class 1 and {} otherwise,",
        n.labels[first].mean(),
        n.labels[~first].mean(),
    )
    page.says("the probability $q_l$ if the label is {},", n.labels[first].mean())
    x, step = n.two[0], 1e-3
    page.says(
        "the gradient of $a$, which is $x_l$ in $w$, and {} in $w_0$:",
        ((x @ n.w + n.w0 + step) - (x @ n.w + n.w0)) / step,
    )


@page.hunt(
    "But when the classes are normal with one covariance, as these are, case 2 uses that knowledge, and on average its estimate is the better one.",
    seeds=8,
)
def case_2_is_more_efficient(case):
    Sigma, delta = case.covariance(), case.rng.normal(size=case.d)
    delta *= case.rng.uniform(0.5, 3) / np.sqrt(delta @ np.linalg.solve(Sigma, delta))
    classes = Classes([delta + 1, np.ones(case.d)], Sigma, [case.rng.uniform(1.5, 3), 1])
    X, y = classes.sample(60 * 200, case.rng)
    X, first = X.reshape(60, 200, -1), y.reshape(60, 200) == 0
    shared = []
    for Z, chosen in zip(X, first):
        means = Z[chosen].mean(axis=0), Z[~chosen].mean(axis=0)
        S = np.cov((Z - np.where(chosen[:, None], *means)).T, ddof=2)
        shared.append(np.linalg.solve(S, means[0] - means[1]))
    estimates = np.array([shared, logistic_regression(X, first)[:, :-1]])
    ours, theirs = np.linalg.norm(estimates - plane(classes)[0], axis=2).mean(axis=1)
    assert ours < theirs


@page.hunt(
    r"However, if a plane separates the training classes perfectly, then scaling up that plane's $w$ and $w_0$ always raises $\ell$, so there is no maximum."
)
def separated_classes(case):
    X, w = case.points(30), case.rng.normal(size=case.d)
    a = X @ w - np.median(X @ w)
    y = a > 0
    ell = [
        np.sum(y * log_expit(s * a) + ~y * log_expit(-s * a)) for s in np.geomspace(0.01, 20, 12)
    ]
    assert all(np.diff(ell) > 0)


def all_answers(d):
    return np.array(list(itertools.product([0, 1], repeat=d)))


def products(X, theta, priors):
    """Likelihood times prior for independent binary features, a column for each class."""
    return bernoulli.pmf(np.array(X)[:, None], theta).prod(axis=2) * priors


@page.hunt(
    "Logistic regression assumes less, and so it also suits other classes with linear log odds, such as those of the next section.",
    "This favours the class in which a yes is likelier.",
    "If that share is zero, a single yes rules the class out, whatever the other features say.",
)
def binary_features(case):
    theta, priors, X = (
        case.rng.uniform(0.2, 0.8, (case.c, case.d)),
        case.priors(),
        all_answers(case.d),
    )
    joint = products(X, theta, priors)[:, :2]
    y = np.repeat([1, 0], len(X))
    *w, w0 = logistic_regression(np.vstack([X, X]), y, joint.T.reshape(-1, 1))
    assert_allclose(expit(X @ w + w0), joint[:, 0] / joint.sum(axis=1), rtol=1e-5)
    assert_array_equal(np.sign(w), np.sign(theta[0] - theta[1]))
    theta[0, 0] = 0
    assert_array_equal(products(X, theta, priors)[:, 0] == 0, X[:, 0] == 1)


@page.example("Damp is equally likely in both classes, so it has no effect.")
def stained_cracked_or_damp():
    n, priors = page.after("theta = "), [0.8, 0.2]

    def abnormal(X, theta=n.theta):
        joint = products(X, theta, priors)
        return joint[:, 1] / joint.sum(axis=1)

    X = all_answers(3)
    assert_allclose(n.rows, np.column_stack([X, abnormal(X)]))
    no, yes = sorted([0, 1], key=bernoulli(0.9).pmf)
    page.says("Let each $x_k$ be {} for yes or {} for no.", yes, no)
    shares = np.linspace(0, 1, 11)
    page.says(
        "which we take to be neither {} nor {}.",
        *shares[np.isinf(bernoulli(shares).logpmf([[0], [1]])).any(axis=0)],
    )
    page.says(
        "with probabilities {}, {} and {}, and an abnormal one with {}, {} and {}. Their priors are {} and {}.",
        *n.theta.ravel(),
        *priors,
    )
    assert_array_equal(abnormal(X) > 0.5, X[:, 0] & X[:, 1])
    page.says(
        "Only a stained and cracked batch is decided abnormal, with posterior {}.",
        abnormal(X).max(),
    )
    assert n.theta[0, 2] == n.theta[1, 2]
    assert_allclose(abnormal(X)[::2], abnormal(X)[1::2])
    columns = [0, 0, 1, 2]
    page.says(
        "Record the stain {}, and the posterior of a batch that is only stained goes from {} to {},",
        columns.count(0),
        abnormal([[1, 0, 0]]),
        abnormal([[1, 1, 0, 0]], n.theta[:, columns]),
    )


@page.hunt(
    'For normal features, naive Bayes is `covariance="diagonal"`.',
    "There each class has its own variances, so the boundaries are in general curved.",
    seeds=8,
)
def normal_naive_bayes(case):
    X, y = case.classes(equal_priors=True).sample(200, case.rng)
    model = bayes.fit(X, y, covariance="diagonal")
    for label, density in enumerate(model.densities):
        assert_allclose(density.covariance, np.diag(X[y == label].var(axis=0, ddof=1)))
    assert abs(model.boundary(0, 1).W).max() > 1e-3


def criterion(u, one, other):
    """J, measured on the projected samples of two classes of one size."""
    a, b = one @ u, other @ u
    return (a.mean() - b.mean()) ** 2 / ((a.var(ddof=1) + b.var(ddof=1)) / 2)


def fisher(one, other):
    """Least squares on the labels, which gives Fisher's direction by another road."""
    X = np.vstack([one, other])
    return np.linalg.lstsq(X - X.mean(axis=0), np.repeat([1, -1], len(one)))[0]


@page.hunt(
    "The length of $u$ cancels, and only its direction matters.",
    r"If the classes' covariances differ, let $\Sigma$ be their average, weighted by the priors: the denominator is then the average variance within a class.",
    "A projection is never longer than its vector, and is as long exactly when the line is parallel to the vector.",
)
def skewed_classes(case):
    groups = [case.rng.exponential(size=(40, case.d)) @ case.covariance() for _ in range(2)]
    priors, delta = case.priors(2), groups[0].mean(axis=0) - groups[1].mean(axis=0)
    Sigma = sum(P * np.cov(X.T) for P, X in zip(priors, groups))
    w = np.linalg.solve(Sigma, delta)
    U = np.column_stack([w, -3 * w, *case.points(50)])
    within = priors @ [(X @ U).var(axis=0, ddof=1) for X in groups]
    assert_allclose(within, (U * (Sigma @ U)).sum(axis=0))
    J = (delta @ U) ** 2 / within
    assert_allclose(J[1], J[0])
    assert all(J[2:] < J[0])
    shadows = np.linalg.norm(U * (w @ U) / (U * U).sum(axis=0), axis=0)
    assert_allclose(shadows[:2], np.linalg.norm(w))
    assert all(shadows[2:] < np.linalg.norm(w))


@page.example(
    "So the direction is useful without normality, but need not give the least error.",
    "Another direction may separate the classes better, and $J$ says nothing about where to put the threshold.",
)
def fisher_is_not_always_best():
    """Two squares that a level line separates, and no line across Fisher's direction does."""
    one = np.array(list(itertools.product(np.linspace(0, 1, 11), repeat=2)))
    other = one - [0.5, 1.05]
    assert one[:, 1].min() > other[:, 1].max()
    w = fisher(one, other)
    assert (one @ w).min() < (other @ w).max()
    assert criterion(w, one, other) > criterion(np.array([0, 1]), one, other)


@page.example("each is spread evenly over a parallelogram.")
def the_parallelograms():
    n = page.after("square = ")
    for X, mean in zip([n.one, n.other], TWO_KINDS.means):
        z = np.linalg.solve(np.linalg.cholesky(TWO_KINDS.covariances[0]), (X - mean).T)
        assert abs(z).max() < np.sqrt(3)
        assert_allclose(kurtosis(z, axis=1), -1.2, atol=0.2)  # a uniform distribution's
    J = [criterion(u, n.one, n.other) for u in (fisher(n.one, n.other), n.delta)]
    page.says(r"where $J$ is {}, than along $\Delta$, where it is {}.", *J)
    assert page.cell("square = ").printed.split()[4::5] == [f"{j:.1f}" for j in J[::-1]]


@page.figure(
    "6.5",
    r"Two classes that are not normal, and their projections on $\Delta$ and on Fisher's direction $w$.",
    r"In Figure 6.5 the classes overlap much less along $w$, where $J$ is {}, than along $\Delta$, where it is {}.",
)
def projections(figure, n):
    (scatter, *panels), groups, overlaps = figure.axes, [n.one, n.other], []
    middle = np.vstack(groups).mean(axis=0)
    for i, X in enumerate(groups):
        assert_allclose(curve(scatter, f"class {i + 1}").T, X)
    directions = {"Δ": n.one.mean(axis=0) - n.other.mean(axis=0), "w": fisher(*groups)}
    for ax, (name, u) in zip(panels, directions.items(), strict=True):
        assert angle(tagged(scatter, name)[0] - middle, u) < 1e-3
        assert angle(lettered(scatter, f"${name}$") - middle, u) < 1e-3
        assert axes_names(ax) == [f"position along ${name}$", "samples"]
        for line, X, (colour, _) in zip(ax.lines, groups, drawn.STYLES[:2], strict=True):
            places, counts = where(line).T
            along = (X - middle) @ u / np.linalg.norm(u)
            nearest = abs(along[:, None] - places).argmin(axis=1)
            assert_array_equal(counts, np.bincount(nearest, minlength=len(places)))
            assert to_hex(line.get_color()) == colour
        overlaps.append(np.minimum(*(line.get_ydata() for line in ax.lines)).sum())
    assert overlaps[1] < overlaps[0] / 3
    assert axes_names(scatter) == ["$x_1$", "$x_2$"] and scatter.get_aspect() == 1
