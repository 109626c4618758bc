"""Each recipe is short, runs alone, and gives right results once its first line has other data."""

import ast
import re
from itertools import combinations

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special, stats
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support, roc_auc_score

from tests.support import ROOT, prose

PAGE = ROOT / "book" / "recipes.ipynb"


def recipes():
    """The cell of imports, and each later cell by the heading above it."""
    found, heading = {}, "imports"
    for cell in nbformat.read(PAGE, as_version=4).cells:
        if cell.cell_type == "code":
            assert heading not in found
            assert not cell.metadata.get("tags")
            found[heading] = cell.source
        else:
            heading = [heading, *re.findall(r"(?m)^### (.*)", cell.source)][-1]
    return found.pop("imports"), found


IMPORTS, RECIPES = recipes()

# Unlike the irises: unequal classes in shuffled order, labelled by numbers, in other units.
RNG = np.random.default_rng(0)
Y = RNG.permutation(np.repeat([7, -1, 3, 12], [20, 35, 15, 25]))
X = 1e3 * (RNG.normal(size=(95, 3)) @ RNG.normal(size=(3, 3)) + np.c_[Y % 3, Y % 5, -Y / 9])
PAIR = np.isin(Y, [3, 7])
X2, Y2 = X[PAIR, :2], Y[PAIR]


def densities(X, y, ridge=0):
    classes = [X[y == k] for k in np.unique(y)]
    return [stats.multivariate_normal(A.mean(0), np.cov(A.T) + ridge) for A in classes]


def scores(X, y, T, priors=None, ridge=0):
    priors = priors or np.unique(y, return_counts=True)[1] / len(y)
    return np.column_stack([g.logpdf(T) for g in densities(X, y, ridge)]) + np.log(priors)


def decide(X, y, T, **options):
    return np.unique(y)[scores(X, y, T, **options).argmax(axis=1)]


def wrong_folds(X, y):
    rest = ~np.eye(len(y), dtype=bool)
    return [n + 1 for n in range(len(y)) if decide(X[rest[n]], y[rest[n]], X[n]) != y[n]]


def numbers(table, last):
    """A table's last columns, without its header."""
    return np.array([row.split()[-last:] for row in str(table).splitlines()[1:]], dtype=float)


@pytest.fixture
def cook(monkeypatch, tmp_path):
    """Run a recipe after the imports alone, on these values; give its table or its axes."""
    monkeypatch.chdir(tmp_path)
    shown = []
    monkeypatch.setattr(plt, "show", lambda: shown.append(plt.gcf()))

    def cook(title, *values):
        first, *rest, last = ast.parse(RECIPES[title]).body
        assert first.end_lineno == 1
        names = {"given": values if len(values) > 1 else values[0]}
        exec(IMPORTS, names)
        del names["iris"], names["species"], names["flowers"]
        exec(f"{ast.unparse(first.targets[0])} = given\n{ast.unparse(rest)}", names)
        result = eval(ast.unparse(last), names)
        for figure in shown:
            figure.canvas.draw()
        return shown[0].axes if shown else result

    with plt.rc_context():
        yield cook
    plt.close("all")


def test_each_is_short_listed_and_tried_here():
    listed = re.findall(r"\| \[(.*)\]\(#", prose(PAGE))
    assert listed == list(RECIPES)
    tests = (ROOT / "tests" / "package" / "test_recipes.py").read_text(encoding="utf-8")
    for title, code in RECIPES.items():
        assert len(code.splitlines()) <= 12, title
        assert f'"{title}"' in tests


def test_read_a_file(cook, save):
    table = cook("Read a file", str(save("height,kind\n1.5,4\n2.5,9\n1.7,4\n2.9,9\n1.2,4")))
    assert numbers(table, 2).tolist() == [[4, 3], [9, 2]]


