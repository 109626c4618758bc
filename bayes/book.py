"""What the book's notebooks share. It dresses the book and is no part of the public interface."""

import matplotlib.pyplot as plt
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from mpl_toolkits.mplot3d import Axes3D

from bayes import _words, plots
from bayes.classifier import Classifier
from bayes.datasets import Samples

__all__: list[str] = []


def use_style(language: str = "en") -> None:
    """Give every figure the book's look. With "zh", tables and figures are in Chinese."""
    _words.language = language
    if language == "zh":
        plt.rc("font", family=plots.fonts()[::-1])  # a label with a formula uses only the first
    plt.rc("figure", figsize=(6.6, 3.6), dpi=150)
    plt.rc("figure.constrained_layout", use=True)
    plt.rc("axes", titlesize="medium", prop_cycle=cycler(color=plots.COLOURS))
    plt.rc("axes.spines", top=False, right=False)
    plt.rc("legend", frameon=False)


def draw_3d(model: Classifier, data: Samples) -> Axes3D:
    """The worked example's samples by decided class, always from the same side."""
    ax: Axes3D = plt.figure(figsize=(6.6, 5)).add_subplot(projection="3d")
    for point in data.X:  # a stem down to the floor gives the eye the depth
        ax.plot(*np.transpose([point, [*point[:2], 0]]), color="0.8", lw=0.5, zorder=0)
    plots.samples(model, data.X, data.y, ax=ax)
    ticks = [1000, 2000, 3000]
    ax.set(xlim=(0, 3200), ylim=(1200, 3700), zlim=(0, 3700))
    ax.set(xticks=[0, *ticks], yticks=ticks[1:], zticks=ticks)
    ax.set_box_aspect((3.2, 2.5, 2.8), zoom=0.93)
    ax.view_init(elev=20, azim=25)
    return ax


def draw_plane(model: Classifier, ax: Axes, length: float) -> None:
    """Mark the line between two means, x0 and the direction of w, on equal axes."""
    surface = model.boundary(*model.labels)
    first, second = (g.mean for g in model.densities)
    x0, normal = surface.x0, surface.w / np.linalg.norm(surface.w)
    along = np.array([-normal[1], normal[0]])
    in_order = sorted([first, second, x0], key=lambda point: point @ (second - first))
    ax.plot(*np.transpose(in_order), "--", color="0.35", lw=0.9)
    ax.plot(*x0, "ko", ms=4, zorder=5, gid="x0")
    ax.arrow(*x0, *length * normal, head_width=0.16, color="black", zorder=5, gid="w")
    corner = x0 + 0.32 * np.array([normal, normal + along, along])
    ax.plot(*corner.T, color="black", lw=0.7, gid="right angle")
    box = {"boxstyle": "round,pad=0.1", "fc": "white", "ec": "none", "alpha": 0.75}
    places = {"w": length * normal - 0.45 * along, "x_0": 0.55 * along - 0.4 * normal}
    for name, place in places.items():
        x, y = x0 + place
        ax.text(x, y, f"${name}$", ha="center", va="center", bbox=box, zorder=6)
    ax.set_aspect("equal")


def draw_map(model: Classifier, data: Samples, ax: Axes) -> None:
    """The regions of a model fitted to the worked example's first and third features."""
    plots.regions(model, ax=ax, limits=[(-300, 3400), (0, 3800)])
    plots.ellipses(model, ax=ax, distances=[1])
    plots.samples(model, data.X[:, [0, 2]], data.y, ax=ax)
    ax.set(ylabel="$x_3$", aspect="equal", xticks=range(0, 4000, 1000), yticks=range(0, 4000, 1000))
