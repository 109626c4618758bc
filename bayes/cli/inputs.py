"""What the command is given: the samples, the priors and the losses."""

import re
from argparse import Namespace
from collections.abc import Callable, Hashable
from dataclasses import replace
from itertools import compress

import numpy as np
import pandas as pd

from bayes._equation import symbols
from bayes._words import say
from bayes.cli.subsets import Chosen, Rows, choose, named_classes, split
from bayes.files.cells import Cells
from bayes.files.labels import label_of
from bayes.files.numbers import numbers
from bayes.files.sets import Training, doubts_header, test_set, training_set
from bayes.files.source import Options, Source, sources

Classes = dict[str, Hashable]  # each class by the way that it is typed


def samples(args: Namespace, doing: Callable[[str], None], warnings: list[str]) -> list[Chosen]:
    """The training set, and the test set if there is one."""
    doubts = args.header, args.footer, args.decimal, args.exact_labels, args.ignore_case
    first = Options(args.encoding, args.samples_in_columns, *doubts)
    second = Options(args.encoding, args.test_in_columns, *doubts)
    files = sources(args.train, first, args.label_file)
    tests = sources(args.test, second, args.test_label_file)
    doing(say("reading {0}", ", ".join(args.train)))
    insist = bool(args.header) and not doubts_header(files + tests)
    train = training_set(files, args.label, args.features or [], insist)
    classes = named_classes(args.classes, train.y)
    rows = np.flatnonzero(np.isin(train.y, classes))
    rows, held = (rows, rows[:0]) if args.split is None else split(train.y, rows, args)
    if args.covariance != "isotropic":  # case 1 can do with them, and averages over them
        train = _without_constants(train, rows, warnings)
    if len(held):
        return [choose(train, rows, files), replace(choose(train, held, files), notes=())]
    if not tests:
        return [choose(train, rows)]
    doing(say("reading {0}", ", ".join(args.test)))
    test = test_set(tests, train, args.test_features or [])
    wanted = np.ones(len(test.X)) if test.y is None else np.isin(test.y, classes)
    if not wanted.any():
        raise ValueError(say("No test sample is of the classes {0}.", classes.tolist()))
    return [choose(train, rows), choose(test, np.flatnonzero(wanted))]


def _without_constants(train: Training, rows: Rows, warnings: list[str]) -> Training:
    """Features that never vary tell no class from another. Test files need not have them."""
    X = np.asarray(train.X)
    varies = np.ptp(X[rows], axis=0) > 0
    if varies.all() or not varies.any():
        return train
    names = pd.Index(getattr(train.X, "columns", symbols(None, len(varies))))
    warnings.append(say("Features that never vary are left out: {0}.", ", ".join(names[~varies])))
    layout = replace(train.layout, features=list(compress(train.layout.features, varies)))
    frame = pd.DataFrame(X[:, varies], columns=names[varies])
    return replace(train, X=frame, layout=layout, notes=(*train.notes, warnings[-1]))


def priors(text: str | None, classes: Classes) -> str | dict[Hashable, float] | None:
    """Priors by label, from A=0.9,B=0.1. A label may itself hold a comma or an equals sign."""
    if text in (None, "equal"):
        return text
    entry = r"\s*(.+?)\s*=\s*(-?\d*\.?\d+\.?(?:[eE]-?\d+)?)(?:/([1-9]\d*))?\s*(?:[,，]|$)"
    entries = [(label_of(k, classes), top, bottom) for k, top, bottom in re.findall(entry, text)]
    values = {classes.get(k, k): float(top) / int(bottom or 1) for k, top, bottom in entries}
    if re.sub(entry, "", text) or len(values) != len(entries) or not values:
        example = ",".join(f"{label}=1/{len(classes)}" for label in classes)
        raise ValueError(say("--priors must be 'equal' or give each class once: {0}", example))
    return values


def loss(args: Namespace, classes: Classes) -> pd.DataFrame:
    """A loss table, with a decision at the start of each row and a truth above each column."""
    file, c = Source(args.loss, Options(args.encoding, decimal=args.decimal)), len(classes)
    cells = Cells(file)
    grid, corner = cells.grid, str(cells.grid.iat[0, 0])
    truths = [label_of(t, classes) for t in grid.iloc[0] if t][-c:]  # the corner may be left out
    decisions = [label_of(text, classes) for text in grid.iloc[1:, 0]]
    if grid.shape != (c + 1, c + 1) or not set(truths) == set(decisions) == set(classes):
        rest = say("Each further line has a decision and its {0} losses.", c)
        raise file.stop(say("a loss file needs the classes {0} in line 1. {1}", [*classes], rest))
    if re.match(r"(?i)tru|actual|真", corner) and corner not in classes:
        advice = say("Swap its rows and columns if need be, and head that column 'decision'.")
        raise file.stop(say("{0!r} heads the rows, which must be decisions. {1}", corner, advice))
    values = numbers(grid.iloc[1:, 1:], file, cells.separator)
    return pd.DataFrame(values, [classes[t] for t in decisions], [classes[t] for t in truths])
