"""Parts of a set: some of its classes, or a share that is held out for testing."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bayes._inputs import Labels
from bayes._words import say
from bayes.datasets import Samples
from bayes.files.labels import label_of
from bayes.files.sets import Training
from bayes.files.source import Source

Rows = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Chosen(Samples):
    places: pd.DataFrame  # each one's number from 1 as "sample", after its "file" if that is needed

    def names(self, rows: slice | Rows) -> list[str]:
        return [":".join(map(str, place)) for place in self.places.iloc[rows].to_numpy()]


def choose(data: Samples, rows: Rows, files: Sequence[Source] = ()) -> Chosen:
    """These rows, numbered as they are in the whole set or, given its files, in each of them."""
    places = pd.DataFrame({"sample": rows + 1})
    if isinstance(data, Training) and len(files) > 1:
        home = np.repeat(range(len(files)), data.sizes)[rows]
        places["sample"] -= np.cumsum([0, *data.sizes])[home]
        places.insert(0, "file", np.array(list(map(str, files)), dtype=object)[home])
    y = None if data.y is None else data.y[rows]
    return Chosen(data.X.take(rows, axis=0), y, places, notes=data.notes)


def named_classes(names: list[str] | None, y: Labels) -> Labels:
    known = {str(label): label for label in np.unique(y).tolist()}
    names = [label_of(name, known) for name in names or known]
    if unknown := [name for name in names if name not in known]:
        raise ValueError(say("{0!r} is not one of the classes {1}.", unknown[0], [*known]))
    return np.array([known[name] for name in names])


def split(y: Labels, rows: Rows, args: Namespace) -> tuple[Rows, Rows]:
    """The rows to train on and those to hold out. Each class has at least one of either."""
    rng, held = np.random.default_rng(args.seed), []
    for label in np.unique(y[rows]).tolist():
        members = rows[y[rows] == label]
        if len(members) < 2:
            raise ValueError(say("Class {0!r} has too few samples to split.", label))
        size = min(max(round(args.split * len(members)), 1), len(members) - 1)
        held += rng.choice(members, size, replace=False).tolist()
    return np.setdiff1d(rows, held), np.sort(held)
