"""Decide what each column of a training file is: the label, a feature, or the rows' names."""

import re
from collections.abc import Sequence

import numpy as np

from bayes._inputs import repeated
from bayes._words import say
from bayes.files.labels import MISSING, label_of, tidy
from bayes.files.lines import Table
from bayes.files.numbers import rough
from bayes.files.source import MAX_CLASSES, MAX_FEATURES

Wanted = Sequence[str | int]
LABEL = re.compile(
    r"(?i)(class|label|target|category|species|outcome|diagnosis)(es|s|[ _]?id)?|类别?|标签|分类"
)
ID = re.compile(r"(?i:(.*[\W_])?id|unnamed: 0|.*[学编序座]号)|.*[a-z]I[dD]|#|")
PERHAPS_ID = re.compile(
    r"(?i)((sample|row)[ _]?)?(no|nr|num|number|index|idx)\.?|sample|row|obs|subject"
)


def find(table: Table, wanted: Wanted) -> list[int]:
    """The columns with these names, numbers or ranges. Case counts only where it must."""
    found = []
    for item in wanted:
        name, names = tidy(str(item)), {} if isinstance(item, int) else table.names
        columns = [k for k in names if names[k] == name]
        columns = columns or [k for k in names if names[k].casefold() == name.casefold()]
        ends = [int(k) for k in re.findall(r"\d+", name)]
        if not columns and re.fullmatch(r"\d+( ?- ?\d+)?", name) and {*ends} <= {*table.columns}:
            inside = [k for k in table.columns if min(ends) <= k <= max(ends)]
            columns = inside[::-1] if ends[0] > ends[-1] else inside
        if not columns:
            there = [*table.names.values()] or typed(table, table.columns)
            raise table.file.stop(say("there is no column {0!r}, only {1}.", item, there))
        found += columns
    if repeated(found):
        raise table.file.stop(say("a column is named twice in {0}.", list(wanted)))
    return found


def typed(table: Table, columns: Sequence[int]) -> str:
    """Columns as they would be typed, such as 1,3-9. A name counts before a number."""
    if any(map(str.isdigit, table.names.values())):
        return ",".join(table.names[k] for k in columns)
    runs = np.split(np.array(columns), np.flatnonzero(np.diff(columns) != 1) + 1)
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def label_column(table: Table, label: str | int | None, features: Wanted) -> int:
    """The one that was asked for, is called so, or alone holds words; or else the last."""
    last, file, taken = table.columns[-1], table.file, find(table, features)
    free = [k for k in table.columns if k not in taken]
    called = [k for k in free if LABEL.fullmatch(table.names.get(k, ""))]
    words = [k for k in free if _is_words(table, k) and _could_be_labels(table, k)]
    k, more = called[-1] if called else words[0] if len(words) == 1 else last, list[int]()
    if label is not None:
        k, *more = find(table, [label])
    elif last in free and _could_be_labels(table, last) and (features or words != [k]):
        if k == last and not table.names and _in_blocks(table, free[0]) > _in_blocks(table, last):
            k = free[0]
        if k != last:
            both = typed(table, [k]), typed(table, [last])
            raise file.stop(
                say("the labels may be in two places: --label {0} or --label {1}", *both)
            )
    if label is None and (k != last or (table.names and k in table.numeric and not called)):
        file.note(say("the labels are in column {0!r}.", table.names.get(k) or k))
    n = table.rows[k].nunique()
    sure = label is not None or file.options.exact_labels or _is_words(table, k)
    if not (_could_be_labels(table, k) or (sure and 1 < n <= MAX_CLASSES)):
        fault = say(
            "column {0} is unlike labels, with {1} value(s) in {2} rows.", k, n, len(table.rows)
        )
        advice = say("Use --label or --label-file, or give a file for each class.")
        if len(table.rows) < len(table.columns):
            advice += " " + say("If samples are columns, use --samples-in-columns.")
        raise file.stop(f"{fault} {advice}")
    if more or k in taken:
        raise file.stop(say("the label must be one column, and cannot be a feature."))
    return k


