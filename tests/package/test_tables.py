import re

import numpy as np
import pandas as pd
import pytest

import bayes
from bayes import tables


def words(table):
    return [line.split() for line in str(table).splitlines()]


def test_workflow_shows_the_five_quantities(model):
    assert words(tables.workflow(model))[:10] == [
        ["Class", "1"],
        ["mean", "1152.7", "1774.1", "2888.8"],
        ["covariance", "105852", "-24367", "9899.2"],
        ["-24367", "33326", "18104"],
        ["9899.2", "18104", "40272"],
        ["inverse", "1.4195e-05", "1.6241e-05", "-1.0790e-05"],
        ["1.6241e-05", "5.8284e-05", "-3.0194e-05"],
        ["-1.0790e-05", "-3.0194e-05", "4.1057e-05"],
        ["determinant", "7.1458e+13"],
        ["prior", "0.13793"],
    ]
    assert "<span>−1.0790×10<sup>−5</sup></span>" in tables.workflow(model)._repr_html_()


def test_a_determinant_beyond_float64_is_not_shown_as_zero():
    model = bayes.Classifier([bayes.Gaussian([k, 0], 1e-200 * np.eye(2)) for k in (0, 1e-100)])
    assert f"exp({-400 * np.log(10):.4f})" in str(tables.workflow(model))


def test_decisions_and_confusion(model, test):
    row = words(tables.decisions(model, test.X, test.y))[10]
    assert row == ["10", "3", "1", "(error)", "0.3682", "0.0422", "0.5896", "0.0000"]
    counts = words(tables.confusion(model, test.X, test.y))
    assert " ".join(counts[1]) == "1 1 of 6 (16.7%) 5 0 1 0"
    assert " ".join(counts[5]) == "all 1 of 30 (3.3%) 5 6 13 6"


def test_an_unknown_truth_is_an_error_not_a_wrong_decision(model, test):
    with pytest.raises(ValueError, match="Unknown label '3'"):
        tables.confusion(model, test.X, test.y.astype(str))


def test_text_stays_text():
    model = bayes.fit([0, 2, 4, 7], ["<b>", "<b>", r"$\(x$", r"$\(x$"])
    for table in (tables.workflow(model), tables.decisions(model, 1)):
        page = table._repr_html_()
        assert "&lt;b&gt;" in page
        assert not re.search(r"[$\\](?!</span>)", page)


def test_wide_characters_line_up():
    assert str(tables.Table(["甲乙", "b"], [["a", 1]])) == "甲乙  b\n   a  1"


def test_workflow_takes_features_by_name(model, train):
    named = bayes.fit(pd.DataFrame(train.X, columns=list("abc")), train.y)
    shown = words(tables.workflow(named, features=["c", "a"]))
    assert shown[1:3] == [["mean", "2888.8", "1152.7"], ["covariance", "40272", "9899.2"]]
    with pytest.raises(ValueError, match=r"names out of \['a', 'b', 'c'\]"):
        tables.workflow(named, features=["d"])
    with pytest.raises(ValueError, match="how many to show"):
        tables.workflow(model, features=["a"])