def test_blocks(cook):
    table = cook("Classes as blocks of rows", X[:61], [21, 40])
    y, train = np.repeat([1, 2], [21, 40]), np.r_[:11, 21:41]
    test = np.setdiff1d(range(61), train)
    expected = confusion_matrix(y[test], decide(X[train], y[train], X[test]))
    assert numbers(table, 2)[:2].tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("sheet", "equation"),
    [
        ({"甲": "-1; 0; 1", "乙": "3; 4; 5;"}, "at x1 = 2."),
        ({1: "0,0; 1,0; 0,1; 1,1", 2: "2,0; 3,0; 2,1; 3,1"}, "-6 x1 + 9 = 0"),
    ],
)
def test_typed_in(cook, capsys, sheet, equation):
    assert "covariance" in str(cook("Samples typed in from the sheet", sheet))
    assert equation in capsys.readouterr().out


def test_one_point(cook, capsys):
    distance, g, posterior = numbers(cook("Decide one point", X, Y, list(X[3])), 3).T
    steps = [(X[3] - p.mean, p.cov) for p in densities(X, Y)]
    assert_allclose(distance, [np.sqrt(v @ np.linalg.solve(S, v)) for v, S in steps], atol=1e-4)
    assert_allclose([g], scores(X, Y, X[3]), atol=1e-4)
    assert_allclose(posterior, special.softmax(g), atol=1e-4)
    assert capsys.readouterr().out == f"Decision: {decide(X, Y, X[3])[0]}\n"


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (([-2, 0, 2], [1, 1, 1], [1 / 3] * 3), [0.2115]),
        (([[3, 6], [3, -2]], [np.diag([0.5, 2]), 2 * np.eye(2)], None), [0.0021, 0.0082, 0.0082]),
    ],
)
def test_simulation(cook, given, expected):
    counted, *exact = numbers(cook("Simulate from given parameters", *given), 1)[:, 0]
    assert exact == expected
    assert abs(counted - exact[0]) < 4 * np.sqrt(exact[0] / 10_000)


def test_models(cook):
    rows = numbers(cook("Several models in one table", X, Y), 3)
    assert rows[-1].tolist() == [np.sum(decide(X, Y, X) != Y), len(wrong_folds(X, Y)), 0]
    means = np.array([X[k == Y].mean(0) for k in np.unique(Y)])
    variances = np.sum((X - means[np.searchsorted(np.unique(Y), Y)]) ** 2, axis=0) / (95 - 4)
    g = np.log([35, 15, 20, 25]) - np.sum((X[:, None] - means) ** 2 / variances, axis=2) / 2
    assert rows[1, 0] == np.sum(np.unique(Y)[g.argmax(axis=1)] != Y)  # one diagonal covariance


def test_priors(cook):
    choices = [[0.25] * 4, [0.7, 0.1, 0.1, 0.1]]
    for row, priors in zip(numbers(cook("Several priors in one table", X, Y, choices), 5), choices):
        wrong = decide(X, Y, X, priors=priors) != Y
        assert row.tolist() == [*(wrong[k == Y].sum() for k in np.unique(Y)), wrong.sum()]


def test_boundaries(cook):
    (ax,) = cook("Several boundaries on one figure", X2, Y2)
    assert len(ax.collections) == 3
    on = ax.collections[-1].get_paths()[0].vertices
    assert_allclose(scores(X2, Y2, on) @ [1, -1], 0, atol=0.01)


def test_histograms(cook):
    (ax,) = cook("Histograms with fitted densities", X[:, 0], Y)
    for line, g in zip(ax.lines, densities(X[:, 0], Y), strict=True):
        assert_allclose(line.get_ydata(), g.pdf(line.get_xdata()))
    assert sum(bar.get_width() * bar.get_height() for bar in ax.patches) == pytest.approx(4)


def test_posteriors_and_risks(cook):
    loss = np.arange(16).reshape(4, 4) * (1 - np.eye(4))
    axes = cook("Posterior and risk curves", X[:, 0], Y, loss)
    for ax, weights in zip(axes, [np.eye(4), loss], strict=True):
        for line, row in zip(ax.lines, weights, strict=True):
            posteriors = special.softmax(scores(X[:, 0], Y, line.get_xdata()), axis=1)
            assert_allclose(line.get_ydata(), posteriors @ row)


