"""Put files together as a training set or a test set."""

import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from bayes._inputs import Floats, Labels
from bayes._words import say
from bayes.datasets import Samples
from bayes.files.cells import Cells
from bayes.files.columns import Wanted, feature_columns, has_labels, label_column
from bayes.files.labels import classes_of, label_list, label_of, place
from bayes.files.layout import Layout
from bayes.files.lines import Table
from bayes.files.source import MAX_CLASSES, MAX_VALUES, Source

TEST = re.compile(r"(?i)(?<![a-z])(test|unknown|unlabel|query)|^new.?(data|samples)?\d*$|测试|待")
Parts = tuple[list[Floats], "pd.Series[str]", Layout]


@dataclass(frozen=True, eq=False)
class Training(Samples):
    layout: Layout
    sizes: list[int]  # of the files


def doubts_header(files: list[Source]) -> bool:
    """Whether --header has a doubt to settle. If it has none, it speaks of the training files."""
    for table in _tables(files, None):
        labels = table.file.labels
        if table.doubtful or (labels and len(label_list(labels)) > len(table.rows)):
            return True
    return False


def training_set(
    files: list[Source], label: str | int | None, features: Wanted, insist: bool
) -> Training:
    tables, per_class = _tables(files, None, insist), len(files) > 1 or files[0].name
    if label is not None and (per_class or files[0].labels):
        raise ValueError(say("--label names a column of one file with samples of every class."))
    if per_class:
        parts, labels, layout = _file_per_class(files, tables, features)
    else:
        parts, labels, layout = _labelled_file(next(tables), label, features)
    files[0].limit(labels.nunique(), MAX_CLASSES, say("classes"))
    names = [layout.names[k] or f"column {k}" for k in layout.features if layout.names]
    X = pd.DataFrame(np.vstack(parts), columns=names) if names else np.vstack(parts)
    notes, sizes = tuple(files[0].options.notes), [len(part) for part in parts]
    return Training(X, _typed(labels), layout, sizes, notes=notes)


def test_set(files: list[Source], like: Samples, features: Wanted) -> Samples:
    names, places = getattr(like.X, "columns", []), list(range(1, np.shape(like.X)[1] + 1))
    named = dict(zip(places, map(str, names)))
    layout = like.layout if isinstance(like, Training) else Layout(places, named, named, places)
    known, parts, truths = {str(k): k for k in np.unique(like.y).tolist()}, [], []
    wanted = [layout.names[k] for k in layout.features if layout.names]
    for table in _tables(files, wanted, narrow=len(places) == 1):
        file, name = table.file, label_of(table.file.name, known)
        if name and name not in known:
            raise file.stop(say("{0!r} is not one of the classes {1}.", name, [*known]))
        allowed, labels = [name] if name else [*known], pd.Series(name, table.rows.index)
        chosen, k = layout.match(table, allowed, features)
        parts.append(table.numbers(chosen))
        if file.labels:
            labels = classes_of(_own_labels(table, file.labels), file.labels, allowed)
        elif k and not table.rows[k].isin(["", "?", "？"]).all():
            labels = classes_of(table.rows[k], file, allowed)
        elif not name and len(files) > 1:
            file.note(say("it has no labels, so no errors are counted."))
        truths += [known.get(label) for label in labels]
    X = pd.DataFrame(np.vstack(parts), columns=names) if len(names) else np.vstack(parts)
    y = None if None in truths else np.array(truths)
    return Samples(X, y, notes=tuple(files[0].options.notes))


def _tables(
    files: list[Source], known: Collection[str] | None, insist: bool = False, narrow: bool = False
) -> Iterator[Table]:
    """One at a time, since text takes much more room than numbers."""
    total = 0
    for file in files:
        owner = file.name or (file.stem if known is None and len(files) > 1 else "")
        single = narrow or (known is None and bool(owner or file.labels))
        cells = Cells(file, single)
        if file.labels and file.options.transposed is None:
            (rows, columns), n = cells.grid.shape, len(label_list(file.labels))
            if rows == columns == n:
                raise file.orientation_doubt(test=known is not None)
            if rows < columns == n:
                file.note(say("it has a column for each label, so its samples are columns."))
                file.options = replace(file.options, transposed=True)
                cells = Cells(file, single)
        file.limit(total := total + cells.grid.size, MAX_VALUES, say("cells with those before it"))
        yield Table(cells, known, owner, insist)


