"""Chapter 9, up to its summary: the numbers, statements and figures."""

import numpy as np
from matplotlib.path import Path
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import brentq
from scipy.stats import chi2, norm

import bayes
from tests.checker.cases import Classes, fit
from tests.checker.figures import axes_names, curve, lettered, tagged, where
from tests.checker.inline import Holds
from tests.checker.page import on
from tests.claims.ch01.text import BAYES, DRUG, MEANS, SIGMA, kinds, total
from tests.claims.ch02.text_further import estimated_distances, remote
from tests.claims.ch08.text import distance, draw
from tests.drawn import artists

page = on("09-costs")
LOSS, LIMIT = np.array([[0, 6], [1, 0]]), 0.01


def risks(x, loss=LOSS, classes=DRUG):
    return classes.posteriors(x) @ np.transpose(loss)


def cheapest(loss=LOSS, classes=DRUG):
    return brentq(lambda x: np.diff(risks(x, loss, classes)).item(), -5, 30)


def mistakes(case, c):
    """Losses for which a mistake costs more than the right decision."""
    return case.rng.uniform(0, 1, (c, c)) + np.exp(case.rng.uniform(0, 3, (c, c))) * (1 - np.eye(c))


def table(case, c):
    """The probabilities of six measurements and c classes, and every rule for them."""
    return case.rng.dirichlet(np.ones(6 * c)).reshape(6, c), np.indices([c] * 6).reshape(6, -1).T


CAUTIOUS, STRICT = cheapest(), norm.ppf(LIMIT, MEANS[1], SIGMA)


@page.example()
def the_losses():
    n = page.after("L = np.array")
    assert_array_equal(n.L, LOSS)
    assert_array_equal([list(row.values()) for row in n.loss.values()], LOSS)
    page.says("The minimum-error rule of chapter 1 let {} of the abnormal", kinds(BAYES)[1])
    page.says("cost as much as {} good ones", LOSS[0, 1] / LOSS[1, 0])
    values = {"L_{ij}": n.L.tolist()}
    page.says(r"pass, deciding $\omega_1$ | {} | {}", values, values)
    page.says(r"discard, deciding $\omega_2$ | {} | {}", values, values)
    x = brentq(lambda x: risks(x)[0, 0] - n.risks[0], 0, 30)
    page.says("Let us decide the batch at {} again, with the losses of our table.", {"x": x})
    assert DRUG.decide(x) == 0 and n.risks.argmin() == 1
    page.says("The batch is probably normal, and we discard it all the same.")
    page.says("Figure 9.1 shows that the threshold has fallen from {} to {}.", BAYES, CAUTIOUS)
    page.says(
        "Now only {} of the abnormal batches pass, at the price of discarding {} of the normal ones.",
        *kinds(CAUTIOUS)[::-1],
    )
    zero_one = 1 - np.eye(2)
    assert_allclose(cheapest(zero_one), BAYES)
    page.says("Suppose that a right decision costs {} and every mistake costs {}.", *zero_one[0])


@page.hunt(
    "The overall loss is the risk averaged over $x$, and we choose freely at each $x$, so we can do no better than to take the smallest risk every time:",
    "With unequal costs, weight the posteriors by the losses and take the smallest risk.",
)
def no_rule_loses_less(case):
    (joint, rules), loss = table(case, case.c), mistakes(case, case.c)
    overall = np.sum(loss[rules] * joint, axis=(1, 2))
    posteriors = joint / joint.sum(axis=1, keepdims=True)
    assert_array_equal(rules[overall.argmin()], np.argmin(posteriors @ loss.T, axis=1))


@page.hunt()
def costs_act_as_priors(case):
    pair, X, factor = case.classes(c=2), case.points(), LOSS[0, 1]
    decided = risks(X, LOSS, pair).argmin(axis=1)
    assert_array_equal(decided, pair.with_priors(pair.priors * [1, factor]).decide(X))
    page.says(
        "If right decisions are free, making a class {} times as costly to miss is the same as multiplying its prior odds by {}.",
        factor,
        factor,
    )


