"""What all figures share: their axes, their legend, and lettering that shows names as typed."""

from contextlib import suppress
from functools import cache
from importlib.resources import files

import matplotlib.pyplot as plt
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from bayes.classifier import Classifier

Keys = dict[str, Artist]  # a legend's entries

# matplotlib's own font has no Chinese; these come with the system.
_CHINESE = ["CJK SC", "CJK", "Source Han", "WenQuanYi"]  # Linux
_CHINESE += ["YaHei", "SimHei", "PingFang", "Heiti", "Hiragino"]  # Windows and macOS


def axes(ax: Axes | None, solid: bool = False) -> Axes:
    """The given axes or new ones, which are 3-D if `solid`."""
    if ax is None:
        ax = plt.figure(layout="constrained").add_subplot(projection="3d" if solid else None)
    if solid != (ax.name == "3d"):
        raise ValueError("Axes made with projection='3d' are for three features, and only those.")
    return ax


@cache
def _add_font() -> None:
    with suppress(ModuleNotFoundError):  # the extra `zh` is optional
        font = files("noto_cjk_sans_otc") / "NotoSansCJK-Regular.ttc"
        font_manager.fontManager.addfont(str(font))


def fonts() -> list[str]:
    """The current font families, followed by one that has Chinese, if any is installed."""
    _add_font()
    installed = sorted({font.name for font in font_manager.fontManager.ttflist})
    chinese = [name for key in _CHINESE for name in installed if key in name]
    return list(dict.fromkeys([*plt.rcParams["font.family"], *chinese[:1]]))


def name_axes(model: Classifier, ax: Axes) -> None:
    """Name each axis after its feature, for up to three features."""
    d = model.densities[0].mean.size
    for k, axis in enumerate("xyz"[:d]):
        name = getattr(ax, f"set_{axis}label")
        if model.features:
            pad = 12 if d == 3 else None
            name(str(model.features[k]), labelpad=pad, parse_math=False, fontfamily=fonts())
        else:
            name(f"$x_{k + 1}$" if d > 1 else "$x$")


def legend(ax: Axes, keys: Keys, title: str = "") -> None:
    """A legend beside the axes, where it covers nothing."""
    anchor = (1.2, 0.85) if ax.name == "3d" else (1, 1)
    box = ax.legend(keys.values(), keys, loc="upper left", bbox_to_anchor=anchor, frameon=False)
    box.set_title(title)
    for text in [*box.get_texts(), box.get_title()]:
        text.set(parse_math=False, fontfamily=fonts())


def extend_legend(ax: Axes, keys: Keys) -> None:
    """Add entries under those that the legend has."""
    if box := ax.get_legend():
        marks = filter(None, box.legend_handles)
        old = {text.get_text(): mark for text, mark in zip(box.get_texts(), marks)}
        legend(ax, old | keys, box.get_title().get_text())
