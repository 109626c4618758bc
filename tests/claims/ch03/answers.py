"""The answers to chapter 3's problems."""

import numpy as np
from numpy.testing import assert_allclose

from tests.checker.inline import Is
from tests.checker.page import on
from tests.claims.ch02.text import one_class, whiten
from tests.claims.ch03.formulas import DIVISORS
from tests.claims.ch03.text import FITTED, GAMMA2, GROUPS, TEN, from_groups, terms

page = on("answers/03-worked-example")


@page.example()
def problem_1():
    n = page.after("groups = ")
    fitted = from_groups(n.groups)
    S, parts = fitted.covariances, terms(fitted, n.x)
    steps = [fitted.means, S, np.linalg.inv(S), np.linalg.det(S), fitted.priors]
    for name, values in zip(["mean", "covariance", "inverse", "determinant", "prior"], steps):
        page.says(name + " | {} | {}", *values)
    page.says(
        "The sample's deviations from the means are {} and {}, so its squared distances are {} and {}.",
        *n.x - fitted.means,
        *fitted.gamma2(n.x)[0],
    )
    assert_allclose([row[2:] for row in n.rows], parts.T, atol=1e-12)
    page.says(
        "By (2-18) the discriminants are {} and {}, and we decide class {}.",
        *parts.sum(axis=0),
        fitted.decide(n.x) + 1,
    )
    page.says("By (W2) the posteriors are {} and {}.", *fitted.posteriors(n.x)[0])
    winners, leads = parts.argmax(axis=1) + 1, np.ptp(parts, axis=1)
    assert winners[1] == winners[2]
    page.says("The distance term favours class {}, by {}.", winners[0], leads[0])
    page.says(
        "The volume term favours class {}, by {}, and so does the prior term, by {}.",
        winners[1],
        *leads[1:],
    )


page.says("add up to {} over", Is("b_i/d", DIVISORS))
page.says("Adding over the samples first and the features second gives {}.", Is("b_i", DIVISORS))


@page.hunt(
    "The whitened samples have the average zero, and their estimated covariance is $I$.",
    "A small class's training samples cannot have large distances, however poor the estimates are.",
)
def own_samples_look_near(case):
    N = case.d + 1 + case.seed % 5
    X = np.exp(one_class(case).sample(N, case.rng)[0] / 4)
    fitted = from_groups([X])
    Z = whiten(fitted, X)
    assert_allclose(Z.mean(axis=0), 0, atol=1e-7)
    assert_allclose(Z.T @ Z, (N - 1) * np.eye(case.d), atol=1e-6)
    assert fitted.gamma2(X).max() < N - 1


@page.example()
def problem_2():
    total = FITTED.gamma2(GROUPS[0])[:, 0].sum()
    assert total < GAMMA2[0]
    page.says("For class 1 the total is {}.", total)
    page.says("No term is negative, so none can reach the {} of sample 10.", GAMMA2[0])


@page.example("They lie in a plane, so their covariance has no inverse (exercise 2.4).")
def problem_3():
    runs = [
        from_groups([*GROUPS[:2], np.delete(GROUPS[2], n, axis=0), GROUPS[3]])
        for n in range(len(GROUPS[2]))
    ]
    decided, first = np.transpose(
        [(run.decide(TEN)[0] + 1, run.posteriors(TEN)[0, 0]) for run in runs]
    )
    assert_allclose(
        [row[1:] for row in page.after("left_out").rows], np.column_stack([decided, first])
    )
    page.says(
        "The posterior of class 1 ranges from {} to {}, and in {} of the {} runs sample 10 goes to class 1.",
        first.min(),
        first.max(),
        np.sum(decided == 1),
        len(runs),
    )
    page.says("Without one of its samples, class 1 would have {}.", len(GROUPS[0][1:]))
    assert np.linalg.matrix_rank(np.cov(GROUPS[0][1:].T)) == 2
