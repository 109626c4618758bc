"""Read samples from a user's files.

What a file settles is read so, and noted. What can be read in two ways stops the run, with an
option for each reading. `text`, `formats` and `cells` split a file; `lines`, `columns`, `layout`
and `labels` make the decisions; `numbers` converts; and `sets` puts the files together.
"""

import os
from collections.abc import Sequence

from bayes.datasets import Samples
from bayes.files.sets import doubts_header, test_set, training_set
from bayes.files.source import File, Options, sources

__all__ = ["read_samples"]


def read_samples(
    files: File | Sequence[File],
    *,
    like: Samples | None = None,
    label: str | int | None = None,
    label_file: File | None = None,
    features: Sequence[str | int] | None = None,
    encoding: str | None = None,
    samples_in_columns: bool | None = None,
    header: bool | None = None,
    footer: bool | None = None,
    decimal: str | None = None,
    exact_labels: bool = False,
    ignore_case: bool = False,
) -> Samples:
    """Read a training set or, with ``like``, a test set to match the training set ``like``.

    ``files`` is one file or several, and ``"NAME=FILE"`` gives a file's class. The other options
    are those of :doc:`the command <command-line>`, and messages name them as it does: for a test
    set, ``features``, ``label_file`` and ``samples_in_columns`` are the ``--test-`` options.
    ``features`` is a list, such as ``["height", 4, "6-9"]``.
    """
    files = [files] if isinstance(files, str | os.PathLike) else files
    if decimal not in (None, ".", ","):
        raise ValueError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    if not files or (like is not None and label is not None):
        raise ValueError("Give at least one file, and a label only for a training set.")
    wanted = [features] if isinstance(features, str) else features or []
    options = Options(
        encoding, samples_in_columns, header, footer, decimal, exact_labels, ignore_case
    )
    named = sources(files, options, label_file)
    if like is not None:
        return test_set(named, like, wanted)
    return training_set(named, label, wanted, bool(header) and not doubts_header(named))