@page.figure("9.1", "The risks of the two decisions.", "The rule follows the lower curve.")
def the_risks(figure, n):
    (ax,) = figure.axes
    for i, words in enumerate(["decide normal", "decide abnormal"]):
        x, y = curve(ax, words)
        assert_allclose(y, risks(x)[:, i])
    assert_array_equal(n.drug.decide(x, loss=n.loss), n.drug.labels[risks(x).argmin(axis=1)])
    assert_allclose(curve(ax, "minimum risk")[0], CAUTIOUS)
    assert_allclose(curve(ax, "minimum error")[0], BAYES)
    assert axes_names(ax) == ["impurity level $x$", "risk"]


@page.example("Below, the slip passes a batch that is almost surely abnormal.")
def the_trap():
    lines = page.cell("on discriminants").printed.splitlines()
    assert DRUG.posteriors(17)[0, 1] > 0.98 and lines[0].endswith(
        f"{DRUG.posteriors(17)[0, 1]:.3f}"
    )
    assert (risks(17).argmin(), np.argmin(DRUG.scores(17) @ LOSS.T)) == (1, 0)
    assert [line.split()[-1] for line in lines[1:]] == ["abnormal", "normal"]


@page.hunt(
    "The right side is the certainty that we require, and is the second argument of `model.rejects`.",
    "Raising it can only add to the rejections and take from the errors.",
    seeds=12,
)
def more_certainty(case):
    classes = case.classes()
    (X, y), levels = classes.sample(300, case.rng), np.sort(case.rng.uniform(0.3, 1, 5))
    rejected = np.array([classes.model.rejects(X, level) for level in levels])
    assert_array_equal(rejected, classes.posteriors(X).max(axis=1) < levels[:, None])
    wrong = ~rejected & (classes.decide(X) != y)
    assert np.all(rejected[1:] >= rejected[:-1]) and np.all(wrong[1:] <= wrong[:-1])


def band(certainty):
    return [brentq(lambda x, i=i: DRUG.posteriors(x)[0, i] - certainty, 0, 30) for i in (0, 1)]


def rejected_and_wrong(certainty):
    low, high = (kinds(end) for end in band(certainty))
    return abs(high - low) @ DRUG.priors, [high[0], low[1]] @ DRUG.priors


@page.example("The first rejections pay best, since nearly {} of them would have been errors.")
def the_trade():
    certainty = 0.9
    rejected, wrong = np.transpose(
        [rejected_and_wrong(v) for v in (0.5, 0.51, 0.7, certainty, 0.99)]
    )
    saved = -np.diff(wrong) / np.diff(rejected)
    assert all(np.diff(saved) < 0) and saved[0] < 0.5
    page.says("since nearly {} of them", saved[0])
    page.says(
        "Requiring a certainty of {} rejects {} of the batches and cuts the errors from {} to {}.",
        certainty,
        rejected[3],
        total(BAYES),
        wrong[3],
    )


@page.figure(
    "9.2",
    "For the drug the rejected values form a band around the Bayes threshold, and Figure 9.2 shows the trade.",
    "The error-reject curve of the drug example.",
    "Both shares are of all batches.",
)
def error_against_reject(figure, _):
    (ax,), levels = figure.axes, [0.5, 0.7, 0.9, 0.99]
    line, *dots = map(where, ax.lines)
    expected = np.array(list(map(rejected_and_wrong, levels)))
    assert_allclose(np.vstack(dots), expected, atol=1e-9)
    assert_allclose([lettered(ax, f"certainty {level}") for level in levels], expected, atol=1e-9)
    assert_allclose(np.interp(expected[:, 0], *line.T), expected[:, 1], atol=1e-5)
    assert band(0.9)[0] < BAYES < band(0.9)[1]
    assert axes_names(ax) == ["share rejected", "share decided wrongly"]


@page.example()
def the_limit():
    n = page.after("strict = ")
    page.says('"at most {} of abnormal batches may pass".', kinds(n.threshold)[1])


@page.hunt(
    "So any other rule whose $P_2(e)$ is no larger must have a $P_1(e)$ that is no smaller, and the other way round."
)
def no_rule_is_better_in_both(case):
    joint, rules = table(case, 2)
    one, two = (joint / joint.sum(axis=0)).T
    first, second = rules @ one, (1 - rules) @ two
    ours = np.all(rules == (one / two <= np.exp(case.rng.normal())), axis=1)
    assert all(first[second <= second[ours]] >= first[ours])
    assert all(second[first <= first[ours]] >= second[ours])


