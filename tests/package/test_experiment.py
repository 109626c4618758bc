"""The standard experiment: some of the classes, a split, the ROC curve and the figure."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits, load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from bayes import plots

IRIS = load_iris(as_frame=True).frame


@pytest.fixture(autouse=True)
def files(run):
    IRIS.to_csv("iris.csv", index=False)
    for k, part in IRIS.groupby("target"):
        part.drop(columns="target").to_csv(f"={k}.csv", index=False)


def report(run, command):
    status, out, err = run("classify", *command.split(), "--output", "out.csv")
    assert status == 0, err
    return out, pd.read_csv("out.csv")


def test_two_of_the_classes_and_their_roc_curve(run):
    out, table = report(run, "iris.csv --classes 1,2 --features 1,2 --roc roc.svg")
    assert "29 of 100" in out
    assert "(AUC): 0.7786" in out
    assert "AUC = 0.7786" in Path("roc.svg").read_text(encoding="utf-8")
    assert table["sample"].tolist() == list(range(51, 151))


def test_the_classes_are_chosen_in_the_test_set_too(run):
    out, table = report(run, "iris.csv --test iris.csv --classes 2,0")
    assert table["sample"].tolist() == [*range(1, 51), *range(101, 151)]
    assert re.search(r"\n +1 +0 +0 ", out)


def test_leave_one_out_numbers_the_samples_as_the_file_does(run):
    out = report(run, "iris.csv --classes 1,2 --covariance shared --leave-one-out")[0]
    assert "wrongly: 71, 84, 134." in out


def test_a_split_holds_out_a_share_of_each_class_and_trains_on_the_rest(run):
    out, table = report(run, "iris.csv --split 0.3 --seed 4 --covariance shared --ddof 0")
    held, rest = IRIS.iloc[table["sample"] - 1], IRIS.drop(table["sample"] - 1)
    assert held.target.tolist() == table.truth.tolist() == [0] * 15 + [1] * 15 + [2] * 15
    rival = LinearDiscriminantAnalysis(solver="lsqr").fit(rest.iloc[:, :4], rest.target)
    assert np.allclose(table.iloc[:, 3:], rival.predict_proba(held.iloc[:, :4]), atol=1e-9)
    assert "by seed 4" in out
    assert re.search(rf"\n +{table['sample'][0]} +0 +0 ", out)


def test_the_seed_is_0_unless_another_is_given(run):
    tables = [
        report(run, f"iris.csv --split 0.3 {seed}")[1] for seed in ("", "--seed 0", "--seed 1")
    ]
    assert tables[0].equals(tables[1])
    assert not tables[0].equals(tables[2])


def test_a_held_out_sample_has_its_number_in_its_own_file(run):
    one = report(run, "iris.csv --split 0.2")[1]
    several = report(run, "0==0.csv 1==1.csv 2==2.csv --split 0.2")[1]
    assert several.file.tolist() == [f"'={k}.csv" for k in one.truth]
    assert several["sample"].tolist() == (one["sample"] - 50 * one.truth).tolist()


def test_pixels_that_vary_only_outside_the_training_samples_are_left_out(run):
    load_digits(as_frame=True).frame.to_csv("digits.csv", index=False)
    out, table = report(run, "digits.csv --classes 3,8 --split 0.5 --shrinkage 0.1")
    assert "never vary" in out
    assert (table.decision == table.truth).mean() > 0.95


@pytest.mark.parametrize(("text", "by"), [("5,3\n6,3", "decision"), ("5,3,0\n6,3,2", "truth")])
def test_the_figure_has_the_training_samples_and_the_true_classes(run, save, monkeypatch, text, by):
    seen = {}
    monkeypatch.setattr(plots, "classification", lambda *_, **options: seen.update(options))
    report(run, f"iris.csv --features 1,2 --test {save(text).name} --plot figure.png")
    assert (seen["by"], len(seen["training"].X)) == (by, 150)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--roc roc.png", "two classes"),
        ("--classes 0,1 --test =0.csv --roc roc.png", "true labels"),
        ("--classes 0,1 --test 0==0.csv --roc roc.png", "both classes"),
        ("--classes 0,1 --roc a.png --plot a.png", "a file of its own"),
        ("--classes 0,7", "'7' is not one of"),
        ("--classes 0", "one class"),
        ("--classes 0,1 --test 2==2.csv", "No test sample"),
        ("--split 30", "between 0 and 1"),
        ("--split 0", "between 0 and 1"),
        ("--split 0.3 --test iris.csv", "no --test"),
        ("--label-file out.csv", "overwrite an input"),
    ],
)
def test_refusals(run, save, options, message):
    save("mine", "out.csv")
    status, _, err = run("classify", "iris.csv", *options.split(), "--output", "out.csv")
    assert (status > 0, Path("out.csv").read_text()) == (True, "mine")
    assert message in err
