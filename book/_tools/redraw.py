"""Draw each figure a second time for a phone: narrower, with lettering of the same size.

This is an extension of the notebooks' kernels. `notebooks.py` starts it, and
`extensions/outputs.py` puts its pictures on the pages. Lengths are in inches.
"""

import base64
import copy
import io
import re
from collections.abc import Iterator
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.formatters import BaseFormatter
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure, FigureBase
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.transforms import Bbox, Transform
from mpl_toolkits.mplot3d import Axes3D

PHONE = "image/x-phone-png"
ROOM = 3.3  # for a panel; with its labels it takes 4, and 10 points are then 11 px of 360
GAP = 0.12
SMALLEST = 9  # points


def extent(artist: Any) -> Bbox:
    figure = artist.get_figure()
    box: Bbox = artist.get_tightbbox()
    return box.transformed(figure.dpi_scale_trans.inverted())


def inches(figure: Figure) -> Transform:
    """From inches to fractions of the figure, which stay right when its margins are cut off."""
    return figure.dpi_scale_trans - figure.transFigure


def wrap(text: Text, width: float) -> None:
    """Break a title or a label at spaces, though not inside a formula."""
    if text.get_text() and extent(text).width > width:
        lines: list[str] = []
        for word in re.findall(r"(?:\$.*?\$|\S)+", text.get_text()):
            text.set_text(f"{lines[-1]} {word}" if lines else word)
            if lines and extent(text).width <= width:
                lines[-1] = text.get_text()
            else:
                lines.append(word)
        text.set_text("\n".join(lines))


def label_shared_axes(ax: Axes, first_in_row: bool) -> Iterator[tuple[Axis, str, dict[str, Any]]]:
    """Panels that share an axis have it labelled once, at an edge of the grid that they leave."""
    for name, side in [("x", "labelbottom"), ("y", "labelleft")]:
        peers = getattr(ax, f"get_shared_{name}_axes")().get_siblings(ax)
        axes = [getattr(peer, f"{name}axis") for peer in peers]
        labels = {axis.get_label_text() for axis in axes} - {""}
        if len(peers) > 1:
            wanted = name == "x" or first_in_row
            ticked = any(a.majorTicks[0].label1.get_visible() for a in axes)
            label = ax.get_ylabel() if name == "y" else ax.get_xlabel()
            label = label or (labels.pop() if len(labels) == 1 else "")
            yield getattr(ax, f"{name}axis"), label if wanted else "", {side: ticked and wanted}


def size_for(figure: Figure, ax: Axes, width: float) -> tuple[float, float]:
    """The size of a panel that may be this wide."""
    wide, tall = ax.get_position().transformed(inches(figure).inverted()).size
    if ax.name == "3d":
        return width + 0.2, width + 0.2
    if ax.get_aspect() == "auto":
        return width, min(tall, 0.85 * width)
    return width, tall * width / wide


def set_legend(figure: Figure, old: Legend, top: float) -> float:
    """Draw a legend under the panels, where it takes no width and covers no data."""
    words = old.get_texts()
    widest = max(extent(word).width for word in words)
    new = figure.legend(
        [handle for handle in old.legend_handles if handle],
        [word.get_text() for word in words],
        title=old.get_title().get_text(),
        ncols=max(1, int((ROOM + 0.6) / (widest + 0.45))),
        loc="upper center",
        bbox_to_anchor=inches(figure).transform((ROOM / 2 - 0.2, top)),
        frameon=False,
        borderaxespad=0,
        borderpad=0,
        columnspacing=1,
        handletextpad=0.4,
    )
    for word, original in zip(new.get_texts(), words):
        word.set(fontproperties=original.get_fontproperties(), parse_math=original.get_parse_math())
        wrap(word, ROOM)
    return float(extent(new).y0) - GAP


def set_colour_bar(figure: Figure, ax: Axes, top: float) -> float:
    """Lay a colour bar under the panels."""
    old = vars(ax)["_colorbar"]  # matplotlib has no public way from the axes to their bar
    place = Bbox.from_bounds(0, top - 0.15, ROOM, 0.15).transformed(inches(figure))
    below = figure.add_axes(place.bounds)
    label = ax.get_ylabel() or ax.get_xlabel()
    figure.colorbar(old.mappable, cax=below, orientation="horizontal", label=label)
    below.xaxis.set(major_locator=old.locator, major_formatter=old.formatter)
    ax.set_visible(False)
    return float(extent(below).y0) - GAP