@page.hunt(
    "Minimum error, minimum risk and Neyman–Pearson all compare the same ratio with a bar.",
    "For two classes, minimum error, minimum risk and Neyman–Pearson differ only in the bar for the likelihood ratio.",
    "The ROC curve shows them all.",
    seeds=4,
)
def one_ratio_for_all(case):
    pair = case.classes(c=2, d=1 + 2 * (case.seed == 0))
    X, model = pair.sample(400, case.rng)[0], pair.model
    X = X[np.argsort(pair.lead(X))]
    strict = bayes.neyman_pearson(model, 2, 0.2)
    for decided in (model.decide(X), model.decide(X, loss=mistakes(case, 2)), strict.decide(X)):
        assert all(np.diff(decided) <= 0)


@page.hunt(
    "Priors and losses choose the point.",
    "Only a better measurement, with a larger $D$, gives a better curve.",
    seeds=6,
)
def one_curve(case):
    pair = case.classes(2, c=2)
    pair = Classes(
        pair.means / distance(pair) * case.rng.uniform(1, 3), pair.covariances, pair.priors
    )
    further = Classes(pair.means * 1.2, pair.covariances, case.priors(2))
    rules = pair, pair.with_priors(case.priors(2)), further
    first, second = np.transpose([bayes.error_rate(rule.model).by_class for rule in rules])
    caught = norm.cdf(distance(pair) + norm.ppf(first))
    assert_allclose(1 - second[:2], caught[:2])
    assert first[0] != first[1] and 1 - second[2] > caught[2]


@page.figure(
    "9.3",
    "ROC curves.",
    "The ROC curve (receiver operating characteristic) plots the share of abnormal batches caught against the share of normal ones discarded.",
)
def roc(figure, _):
    (ax,), D = figure.axes, distance(DRUG)
    for apart in (D, 1, 0):
        alarms, caught = curve(ax, f"$D={apart:g}$")
        assert_allclose(caught, norm.sf(norm.isf(alarms), apart))
    rules = {"minimum error": BAYES, "minimum risk": CAUTIOUS, "Neyman–Pearson": STRICT}
    for words, t in rules.items():
        assert_allclose(curve(ax, words).ravel(), norm.sf(t, MEANS, SIGMA))
    assert axes_names(ax) == ["normal discarded, $P_1(e)$", "abnormal caught, $1-P_2(e)$"]


@page.example(
    "Raise the loss $L_{12}$ of passing an abnormal batch, and watch the rule climb the curve."
)
def along_the_curve():
    (ax,) = page.drawings["9.3"].figures[0].axes
    page.says(
        "In Figure 9.3 our {} rules are {} points on one curve.", *[len(tagged(ax, "rule"))] * 2
    )
    guessing = brentq(lambda D: norm.sf(1, D) - norm.sf(1), -1, 1)
    page.says(
        "The drug example has {}, and {} is guessing.",
        {"D": distance(DRUG)},
        Holds({"D": round(guessing, 9)}),
    )
    thresholds = [cheapest([[0, cost], [1, 0]]) for cost in (0.5, 2, 6, 20)]
    assert np.all(np.diff(norm.sf(thresholds, MEANS[:, None], SIGMA)) > 0)
    page.says(
        "Lower it to {}, and the rule is that of minimum error.",
        DRUG.posteriors(BAYES)[0] @ [1, 0] / DRUG.posteriors(BAYES)[0, 1],
    )


@page.example("The minimum-risk rule makes more errors, and they cost less.")
def the_workflow():
    n = page.after("paid = ")
    assert n.good.covariance[0, 1] and n.bad.covariance[0, 1]
    page.says("We simulate {} batches for training and {} for testing.", len(n.X), len(n.X_new))
    truth = (n.y == "abnormal").astype(int)

    def outcomes(X, X_new):
        model = fit(X, truth)
        rules = model.decide(X_new), risks(X_new, LOSS, model).argmin(axis=1)
        return [[np.sum(decided != truth), LOSS[decided, truth].sum()] for decided in rules]

    rng = np.random.default_rng(1)
    again = [np.vstack([n.good.sample(160, rng), n.bad.sample(40, rng)]) for _ in range(40)]
    assert outcomes(n.X, n.X_new) == [row[1:] for row in n.rows]
    for result in outcomes(n.X, n.X_new), np.mean(list(map(outcomes, again[::2], again[1::2])), 0):
        more_errors, more_loss = np.diff(result, axis=0)[0]
        assert more_errors > 0 > more_loss


