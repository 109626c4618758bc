"""Decide which spellings are one class."""

import re
import unicodedata
from collections.abc import Collection

import numpy as np
import pandas as pd

from bayes._words import say
from bayes.files.cells import Cells
from bayes.files.numbers import is_number, rough
from bayes.files.source import MAX_BYTES, Source

MISSING = ("na", "n/a", "#n/a", "nan", "null", "?", "inf", "#div/0!", "#value!")


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def label_of(text: str, known: Collection[str] = ()) -> str:
    """One label, however a program wrote it: +1, 1.0 or 1.000e+00; True or TRUE."""
    text = tidy(text)
    if re.fullmatch(r"\+\d{1,15}|[-+]?\d{1,15}[.,]0+|[-+]?\d\.\d+[eE]\+0\d", text):
        value = float(text.replace(",", "."))
        return str(int(value)) if value.is_integer() else text
    if text.lower() in ("true", "false"):
        return next((label for label in known if label.lower() == text.lower()), text)
    return text


def classes_of(texts: "pd.Series[str]", file: Source, known: Collection[str]) -> "pd.Series[str]":
    """Each row's class. The training set's spelling counts, or else the commonest."""
    counts, options = texts.value_counts(), file.options
    unit = say("characters of labels, when each is as long as the longest")
    file.limit(len(texts) * max(map(len, counts.index)), MAX_BYTES, unit)
    classes, seen = dict[str, str](), {_bare(label): label for label in known}
    for text in counts.index:
        label, problem = label_of(text, seen.values()), ""
        other = label if label in known else seen.setdefault(_bare(label), label)
        if not label or re.search(r"[\x00-\x1f\x7f]", text):
            problem = say("the label is missing, or holds a line break or a control code.")
        elif other != label and options.ignore_case:
            label = other
        elif other != label and known:
            problem = say("{0!r} is no class, but --ignore-case takes it for {1!r}.", label, other)
        elif other != label and not options.exact_labels:
            problem = say(
                "{0!r} may be {1!r} (--ignore-case) or not (--exact-labels).", label, other
            )
        elif _bare(label) in MISSING and not (options.exact_labels or label in known):
            problem = say("{0!r} may be a missing label. Mend it, or use --exact-labels.", label)
        if known and label not in known and not problem:
            problem = say("{0!r} is not one of the classes {1}.", label, [*known])
            problem += " " + say("Name the files' classes with NAME=FILE, or see --test-features.")
        if problem:
            raise file.stop(problem, at=place(texts[texts == text]))
        classes[text] = label
    return texts.map(classes)


def place(labels: "pd.Series[str]") -> tuple[object, ...]:
    """The row and column of the first of these labels, if they come from a column."""
    return (labels.index[0], labels.name) if labels.name else ()


def label_list(file: Source) -> "pd.Series[str]":
    """The labels in a file of their own: one row, or one column with or without row numbers."""
    cells = Cells(file)
    grid = cells.grid
    if len(grid) == 1:  # without numbers in it, nothing tells `Cells` the separator
        row = grid.iloc[0].tolist()
        parts = re.split("[,;，]", " ".join(row))
        return pd.Series(parts if len(parts) > 1 else row)
    if len(grid.columns) == 2 and (np.diff(rough(grid.iloc[1:, :1])[:, 0]) == 1).all():
        grid = grid.iloc[:, 1:]
    if len(grid.columns) > 1 and (cells.separator != " " or is_number(str(grid.iat[-1, 0]))):
        raise file.stop(say("the labels must be one row or one column."))
    return pd.Series([" ".join(row) for row in grid.to_numpy()], grid.index, name=1)


def _bare(label: str) -> str:
    """A label without what is easily typed in two ways: case, spaces, zeros and a final stop."""
    plain = unicodedata.normalize("NFKC", label).casefold().replace(" ", "")
    return plain.lstrip("0").rstrip(".,;。")