def has_labels(table: Table) -> bool:
    """Whether a file that was given as one class has a column of several."""
    fractions = [(values % 1 > 0).any() for values in rough(table.rows[:1000]).T]
    last = table.columns[-1]
    most = min(len(table.rows) / 3, 10 if len(fractions) > 1 else 3)
    counted = all(fractions[:-1]) and not fractions[-1] and table.rows[last].nunique() <= most
    suspects = [k for k in table.columns if LABEL.fullmatch(table.names.get(k, ""))]
    suspects += [k for k in table.columns if _is_words(table, k) or (counted and k == last)]
    return any(_could_be_labels(table, k) for k in suspects)


def feature_columns(table: Table, label: int | None, features: Wanted) -> list[int]:
    """The columns that were asked for, or else all that do not name the rows."""
    others = [k for k in table.columns if k != label]
    chosen = find(table, features) or others
    table.file.limit(len(chosen), MAX_FEATURES, say("features"))
    if not features and len(others) > 1:
        chosen = [k for k in others if not _names_the_rows(table, k, others)]
        for k in sorted({*others} - {*chosen}):
            table.file.note(say("column {0!r} is left out.", table.names.get(k) or k))
    if not chosen:
        raise table.file.stop(say("there is no column of numbers besides the labels."))
    return chosen


def _is_words(table: Table, k: int) -> bool:
    """Whether a column is text, rather than numbers with units or gaps."""
    texts = [text for text in table.rows[k][:100] if text.casefold() not in ("", *MISSING)]
    return bool(texts) and all(re.match(r"\W*[^\W\d]", text) for text in texts)


def _could_be_labels(table: Table, k: int) -> bool:
    """Whether a few values repeat down a column. A fraction that stands alone was measured."""
    texts = table.rows[k][table.rows[k] != ""]
    if texts.nunique() > 5 * MAX_CLASSES:
        return False
    counts = texts.map({text: label_of(text) for text in texts.unique()}).value_counts()
    measured = any(re.fullmatch(r"-?\d*[.,]\d+", text) for text in counts.index[counts == 1])
    return 2 <= len(counts) <= len(texts) * 2 / 3 and not measured


def _in_blocks(table: Table, k: int) -> bool:
    """Whether equal values stand together in long runs, as the labels of sorted samples do."""
    texts = table.rows[k]
    return 1 < texts.ne(texts.shift()).sum() == texts.nunique() < len(texts) / 4


def _names_the_rows(table: Table, k: int, others: list[int]) -> bool:
    name, texts, n = table.names.get(k), table.rows[k], len(table.rows)
    sure = name is not None and ID.fullmatch(name)
    if k not in table.numeric:  # the samples' names or, in a file of one class, its name
        return bool(sure or not texts.any() or (_is_words(table, k) and texts.nunique() in (1, n)))
    if not all(re.fullmatch(r"\d+", label_of(text)) for text in texts[:100]):
        return name == ""
    perhaps = name is not None and PERHAPS_ID.fullmatch(name)
    values, distinct = rough(table.rows[[k]])[:, 0], texts.nunique()
    span = np.ptp(values) + 1
    counts = n > 3 and np.mean(np.diff(values) == 1) > 0.65  # but for slips and new starts
    if name == "" or (sure and distinct > 0.9 * n) or ((sure or perhaps) and counts):
        return True
    from_one = values.min() <= 1 and (counts or distinct == span == n > 3)
    crowded = distinct == n and n * (n - 1) / 2 > 10 * span  # measurements would have repeated
    serial = (name is None or name.isdigit()) and (
        (counts and n > 7) or (k == others[0] and n > 15 and np.median(values) > 1e5)
    )
    if sure or from_one or crowded or serial or (perhaps and distinct == n and name != "NO"):
        lists = typed(table, [j for j in others if j != k]), typed(table, others)
        problem = say("this may be an ID (--features {0}) or a feature (--features {1}).", *lists)
        raise table.file.stop(problem, at=(table.rows.index[0], k))
    return False