@page.hunt(
    "The other is distance: no class fits, and the sample may be a faulty measurement or from a class that we have never seen.",
    "Posteriors cannot detect that, but the Mahalanobis distance can.",
    "Reject for doubt when classes compete, and for distance when none fits.",
)
def two_grounds(case):
    classes = case.classes()
    strangers, limit = 200 * case.rng.normal(size=(50, case.d)), chi2.isf(0.001, case.d)
    assert np.mean(classes.gamma2(strangers).min(axis=1) > limit) > 0.95
    assert classes.model.rejects(strangers, 0.9).mean() < 0.1
    assert np.mean(classes.gamma2(draw(classes, 0, 4000, case.rng))[:, 0] > limit) < 0.004
    X = classes.sample(300, case.rng)[0]
    runner_up, winner = np.sort(classes.posteriors(X))[:, -2:].T
    assert all(classes.model.rejects(X, 0.9)[runner_up > winner / 2])


@page.example(
    'The faulty reading is far from the band, so its posterior says "normal" with near certainty.',
    "Only its distance gives it away.",
)
def the_faulty_reading():
    n = page.after("faulty = ")
    model = fit(n.X, n.y == "abnormal")
    page.says(
        "Within a class its square has the chi-squared distribution, which gives the limit that only one member in a {} exceeds.",
        1 / chi2.sf(n.limit, model.d),
    )
    assert_allclose(n.nearest, model.gamma2(n.batches).min(axis=1))
    assert_array_equal(n.doubt, model.posteriors(n.batches).max(axis=1) < 0.9)
    assert model.posteriors(n.faulty)[0, 0] > 0.999 and n.nearest[-1] > n.limit
    page.says(
        "The price is that {} genuine batch is rejected for distance too.",
        np.sum(n.nearest[:-1] > n.limit),
    )


@page.hunt(
    "With estimated parameters more exceed it on average, and far more if the class had few training samples.",
    seeds=4,
)
def estimates_reject_more(case):
    limit = chi2.isf(0.001, case.d)
    assert np.all(remote(limit, np.arange(case.d + 1, 2000), case.d) > 0.001)
    assert np.mean(estimated_distances(case, case.d + 2)[0] > limit) > 0.1


def covers(ax, gid, points):
    (shaded,) = artists(ax, gid)
    loops = shaded.get_paths()[0].to_polygons()
    return sum(Path(loop).contains_points(points) for loop in loops) % 2 == 1


@page.figure(
    "9.4",
    "The test samples, marked by their largest posterior, and the two grounds for rejection, shaded.",
    "In Figure 9.4, doubt is a band along the boundary, and distance is everything outside the classes' ellipses.",
)
def the_map(figure, n):
    (ax,), model = figure.axes, fit(n.X, n.y == "abnormal")
    probes = np.random.default_rng(0).uniform(
        *np.transpose([ax.get_xlim(), ax.get_ylim()]), (999, 2)
    )
    probes = np.vstack([lettered(ax, "doubt"), lettered(ax, "distance"), probes])
    doubt, far = (
        model.posteriors(probes).max(axis=1) < 0.9,
        model.gamma2(probes).min(axis=1) > n.limit,
    )
    for k, (gid, rejected) in enumerate([("doubt", doubt), ("distance", far)]):
        assert covers(ax, gid, probes)[k] and np.mean(covers(ax, gid, probes) == rejected) > 0.99
    assert not doubt[1]
    assert_allclose(lettered(ax, "faulty"), n.faulty)
    for i, words in enumerate(["decided normal", "decided abnormal"]):
        assert_allclose(curve(ax, words).T, n.batches[model.decide(n.batches) == i])
    assert axes_names(ax) == ["impurity level $x_1$", "moisture $x_2$"]
