"""Decide which column of another file is which of the training file's."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from bayes._words import say
from bayes.files.columns import LABEL, Wanted, find, typed
from bayes.files.labels import label_of
from bayes.files.lines import Table
from bayes.files.numbers import counts_up

Found = tuple[list[int], int | None]


@dataclass(frozen=True)
class Layout:
    """A training file's columns, as its `Table` has them, and what each was used for."""

    columns: list[int]
    names: dict[int, str]
    hints: dict[int, str]
    features: list[int]
    label: int = 0  # no column, if the file was one class
    transposed: bool | None = None

    def by_name(self, table: Table) -> list[int]:
        """Another file's feature columns, if the names in both files tell them."""
        there = {name.casefold(): k for k, name in table.hints.items()}
        there |= {name: k for k, name in table.hints.items()}
        wanted = [self.hints[k] for k in self.features if self.hints]
        missing = [name for name in wanted if name.casefold() not in there]
        if counts_up(table.hints.values()):  # such names are only places
            return []
        if missing and self.names and table.names:
            names = list(table.names.values())
            raise table.file.stop(say("there is no column {0!r}, only {1}.", missing[0], names))
        return [] if missing else [there.get(name, there[name.casefold()]) for name in wanted]

    def match(self, table: Table, classes: Collection[str], wanted: Wanted) -> Found:
        """A test file's feature columns, and its label column or None."""
        square = len(table.rows) == len(table.columns) > 1 and not table.names
        if square and self.transposed and table.file.options.transposed is None:
            raise table.file.orientation_doubt(test=True)
        if not (features := find(table, wanted) or self.by_name(table)):
            return self._by_place(table, classes)
        if len(features) != len(self.features):
            raise table.file.stop(
                say("--test-features must name {0} column(s).", len(self.features))
            )
        name, label = self.hints.get(self.label, "").casefold(), None
        for k in (k for k in table.columns if k not in features):
            own = table.hints.get(k, "").casefold()
            new = own not in map(str.casefold, self.hints.values())
            if (self.label in self.hints and table.hints and own == name) or (
                new and LABEL.fullmatch(own)
            ):
                return features, k
            if new and _share(table, k, classes) > 0.5:
                label = k
        return features, label

    def _by_place(self, table: Table, classes: Collection[str]) -> Found:
        """The width tells: all the training file's columns or only the features, ± the label."""
        there, label = [k for k in table.columns if table.names.get(k) != ""], self.label
        every, forms = [k for k in self.columns if k != label], []
        for form in [every] if set(every) == set(self.features) else [every, self.features]:
            place = sum(k < label for k in form) if label else len(form)
            forms += [[*form[:place], label, *form[place:]], form]
        gaps = sorted(set(range(there[0], there[-1])) - set(there))
        if gaps and len(there + gaps) in map(len, forms):  # else a label may pass for a feature
            raise table.file.stop(say("this column is empty."), at=(table.rows.index[0], gaps[0]))
        fits = [dict(zip(form, there)) for form in forms if len(form) == len(there)]
        if not fits:
            advice = ""
            if len(table.rows) in map(len, forms) and table.file.options.transposed is None:
                advice = say("If its samples are columns, use --test-in-columns.")
            elif len(there) > len(self.features):
                advice = say("Name them with --test-features.")
            fault = say("it has {0} columns for {1} features.", len(there), len(self.features))
            raise table.file.stop(f"{fault} {advice}")
        if len(fits) > 1 and _share(table, fits[1][label], [*classes, "?"]) < 0.3:
            del fits[1]
        elif len(fits) > 1 and fits[1][label] not in table.numeric:
            del fits[0]
        ways = [[fit[k] for k in self.features] for fit in fits]
        if not set(every) <= set(fits[-1]):  # the features alone may still be in the file's order
            ways.append([ways[-1][sorted(self.features).index(k)] for k in self.features])
        if len(lists := list(dict.fromkeys(typed(table, way) for way in ways))) > 1:
            options = " / ".join(f"--test-features {text}" for text in lists)
            raise table.file.stop(say("its features may be any of these columns: {0}", options))
        return ways[0], fits[-1].get(label)


def _share(table: Table, k: int, classes: Collection[str]) -> float:
    """How much of a column is made of the classes' labels."""
    known = {label.casefold() for label in classes}
    return float(np.mean([label_of(text).casefold() in known for text in table.rows[k][:1000]]))