def _own_labels(table: Table, file: Source) -> "pd.Series[str]":
    texts, n = label_list(file), len(table.rows)
    if len(texts) == n + 1:
        if file.options.header or texts.eq(texts.iloc[0]).sum() == 1:
            return texts[1:]
        if file.options.header is None and texts.iloc[0] == "0":  # as pandas names a column
            raise file.stop(say("it has a line too many. If that is a header, use --header."))
    if len(texts) != n:
        raise file.stop(
            say("it has {0} labels, but {1} has {2} samples.", len(texts), table.file, n)
        )
    return texts


def _labelled_file(table: Table, label: str | int | None, wanted: Wanted) -> Parts:
    file = table.file
    k = 0 if file.labels else label_column(table, label, wanted)
    texts = _own_labels(table, file.labels) if file.labels else table.rows[k]
    labels = classes_of(texts, file.labels or file, ())
    if not file.options.exact_labels and len(lone := labels.drop_duplicates(keep=False)):
        fault = say("no other sample has the label {0!r}.", lone.iloc[0])
        advice = say("Mend it, see --label, or keep the class with --exact-labels.")
        raise (file.labels or file).stop(f"{fault} {advice}", at=place(lone))
    features = feature_columns(table, k, wanted)
    layout = Layout(table.columns, table.names, table.hints, features, k, file.options.transposed)
    return [table.numbers(features)], labels, layout


def _file_per_class(files: list[Source], tables: Iterator[Table], wanted: Wanted) -> Parts:
    given, options = [file.name or file.stem for file in files], files[0].options
    classes = classes_of(pd.Series(given), files[0], ())
    paths = [(os.path.realpath(file.path), file.part) for file in files]
    parts, starts, layout = list[Floats](), set(), Layout([], {}, {}, [])
    for table, name, path in zip(tables, given, paths):
        file = table.file
        if paths.count(path) > 1 or (not file.name and given.count(name) > 1):
            raise file.stop(say("it is given twice, or has another file's name. See NAME=FILE."))
        tested = TEST.search(name) and not all(map(TEST.search, given))
        if not file.name and (tested or has_labels(table)):
            fault = say("several training files must be one class each, or be given as NAME=FILE.")
            advice = say("A test file goes after --test, and a list of labels after --label-file.")
            raise file.stop(f"{fault} {advice}")
        chosen = feature_columns(table, None, wanted)
        if parts and len(chosen) != len(layout.features):
            sizes = len(chosen), len(layout.features)
            fault = say("it has {0} features, and the first file {1}.", *sizes)
            raise file.stop(fault + " " + say("If samples are columns, use --samples-in-columns."))
        chosen = layout.by_name(table) or chosen
        if not parts or (table.hints and not layout.hints):
            layout = Layout(table.columns, table.names, table.hints, chosen, 0, options.transposed)
        parts.append(table.numbers(chosen))
        first = tuple(table.rows.iloc[0])
        starts.add(first if not table.names and (len(first) > 1 or first == ("0",)) else path)
    if len(starts) == 1 < len(parts) and options.header is None:  # all the files start alike
        raise table.header_doubt()
    if options.transposed is None and not layout.names and all(len(X) < X.shape[1] for X in parts):
        raise files[0].orientation_doubt(test=False)
    return parts, classes.repeat([len(X) for X in parts]), layout


def _typed(labels: "pd.Series[str]") -> Labels:
    """Integers if all the labels are, so that 2 sorts before 10; else text."""
    texts = np.array(list(labels))
    whole = all(re.fullmatch(r"0|-?[1-9][0-9]{0,14}", text) for text in set(labels))
    return texts.astype(int) if whole else texts
