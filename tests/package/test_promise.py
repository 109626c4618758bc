"""Programs that follow the documentation of version 0.1 keep working."""

import inspect
import pkgutil
from pathlib import Path

import pandas as pd
import pytest

from tests.support import DECISIONS

# Each name under `bayes`, the arguments that may be given by position, and after * the others.
# The notebooks of that version use those in `book`.
CALLS = """
fit X y * covariance ddof priors shrinkage
Classifier densities * priors labels
Classifier.with_priors self priors
Classifier.discriminants self X
Classifier.log_posteriors self X
Classifier.posteriors self X
Classifier.risks self X * loss
Classifier.decide self X * loss
Classifier.rejects self X threshold
Classifier.boundary self first second * loss
Gaussian mean covariance
Gaussian.mahalanobis_squared self X
Gaussian.log_density self X
Gaussian.sample self n rng
Boundary.__call__ self X
error_rate model * loss samples seed
ErrorRate total by_class uncertainty method
bhattacharyya_bound model
chernoff_bound model
Bound value exponent distance
neyman_pearson model label error
leave_one_out X y * loss progress covariance ddof priors shrinkage
LeaveOneOut decisions right wrong singular
datasets.Samples X y
datasets.worked_example
files.read_samples files * like label features encoding samples_in_columns header decimal
files.read_samples files * exact_labels
estimator.GaussianBayesClassifier * covariance ddof priors shrinkage
estimator.GaussianBayesClassifier.fit self X y
estimator.GaussianBayesClassifier.predict self X
estimator.GaussianBayesClassifier.predict_proba self X
estimator.GaussianBayesClassifier.predict_log_proba self X
tables.Table header rows * decimals
tables.Matrices groups
tables.workflow model * features
tables.decisions model X y * loss
tables.confusion model X y * loss
plots.densities model * ax limits
plots.posteriors model * ax limits
plots.regions model * ax limits loss
plots.ellipses model * ax distances
plots.samples model X y * ax loss
plots.classification model X y * ax loss
plots.style model i
book.use_style language
book.draw_3d model data
book.draw_plane model ax length
book.draw_map model data ax
"""
ATTRIBUTES = {
    "bayes": "SingularCovarianceError",
    "bayes.Classifier": "labels priors densities features",
    "bayes.Gaussian": "mean covariance precision log_determinant determinant",
    "bayes.Boundary": "W w w0 x0 kind",
    "bayes.plots": "COLOURS MARKERS",
}


@pytest.mark.parametrize("call", CALLS.strip().splitlines())
def test_a_function_takes_its_arguments(call):
    before, _, after = call.partition("*")
    name, *positional = before.split()
    signature = inspect.signature(pkgutil.resolve_name(f"bayes.{name}"))
    given = signature.bind(*positional, **dict.fromkeys(after.split())).arguments
    assert list(given)[: len(positional)] == positional


@pytest.mark.parametrize("owner", ATTRIBUTES)
def test_the_attributes_are_there(owner):
    assert set(ATTRIBUTES[owner].split()) <= set(dir(pkgutil.resolve_name(owner)))


def test_the_flags_of_a_labelled_table(run):
    Path("loss.csv").write_text(",1,2,3,4\n1,0,1,1,1\n2,1,0,1,1\n3,1,1,0,1\n4,1,1,1,0\n")
    command = "classify --test test.csv training.csv --label class --features x1,x2,3 --header"
    command += " --encoding utf-8 --decimal . --exact-labels --covariance full --ddof 1 --whole"
    command += " --shrinkage 0 --priors 1=4/29,2=7/29,3=8/29,4=10/29 --loss loss.csv"
    command += " --leave-one-out --language en"
    assert run(*command.split(), "--output", "out.csv", "--plot", "out.png")[::2] == (0, "")
    table = pd.read_csv("out.csv", dtype=str)
    assert list(table) == ["sample", "decision", "truth", "P(1)", "P(2)", "P(3)", "P(4)"]
    assert "".join(table.decision) == DECISIONS


def test_the_flags_of_samples_in_columns(run, save):
    save("0.5 1.5 2.2 0.1\n1.2 0.3 2.4 2.6", "A.txt")
    save("7.5 8.1 9.9 7.2\n6.3 9.4 7.1 8.8", "B.txt")
    save("8.5 1.1 8.2\n7.5 1.3 8.1", "new.txt")
    command = "classify A.txt B.txt --samples-in-columns --test new.txt --test-in-columns"
    assert run(*command.split(), "--no-header", "--output", "out.csv")[0] == 0
    assert list(pd.read_csv("out.csv").decision) == ["B", "A", "B"]