def stack(figure: Figure) -> None:
    """Set the panels one above another, or in pairs if there are many."""
    figure.set_layout_engine("none")
    places: dict[tuple[float, ...], list[Axes]] = {}
    for ax in figure.axes:  # twin axes share a place
        if not hasattr(ax, "_colorbar"):
            places.setdefault(tuple(ax.get_position(original=True).bounds), []).append(ax)
    panels = list(places.values())
    columns = 2 if len(panels) > 6 else 1
    width = ROOM if columns == 1 else (ROOM + 0.05) / 2
    sizes = [size_for(figure, twins[0], width) for twins in panels]
    changes = [
        change
        for k, twins in enumerate(panels)
        if len(twins) == 1
        for change in label_shared_axes(twins[0], k % columns == 0)
    ]
    for axis, label, ticks in changes:
        axis.set_label_text(label, visible=True)
        axis.set_tick_params(**ticks)

    def put(twins: list[Axes], left: float, top: float, size: tuple[float, float]) -> None:
        box = Bbox.from_bounds(left, top - size[1], *size)
        for ax in twins:
            ax.set(axes_locator=None)
            ax.set_position(box.transformed(inches(figure)))

    top, legends, boxes = 0.0, list(figure.legends), []
    figure.legends.clear()
    for start in range(0, len(panels), columns):
        row = [
            (twins, k * (width + 0.2), size)
            for k, (twins, size) in enumerate(zip(panels[start:][:columns], sizes[start:]))
        ]
        axes, own = [ax for twins, _, _ in row for ax in twins], []
        for ax in axes:
            if legend := ax.get_legend():
                own.append(legend)
                ax.legend_ = None
            for text in (ax.title, ax.xaxis.label):
                wrap(text, width + 0.2)
        for twins, left, size in row:
            put(twins, left, 0, size)
        box = Bbox.union([extent(ax) for ax in axes])
        for twins, left, size in row:
            put(twins, left, top - box.y1, size)
        boxes.append(box)
        top -= box.height + GAP
        for legend in own:
            top = set_legend(figure, legend, top)
    for legend in legends:
        top = set_legend(figure, legend, top)
    for ax in [ax for ax in figure.axes if hasattr(ax, "_colorbar")]:
        top = set_colour_bar(figure, ax, top)
    set_shared_labels(figure, min(box.x0 for box in boxes), top)


def set_shared_labels(figure: Figure, left: float, bottom: float) -> None:
    for text in figure.texts:  # a title or a label for all the panels
        above = text.get_position()[1] > 0.5
        if text.get_rotation() == 90:
            place, align = (left, bottom / 2), ("right", "center")
        else:
            wrap(text, ROOM + 0.4)
            place, align = (
                (ROOM / 2, GAP if above else bottom),
                ("center", "bottom" if above else "top"),
            )
        text.set(position=inches(figure).transform(place), ha=align[0], va=align[1])


def save_for_phone(figure: Figure) -> bytes:
    figure = copy.deepcopy(figure)
    plt.close(figure)  # the copy joins pyplot's figures, and would be shown
    for text in figure.findobj(Text):
        text.set_fontsize(max(text.get_fontsize(), SMALLEST))
    for ax in figure.axes:
        if isinstance(ax, Axes3D):  # its labels stand off by a share of its size
            for axis in (ax.xaxis, ax.yaxis, ax.zaxis):
                axis.labelpad += 4
    stack(figure)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=200, bbox_inches="tight", pad_inches=0.04)
    return picture.getvalue()


def for_phone(figure: Figure) -> str | None:
    try:
        return base64.b64encode(save_for_phone(figure)).decode()
    except Exception:  # an unusual figure keeps its one picture; the tests ask for two of ours
        return None


def load_ipython_extension(shell: Any) -> None:
    """Whenever a figure is shown, display the phone's version too, in a format of its own."""
    formatter: Any = BaseFormatter(format_type=PHONE, print_method="_repr_phone_")
    formatter.for_type(FigureBase, for_phone)  # IPython would drop what is registered for Figure
    shell.display_formatter.formatters[PHONE] = formatter
