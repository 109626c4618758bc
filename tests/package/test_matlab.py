"""The MATLAB on the pages is what can be downloaded, and GNU Octave agrees with the package."""

import json
import re
import subprocess

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.io import savemat

import bayes
from tests.pages.cases import Case
from tests.pages.claims.matlab import CHAPTERS, printed_call
from tests.support import DECISIONS, ROOT, program, prose

SCRIPT = ROOT / "book" / "worked_example.m"
CASES = {1: "isotropic", 2: "shared", 3: "full"}
QUANTITIES = {"mean": "mean", "covariance": "covariance", "inverse": "precision"}
QUANTITIES |= {"determinant": "determinant"}


def octave(commands, folder, **variables):
    """What the commands print, with the book's files on the path and these variables set."""
    savemat(folder / "given.mat", {"given": True, **variables})
    start = f"addpath('{SCRIPT.parent.as_posix()}'); load given.mat; "
    start += "set(0, 'defaultfigurevisible', 'off'); "
    command = [program("octave"), "--no-gui", "--norc", "--quiet", "--eval", start + commands]
    run = subprocess.run(command, capture_output=True, text=True, cwd=folder, check=False)
    assert run.returncode == 0, run.stderr
    assert "warning" not in run.stderr.replace("warning: using the gnuplot", "")
    return run.stdout


def test_the_page_shows_the_script():
    blocks = re.findall(r"(?s)```matlab\n(.*?)```", prose(ROOT / "book/03-worked-example.ipynb"))
    assert len(blocks) == 7
    assert re.search("(?s)" + ".*".join(map(re.escape, blocks)), SCRIPT.read_text(encoding="utf-8"))


def test_octave_agrees_with_the_package(model, train, test, tmp_path):
    results = "struct('X', X, 'T', T, 'm', {m}, 'S', {S}, 'Sinv', {Sinv}, 'Sdet', Sdet, 'P', P, "
    results += "'g', g, 'h', h, 'lines', numel(findobj('type', 'line')))"
    tested, trained, dump = octave(f"worked_example; disp(jsonencode({results}))", tmp_path).split()
    found = json.loads(dump)

    assert (tested, trained) == (DECISIONS, "".join(map(str, train.y)))
    assert_array_equal(np.transpose(found["X"]), train.X)
    assert_array_equal(np.transpose(found["T"]), test.X)
    for name, attribute in [
        ("m", "mean"),
        ("S", "covariance"),
        ("Sinv", "precision"),
        ("Sdet", "determinant"),
    ]:
        assert_allclose([getattr(g, attribute) for g in model.densities], found[name], rtol=1e-9)
    assert_allclose(model.priors, found["P"], rtol=1e-9)
    for name, X in [("g", test.X), ("h", train.X)]:
        assert_allclose(model.discriminants(X) + 1.5 * np.log(2 * np.pi), found[name], rtol=1e-9)
    assert found["lines"] >= 8


def agree(dump, model, T):
    decided, posterior, workflow = json.loads(dump)
    assert_array_equal(decided, model.decide(T))
    assert_allclose(np.transpose(posterior), model.posteriors(T), atol=1e-9)
    assert [w["label"] for w in workflow] == list(model.labels)
    assert_allclose([w["prior"] for w in workflow], model.priors)
    for name, attribute in QUANTITIES.items():
        ours = np.squeeze([getattr(g, attribute) for g in model.densities])
        assert_allclose([w[name] for w in workflow], ours, rtol=1e-7, atol=1e-14)


REPORT = "disp(jsonencode({decided, posterior, workflow}));"


@pytest.mark.parametrize(("d", "names"), [(1, [7, -2, 3]), (4, ["pine", "ash", "oak"])])
def test_the_function_agrees_with_the_package_in_each_case(d, names, tmp_path):
    """Correlated classes in shuffled order, and samples so remote that densities underflow."""
    case = Case(d)
    X, y = case.classes(c=3, d=d, equal_priors=True).sample(60, case.rng)
    y, T = np.array(names)[y], np.vstack([case.points(40, d), np.full(d, 1e3)])
    priors = dict(zip(sorted(names), [0.6, 0.3, 0.1]))
    calls = "for k = 1:3, for P = {[], [0.6 0.3 0.1]}, "
    calls += (
        f"[decided, posterior, workflow] = bayes_classify(X, y, T, P{{1}}, k); {REPORT} end, end"
    )
    labels = y.astype(object if d > 1 else float)
    dumps = iter(octave(calls, tmp_path, X=X.T, y=labels, T=T.T).split())
    for covariance in CASES.values():
        for given in (None, priors):
            agree(next(dumps), bayes.fit(X, y, covariance=covariance, priors=given), T)


def test_the_function_names_what_is_wrong(train, tmp_path):
    calls = {
        "X', y, X, [], 3": "one sample in each column",
        "X, y, X', [], 3": "one sample in each column",
        "X, y, [1; NaN; 2], [], 3": "missing",
        "X, [NaN, y(2:end)], X, [], 2": "missing",
        "X, y, X, [0.5 0.5], 3": "4 positive priors",
        "X, y, X, [4 7 8 10], 3": "sum to 1",
        "X, y, X, [], 4": "1, 2 or 3",
        "X(:, 2:end), y(2:end), X, [], 3": "no inverse for class number 1",
        "[X; 0.1 + 0 * y], y, [X; y], [], 2": "no inverse",
        "[X; X(1, :) / 3], y, [X; y], [], 2": "no inverse",
    }
    tries = [f"try, bayes_classify({c}); disp('ran'), catch e, disp(e.message), end" for c in calls]
    said = octave("\n".join(tries), tmp_path, X=train.X.T, y=train.y.astype(float)).splitlines()
    for words, message in zip(calls.values(), said, strict=True):
        assert words in message


def test_the_function_does_not_mind_the_units(train, test, tmp_path):
    units = np.array([[1e-9], [1], [1e9]])
    call = "disp(sprintf('%d', bayes_classify(X, y, T, [], 3)))"
    given = {"X": train.X.T * units, "y": train.y.astype(float), "T": test.X.T * units}
    assert octave(call, tmp_path, **given).strip() == DECISIONS


def test_the_chapters_calls_run_their_own_cases(train, test, tmp_path):
    calls = "".join(printed_call(page) + REPORT for page in CHAPTERS)
    dumps = octave(calls, tmp_path, X=train.X.T, y=train.y.astype(float), T=test.X.T).split()
    for dump, covariance in zip(dumps, CASES.values(), strict=True):
        agree(dump, bayes.fit(train.X, train.y, covariance=covariance), test.X)