def test_surfaces(cook):
    (ax,) = cook("Density surfaces", X[:, :2], Y)
    peak = max(g.pdf(g.mean) for g in densities(X[:, :2], Y))
    assert ax.zz_dataLim.intervalx[1] == pytest.approx(peak, rel=0.02)


def test_eigenvectors(cook):
    (ax,) = cook("Contours with eigenvectors", X[:, :2], Y)
    arrows = np.reshape([[q.X, q.Y, q.U, q.V] for q in ax.collections], (4, 2, 4))
    for pair, g in zip(arrows, densities(X[:, :2], Y)):
        assert_allclose(pair[:, :2], [g.mean] * 2)
        assert_allclose(pair[:, 2:].T @ pair[:, 2:], g.cov)
        assert pair[0, 2:] @ pair[1, 2:] == pytest.approx(0, abs=1e-6)


def test_transform(cook):
    wrong = numbers(cook("Transform the features", X, Y, np.cbrt), 2)[3:, 0]
    assert wrong.tolist() == [len(wrong_folds(Z, Y)) for Z in (X, np.cbrt(X), X)]


def test_choice_of_features(cook):
    counts = {k: len(wrong_folds(X[:, k], Y)) for k in combinations(range(3), 2)}
    table = cook("Choose features", X, Y, 2)
    assert numbers(table, 2)[:, 0].tolist() == sorted(counts.values())
    assert str([k + 1 for k in min(counts, key=counts.get)]) in str(table).splitlines()[1]


def test_a_constant_on_the_diagonal(cook):
    singular = np.c_[X, X[:, 0]]
    expected = confusion_matrix(Y, decide(singular, Y, singular, ridge=5e5 * np.eye(4)))
    table = cook("Add a constant to the diagonal", singular, Y, 5e5)
    assert numbers(table, 4)[:4].tolist() == expected.tolist()


def test_the_error_falls_to_the_bayes_error(cook):
    y = np.repeat([0, 1], 2000)
    X = np.random.default_rng(1).normal(size=(4000, 3)) + np.outer(y, [2, 0, 0])
    (ax,) = cook("Error against the size of the training set", X, y, [4, 300])
    few, many = ax.lines[0].get_ydata()
    assert few > 0.22
    assert many == pytest.approx(stats.norm.cdf(-1), abs=0.02)


def test_a_loss(cook):
    loss = np.arange(16).reshape(4, 4) * (1 - np.eye(4))
    rows = numbers(cook("Decide with a loss", X, Y, X[:9], loss), 5)
    risks = special.softmax(scores(X, Y, X[:9]), axis=1) @ loss.T
    assert_allclose(rows, np.c_[np.unique(Y)[risks.argmin(axis=1)], risks], atol=1e-4)


def test_roc(cook):
    (ax,) = cook("Draw an ROC curve", X2, Y2)
    area = roc_auc_score(Y2, scores(X2, Y2, X2) @ [-1, 1])
    assert ax.get_legend().get_texts()[0].get_text() == f"AUC = {area:.4f}"


def test_leave_one_out(cook, capsys):
    cook("Leave one out", X, Y)
    assert re.findall(r"\d+", capsys.readouterr().out) == list(map(str, wrong_folds(X, Y)))


def test_precision_and_recall(cook):
    table = cook("Precision, recall and F-measure", X[:60], Y[:60], X[60:], Y[60:])
    expected = precision_recall_fscore_support(Y[60:], decide(X[:60], Y[:60], X[60:]))[:3]
    assert_allclose(numbers(table, 3).T, expected, atol=1e-4)


def test_the_bayesian_estimate_by_integration(cook):
    x, means = np.array([1.0, 4.0, 2.5]), np.linspace(-20, 20, 4001)
    posterior = stats.norm(-1, 3).pdf(means) * stats.norm(means, 2).pdf(x[:, None]).prod(axis=0)
    mean = np.average(means, weights=posterior)
    expected = [2.5, mean, np.average((means - mean) ** 2, weights=posterior)]
    table = cook("Bayesian estimate of a mean", x, 4, -1, 9)
    assert_allclose(numbers(table, 1)[:, 0], expected, atol=1e-4)
