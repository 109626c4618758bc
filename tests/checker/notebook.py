"""Run a notebook in this process, and keep its names and figures for the claims about it."""

import contextlib
import io
import tempfile
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import matplotlib.pyplot as plt

from bayes import book, plots
from book._tools.pages import cells
from tests import drawn

WATCHED = {
    plots: ["regions", "ellipses", "samples", "densities", "posteriors", "classification"],
    book: ["draw_plane", "draw_3d"],
}


@dataclass
class Cell:
    source: str
    names: SimpleNamespace = None  # as they stand after the cell
    printed: str = ""
    figures: list = field(default_factory=list)
    checks: list = field(default_factory=list)  # (axes, test) for what the package drew


class Added:
    """Axes, with only the artists that one call added to them."""

    def __init__(self, ax, earlier):
        self.ax, self.artists = ax, [a for a in ax.get_children() if a not in earlier]

    def get_children(self):
        return [artist for artist in self.artists if artist.axes]  # unless removed since

    def __getattr__(self, name):
        return getattr(self.ax, name)


def watched(function, cell):
    def call(model, *args, **options):
        given = [a for a in [*args, *options.values()] if isinstance(a, plt.Axes)]
        earlier = given[0].get_children() if given else []
        result = function(model, *args, **options)
        options.pop("ax", None)
        added = Added(given[0] if given else result, earlier)
        check = partial(getattr(drawn, function.__name__), added, model, *args, **options)
        cell.checks.append((added.ax, check))
        return result

    return call


def execute(cell, names):
    def show():
        cell.figures.append(plt.gcf())
        plt.close()

    with contextlib.ExitStack() as stack:
        for module, functions in WATCHED.items():
            for name in functions:
                stack.enter_context(
                    mock.patch.object(module, name, watched(getattr(module, name), cell))
                )
        stack.enter_context(mock.patch.object(plt, "show", show))
        output = stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
        exec(cell.source, names)
    cell.names, cell.printed = SimpleNamespace(**names), output.getvalue()


@cache
def run(path):
    """The notebook's code cells, run in an empty folder as a downloaded copy would be."""
    done, names = [Cell(cell.source) for cell in cells(path, "code")], {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), plt.rc_context():
        for cell in done:
            execute(cell, names)
        assert not list(Path().iterdir()), f"{path.name} leaves files behind"
    return done
