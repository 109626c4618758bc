"""Read a figure as its reader does: by its legend, its lettering and the places of its marks."""

import numpy as np
from matplotlib.collections import Collection, PathCollection
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Annotation

from tests.drawn import artists, points


def marks(ax):
    """All that is drawn on the axes, apart from lettering."""
    return [a for a in [*ax.lines, *ax.patches, *ax.collections] if len(where(a))]


def where(artist):
    """The points of a line, or the corners of an area, a row each."""
    if isinstance(artist, Line2D):
        return points(artist)
    if isinstance(artist, Patch):
        return artist.get_patch_transform().transform(artist.get_path().vertices)
    if isinstance(artist, PathCollection):
        return np.asarray(artist.get_offsets())
    return np.vstack([path.vertices for path in artist.get_paths()] or [np.empty((0, 2))])


def area(artist):
    x, y = where(artist).T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def look(artist):
    """What tells an artist from the others: its colour, and its line and marker or its hatch."""
    if isinstance(artist, Line2D):
        line, marker = artist.get_linestyle(), artist.get_marker()
        colour = artist.get_markerfacecolor() if line == "None" else artist.get_color()
        return "hollow" if colour == "none" else to_hex(colour), line, marker
    colour = artist.get_facecolor()
    if isinstance(artist, Collection):
        colour = colour[0] if len(colour) else "none"
    return to_hex(colour), artist.get_hatch()


def entries(ax):
    legend = ax.get_legend()
    return zip(legend.get_texts(), legend.legend_handles, strict=True) if legend else []


def named(ax, words, among=None):
    """The artists that look as the legend's entry with these words does, in `ax` or `among`."""
    handles = [handle for text, handle in entries(ax) if text.get_text() == words]
    assert len(handles) == 1, f"the legend has no entry {words!r}"
    return [a for a in marks(among or ax) if look(a) == look(handles[0])]


def curve(ax, words):
    """The x and y of the one line that the legend gives these words."""
    (line,) = named(ax, words)
    return points(line).T


def tagged(ax, gid):
    """The points of the artists with this gid, a row each."""
    return np.vstack([where(artist) for artist in artists(ax, gid)])


def lettered(ax, words):
    """The point that the one piece of lettering with these words stands at or points to."""
    (text,) = [text for text in ax.texts if text.get_text() == words]
    if isinstance(text, Annotation):
        return np.array(text.xy)
    return np.array(getattr(text, "get_position_3d", text.get_position)())


def axes_names(ax):
    return [getattr(ax, f"get_{axis}label")() for axis in "xyz" if hasattr(ax, f"{axis}axis")]


def basics(figure):
    """What is true of every figure."""
    everything = [artist for ax in figure.axes for artist in marks(ax)]
    for ax in figure.axes:
        assert marks(ax), "a panel is empty"
        assert not artists(ax, "ellipse 0") or ax.get_aspect() == 1, "ellipses need equal axes"
        for text, handle in entries(ax):
            words = text.get_text()
            own = [a for a in [*ax.lines, *ax.patches, *ax.collections] if a.get_label() == words]
            shown = [a for a in own or everything if len(where(a)) and look(a) == look(handle)]
            assert shown, f"the legend lists {words!r}, but the figure does not draw it that way"
