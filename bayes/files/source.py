"""A file that the user named: what was said about it, and what we say about it."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from bayes._words import say

MAX_BYTES, MAX_UNPACKED, MAX_CELLS, MAX_VALUES = 50_000_000, 200_000_000, 5_000_000, 50_000_000
MAX_FEATURES, MAX_CLASSES = 1000, 200


@dataclass(frozen=True)
class Options:
    """The command's options for one set. None leaves a question to the file."""

    encoding: str | None = None
    transposed: bool | None = None
    header: bool | None = None
    footer: bool | None = None
    decimal: str | None = None
    exact_labels: bool = False
    ignore_case: bool = False
    notes: dict[str, None] = field(default_factory=dict)  # what the files settled, each once


class FileError(ValueError):
    """A file cannot be read, or can be read in two ways."""


class Source:
    """A path, and the class in NAME=FILE if one is given. A path that exists is a path."""

    def __init__(self, text: str | os.PathLike[str], options: Options) -> None:
        name, _, path = os.fspath(text).partition("=")
        named = name.strip() and path and isinstance(text, str) and not os.path.lexists(text)
        self.name, self.path = (name, Path(os.path.expanduser(path))) if named else ("", Path(text))
        self.options = options

    def stop(self, message: str, at: tuple[object, ...] = ()) -> FileError:
        """The error to raise. `at` is a line's number, or a cell's row and column."""
        place = str(self.path)
        if len(at) == 1:
            place = say("{0}, line {1}", place, *at)
        elif at:
            line, column = at[::-1] if self.options.transposed else at
            place = say("{0}, line {1}, column {2}", place, line, column)
        return FileError(say("{0}: {1}", place, message))

    def note(self, message: str) -> None:
        self.options.notes[say("{0}: {1}", self.path, message)] = None

    def limit(self, size: int, most: int, unit: str) -> None:
        if size > most:
            raise self.stop(say("it has at least {0:,} {1}; the limit is {2:,}.", size, unit, most))
