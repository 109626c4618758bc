"""Damage the figures once they are drawn, as a slip in the drawing code would."""

import os
from functools import partial
from itertools import pairwise

import numpy as np
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Polygon, Rectangle
from matplotlib.text import Annotation

from tests.checker.figures import area, entries, look, marks, where
from tests.checker.mutants import Outcome
from tests.checker.page import Check


def place(line, points):
    getattr(line, "set_data_3d", line.set_data)(*points.T)


def move(artist, step):
    if isinstance(artist, Line2D):
        place(artist, where(artist) + step)
    elif isinstance(artist, Polygon | Rectangle):
        artist.set_xy(artist.get_xy() + step)
    elif isinstance(artist, Patch):
        artist.set_center(artist.get_center() + step)
    elif isinstance(artist, PathCollection):
        artist.set_offsets(artist.get_offsets() + step[:2])
    else:
        for path in artist.get_paths():
            path.vertices = path.vertices + step[:2]


def move_words(text, step):
    if isinstance(text, Annotation):
        text.xy = text.xy + step[:2]
    elif hasattr(text, "set_position_3d"):
        text.set_position_3d(text.get_position_3d() + step)
    else:
        text.set_position(text.get_position() + step[:2])


def swap_curves(a, b):
    first, second = where(a), where(b)
    place(a, second)
    place(b, first)


def swap_words(a, b):
    first, second = a.get_text(), b.get_text()
    a.set_text(second)
    b.set_text(first)


def name(artist):
    label = artist.get_gid() or str(artist.get_label())
    return f"{type(artist).__name__} {look(artist)}" if label.startswith("_") else label


def damages(figure):
    """(description, function, panel) for each. Of marks that look alike, one stands for all."""
    words = [[ax.title for ax in figure.axes]]
    for n, ax in enumerate(figure.axes, 1):
        limits = [getattr(ax, f"get_{a}lim")() for a in "xyz" if hasattr(ax, f"{a}axis")]
        step = np.ptp(limits, axis=1) * [0.11, 0.07, 0.09][: len(limits)]
        seen = [a for a in marks(ax) if not isinstance(a, PolyCollection) or area(a) > 1e-9]
        distinct = list({(a.get_gid(), look(a)): a for a in seen}.values())
        for artist in distinct:
            yield f"panel {n}: move {name(artist)}", partial(move, artist, step), ax
            yield f"panel {n}: remove {name(artist)}", artist.remove, ax
        for a, b in pairwise(a for a in distinct if isinstance(a, Line2D)):
            if not np.array_equal(where(a), where(b)):
                yield f"panel {n}: swap {name(a)} and {name(b)}", partial(swap_curves, a, b), ax
        for text in ax.texts:
            yield f"panel {n}: move {text.get_text()!r}", partial(move_words, text, 3 * step), None
        words += [ax.texts, [text for text, _ in entries(ax)], [ax.xaxis.label, ax.yaxis.label]]
    for a, b in (pair for group in words for pair in pairwise(group)):
        if a.get_text() and b.get_text() and a.get_text() != b.get_text():
            yield f"swap {a.get_text()!r} and {b.get_text()!r}", partial(swap_words, a, b), None


def fate(page, number, damage, panel):
    """The damage is done in a copy of this process, so that it needs no undoing."""
    if (child := os.fork()) == 0:
        status = 2
        try:
            damage()
            status = 1
            Check(page, "mutant", "", partial(page.look, number, panel)).run()
            status = 0
        finally:
            os._exit(status)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, 1), f"Figure {number} could not be damaged with {damage}"
    return "caught" if status else "survived"


def outcomes(page):
    for number in page.figures:
        for description, damage, panel in damages(page.drawings[number].figures[0]):
            yield Outcome("figure", fate(page, number, damage, panel), f"{number}, {description}")
