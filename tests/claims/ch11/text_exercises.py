"""Chapter 11's exercises."""

import re

import numpy as np
from scipy import stats

from tests.checker.cases import fit
from tests.checker.numbers import About, Under
from tests.claims.ch11.text import HELD_BACK, MALIGNANT, RAW, TRUTH, WINE, Y, folds_wrong, page
from tests.support import MODELS

KNOWN, UNSEEN = WINE.data[~HELD_BACK], WINE.data[HELD_BACK]
D = KNOWN.shape[1]


def printed(code):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", page.cell(code).printed)]


@page.example()
def exercise_1():
    page.says("Repeat the choice of model with all {} features.", D)
    *good, bad = (folds_wrong(KNOWN, Y, kind).sum() for kind in MODELS)
    (count,) = set(good)
    page.says(
        "The full, shared and diagonal models each get {} folds wrong, and the isotropic one {}.",
        count,
        bad,
    )
    proline, variances = WINE.feature_names.index("proline"), KNOWN.var(axis=0)
    assert 100 < np.median(KNOWN[:, proline]) < 1000
    page.says(
        "One feature, proline, runs into the hundreds while most stay below {}.",
        Under(np.median(KNOWN.max(axis=0))),
    )
    page.says("It has {} of the summed variances,", variances[proline] / variances.sum())
    squares = (KNOWN[:, None] - fit(KNOWN, Y).means) ** 2
    assert (
        np.mean(squares[..., proline].argmin(axis=1) == squares.sum(axis=2).argmin(axis=1)) > 0.95
    )
    mended = folds_wrong(KNOWN / KNOWN.std(axis=0), Y, "isotropic").sum()
    page.says("in the training set brings the count down to {}.", mended)
    assert printed("every = ")[:4] + printed("every = ")[-1:] == [*good, bad, mended]


@page.example()
def exercise_2():
    share, fitted = 0.01, fit(KNOWN, Y)
    page.says(
        "Under the full model with all {} features, count the wines whose squared distance from their own class exceeds the value that only {} should exceed.",
        D,
        share,
    )
    limit = stats.chi2.ppf(1 - share, D)
    page.says("The limit is {}.", limit)
    old, new = (
        np.sum(fitted.gamma2(X)[np.arange(len(y)), y] > limit)
        for X, y in [(KNOWN, Y), (UNSEEN, TRUTH)]
    )
    counts = len(Y), old, len(TRUTH), new
    page.says("Of {} training wines {} exceeds it, and of {} test wines {}.", *counts)
    n = np.bincount(Y)
    page.says("only about {} samples for {} features in each class.", About(n.mean()), D)
    # A new sample's squared distance from the estimates is a multiple of an F variable.
    expected = np.bincount(TRUTH) @ stats.f.sf(limit * n * (n - D) / (D * (n**2 - 1)), D, n - D)
    assert new < expected
    page.says(
        "Simulated classes that really are normal, with the same counts, put about {} of {} new samples beyond the limit, so {} is no evidence against normality.",
        expected,
        len(TRUTH),
        new,
    )
    assert printed("unseen = ") == [round(limit, 1), old, len(Y), new, len(TRUTH), round(expected)]


@page.example()
def exercise_3():
    cost = page.after("for rule, losses").loss["benign"]["malignant"]
    page.says("calling a malignant tumour benign costs {} times as much", cost)
    page.says('the decision "benign" a loss of {} when the truth is "malignant".', cost)
    benign, malignant = fit(np.log(RAW), MALIGNANT).posteriors(np.log(RAW)).T
    called = np.array([malignant > benign, cost * malignant > benign])
    missed, alarms = ~called @ MALIGNANT, called @ (1 - MALIGNANT)
    page.says(
        "The missed malignant tumours fall from {} to {}, and the false alarms rise from {} to {}.",
        *missed,
        *alarms,
    )
    assert np.diff(missed + alarms) > 0
    total = cost * missed + alarms
    page.says("There are more errors in all, but the total loss falls from {} to {}.", *total)
    assert printed("for rule, losses") == list(np.transpose([missed, alarms, total]).flat)
