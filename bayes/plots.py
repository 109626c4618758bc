"""Figures of a classifier. Each function draws on ``ax``, or on a new figure, and returns it.

A class keeps its colour and marker in every figure: the labels 1, 2, … by their number, and
any others by their sorted order.
"""

from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from mpl_toolkits.mplot3d import Axes3D
from numpy.typing import ArrayLike

from bayes._canvas import Keys, axes, extend_legend, legend, name_axes
from bayes._canvas import fonts as fonts
from bayes._inputs import Floats, Integers, Loss, Reals, as_classes, as_samples, distinct
from bayes._words import say
from bayes.classifier import Classifier
from bayes.datasets import Samples
from bayes.two_classes import RocCurve

__all__ = [
    "classification",
    "densities",
    "ellipses",
    "posteriors",
    "regions",
    "roc",
    "samples",
    "style",
]

# Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#555555")
MARKERS = "os^DvP<X>p"
FEW = 10  # so few samples are drawn boldly, or they would be overlooked
MOST = 2000  # more samples than this would hide each other


def densities(
    model: Classifier, *, ax: Axes | None = None, limits: ArrayLike | None = None
) -> Axes:
    r"""One feature: each class's :math:`p(x\mid\omega_i)P(\omega_i)`. The highest curve wins.

    ``limits`` is ``(left, right)``; by default it holds every class.
    """
    x = _line(model, limits)
    return _curves(model, x, np.exp(model.discriminants(x)), say("density × prior"), ax)


def posteriors(
    model: Classifier, *, ax: Axes | None = None, limits: ArrayLike | None = None
) -> Axes:
    """One feature: each class's posterior, with ``limits`` as in :func:`densities`."""
    x = _line(model, limits)
    return _curves(model, x, model.posteriors(x), say("posterior probability"), ax)


def regions(
    model: Classifier, *, ax: Axes | None = None, limits: ArrayLike | None = None, loss: Loss = None
) -> Axes:
    """Two features: the decision regions and their boundaries.

    ``limits`` is ``((left, right), (bottom, top))``; by default it holds every class.
    ``loss`` is as in :meth:`~bayes.Classifier.decide`.
    """
    box = _box(model, 2, limits)
    ax = axes(ax)
    u, v = np.meshgrid(*(np.linspace(low, high, 300) for low, high in box))
    grid = np.column_stack([u.ravel(), v.ravel()])
    scores = _scores(model, grid, loss)
    second, best = np.partition(scores, -2)[:, -2:].T
    for i in np.flatnonzero(np.isin(model.labels, model.decide(grid, loss=loss))).tolist():
        lead = (scores[:, i] - np.where(scores[:, i] == best, second, best)).reshape(u.shape)
        area = ax.contourf(u, v, lead, [0, np.inf], colors=[style(model, i)["color"]], alpha=0.16)
        area.set_gid(f"region {i}")
        if lead.min() < 0 < lead.max():
            line = ax.contour(u, v, lead, [0], colors="black", linewidths=1.1, zorder=3)
            line.set_gid(f"boundary {i}")
    ax.set(xlim=box[0], ylim=box[1])
    name_axes(model, ax)
    return ax


def ellipses(model: Classifier, *, ax: Axes | None = None, distances: ArrayLike = (1, 2)) -> Axes:
    """Two features: each class's mean, and its ellipses at these Mahalanobis distances."""
    _box(model, 2, None)
    ax = axes(ax)
    angle = np.linspace(0, 2 * np.pi, 200)
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    for i, g in enumerate(model.densities):
        for distance in np.atleast_1d(distances):
            points = g.mean + distance * circle @ g.factor
            ax.plot(*points.T, color=style(model, i)["color"], lw=1, gid=f"ellipse {i}")
        ax.plot(*g.mean, **style(model, i), mec="black", ms=7, zorder=4, gid=f"mean {i}")
    name_axes(model, ax)
    return ax


def samples(
    model: Classifier,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    ax: Axes | None = None,
    loss: Loss = None,
    by: str = "decision",
) -> Axes:
    """Each sample in the style of its decided class, or with ``by="truth"`` of its class in ``y``.

    With ``y``, the errors are ringed. Three features need a 3-D ``ax``. More are decided in full,
    then projected on the two directions that best separate the class means. Of more than 2,000
    samples, a random 2,000 are drawn, and the legend says so.
    """
    points = as_samples(X, model.densities[0].mean.size, model.features)
    (n, d), kept = points.shape, _kept(len(points))
    if by not in ("decision", "truth") or (by == "truth" and y is None):
        raise ValueError(f"by must be 'decision', or 'truth' if y is given; not {by!r}.")
    decided = as_classes(None, model.decide(points[kept], loss=loss), len(kept), model.labels)
    truth = decided if y is None else as_classes(X, y, n, model.labels)[kept]
    ax = axes(ax, solid=d == 3)
    places, size = _place(model, points[kept], ax), 6 if n < 150 else 4 if n < 800 else 3
    keys: Keys = {}
    for i, label in enumerate(model.labels):
        look = {**style(model, i), "ms": size, "mec": "white", "mew": 0.4 if size > 3 else 0.2}
        if n <= FEW:
            look |= {"ms": 9, "mec": "black", "mew": 1, "zorder": 6}
        if by == "truth":
            name, chosen, gid = say("class {0}", label), truth == i, f"class {i}"
        else:
            name, chosen, gid = say("decided {0}", label), decided == i, f"decided {i}"
        (keys[name],) = ax.plot(*places[chosen].T, ls="", gid=gid, **look)
    if (wrong := decided != truth).any():
        (ring,) = ax.plot(*places[wrong].T, "o", gid="wrong", mfc="none", mec="black")
        ring.set(ms=2 * look["ms"] if size > 3 else 4.5, mew=1 if size > 3 else 0.4)
        keys[say("error")] = ring
    notes = [] if loss is None else [say("minimum-risk rule")]
    if n > MOST:
        notes.append(say("{0} of {1} samples", f"{MOST:,}", f"{n:,}"))
    legend(ax, keys, "\n".join(notes))
    return ax


def classification(
    model: Classifier,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    ax: Axes | None = None,
    loss: Loss = None,
    by: str = "decision",
    training: Samples | None = None,
) -> Axes:
    """:func:`samples`, over the densities and thresholds of one feature or the regions of two.

    With one or two features, the ``training`` samples are drawn too, lighter and by their true
    class. With three features and two classes, the surface between them is drawn as a mesh.
    """
    d, keys = model.densities[0].mean.size, Keys()
    if d <= 2:
        sets = [X] if training is None else [X, training.X]
        seen = np.vstack(
            [_box(model, d, None).T, *(as_samples(s, d, model.features) for s in sets)]
        )
        margin = 0.03 * np.ptp(seen, axis=0)
        limits = np.column_stack([seen.min(axis=0) - margin, seen.max(axis=0) + margin])
        if d == 1:
            ax = densities(model, ax=ax, limits=limits)
            for curve in ax.get_lines()[-len(model.labels) :]:
                curve.set_marker("")  # they would pass for samples
            keys = _intervals(model, ax, loss)
        else:
            ax = ellipses(model, ax=regions(model, ax=ax, limits=limits, loss=loss))
            means = np.transpose([g.mean for g in model.densities])  # so would these, uncrossed
            (keys[say("mean")],) = ax.plot(*means, "k+", ms=13, mew=1, zorder=5)
        if training is not None:
            keys |= _training(model, training, ax)
    ax = samples(model, X, y, ax=ax, loss=loss, by=by)
    extend_legend(ax, keys)
    if d == 3 and len(model.labels) == 2:
        _mesh(model, ax, loss)
    return ax


def roc(curve: RocCurve, *, ax: Axes | None = None) -> Axes:
    """A curve from :func:`bayes.roc`, with its area, and the diagonal that guessing would give."""
    ax = axes(ax)
    ax.plot([0, 1], [0, 1], ":", color="0.5", lw=1)
    points = curve.false_positive_rate, curve.true_positive_rate
    ax.plot(*points, label=f"AUC = {curve.area:.4f}", gid="roc")
    ax.set(xlabel=say("false positive rate"), ylabel=say("true positive rate"), aspect="equal")
    ax.set_title(say("Positive class: {0}", curve.positive), parse_math=False, fontfamily=fonts())
    ax.legend(loc="lower right", frameon=False)
    return ax


def style(model: Classifier, i: int) -> dict[str, Any]:
    """The ``color`` and ``marker`` of the class at index i, for drawings of your own."""
    labels = model.labels
    numbered = labels.dtype.kind in "iu" and labels.min() >= 1 and labels.max() <= len(COLOURS)
    k = int(labels[i] - 1 if numbered else distinct(labels).tolist().index(labels[i]))
    return {"color": COLOURS[k % len(COLOURS)], "marker": MARKERS[k % len(MARKERS)]}


def _scores(model: Classifier, X: Floats, loss: Loss) -> Floats:
    """What the rule makes largest."""
    return model.log_posteriors(X) if loss is None else -model.risks(X, loss=loss)


def _kept(n: int) -> Integers:
    """The rows that are drawn."""
    return np.sort(np.random.default_rng(0).permutation(n)[:MOST])


def _place(model: Classifier, points: Reals, ax: Axes3D) -> Floats:
    """Where the samples go on the axes, which are named and made ready for them."""
    n, d = points.shape
    if d > 3:
        ax.set(xlabel=say("direction {0}", 1), ylabel=say("direction {0}", 2))
        ax.set_title(say("Projection of {0} features; the decisions use them all", d))
        return _project(model, points)
    name_axes(model, ax)
    if d == 1:  # a strip under the axis, in which the samples are staggered to keep them apart
        top, stagger = ax.get_ylim()[1], np.arange(n) * 0.618 % 1
        ax.set_yticks([tick for tick in ax.get_yticks() if tick >= 0])
        ax.set_ylim(-0.24 * top, top)
        return np.column_stack([points, -top * (0.04 + 0.16 * stagger)])
    if d == 3:
        ax.locator_params(nbins=5)
        ax.zaxis.set_rotate_label(False)  # left alone, its name can come out upside down
        ax.zaxis.label.set_rotation(90)
    return points.astype(float)


def _training(model: Classifier, data: Samples, ax: Axes) -> Keys:
    """The training samples, faintly."""
    points = as_samples(data.X, model.densities[0].mean.size, model.features)
    kept, keys = _kept(len(points)), Keys()
    truth = as_classes(data.X, data.y, len(points), model.labels)[kept]
    places = _place(model, points[kept], ax)
    for i, label in enumerate(model.labels):
        name = say("class {0}, training", label)
        if len(points) > MOST:
            name = say("class {0}, {1:.2g}% of training", label, 100 * MOST / len(points))
        look = {**style(model, i), "ms": 4 if len(kept) < 800 else 2, "mew": 0, "alpha": 0.45}
        (keys[name],) = ax.plot(*places[truth == i].T, ls="", gid=f"training {i}", **look)
    return keys


def _intervals(model: Classifier, ax: Axes, loss: Loss) -> Keys:
    """Shade each stretch of one feature in its winner's colour, and mark the thresholds."""
    x = np.union1d(_line(model, ax.get_xlim()), np.linspace(*ax.get_xlim(), 4000))
    winners = as_classes(None, model.decide(x, loss=loss), len(x), model.labels)
    changes = np.flatnonzero(np.diff(winners))
    low, high = x[changes], x[changes + 1]
    for _ in range(40):  # close in on each threshold by halves
        middle = (low + high) / 2
        before = model.decide(middle, loss=loss) == model.labels[winners[changes]]
        low, high = np.where(before, middle, low), np.where(before, high, middle)
    for left, right, i in zip([x[0], *high], [*high, x[-1]], winners[[*changes, -1]]):
        ax.axvspan(left, right, color=style(model, i)["color"], alpha=0.12, lw=0, gid=f"region {i}")
    return {
        say("threshold"): ax.axvline(t, c="black", ls="--", lw=1, gid="threshold") for t in high
    }


def _mesh(model: Classifier, ax: Axes3D, loss: Loss) -> None:
    """Two classes' surface in three features, as the curves in which planes cut it."""
    box = np.array([ax.get_xlim(), ax.get_ylim(), ax.get_zlim()])
    grid = np.array(np.meshgrid(*(np.linspace(low, high, 61) for low, high in box), indexing="ij"))
    lead = (_scores(model, grid.reshape(3, -1).T, loss) @ [1, -1]).reshape(grid.shape[1:])
    look = {"levels": [0], "colors": "0.35", "linewidths": 0.5, "alpha": 0.7}
    for k, step in product(range(3), range(0, 61, 5)):
        plane = grid.take(step, k + 1)
        level, plane[k] = plane[k, 0, 0], lead.take(step, k)
        if plane[k].min() < 0 < plane[k].max():
            ax.contour(*plane, zdir="xyz"[k], offset=level, **look).set_gid("surface")
    ax.set(xlim=box[0], ylim=box[1], zlim=box[2])


def _box(model: Classifier, d: int, limits: ArrayLike | None) -> Floats:
    """The lower and upper limit of each of d features."""
    means = np.array([g.mean for g in model.densities])
    if means.shape[1] != d:
        raise ValueError(f"This plot shows {d} feature(s), but the model has {means.shape[1]}.")
    if limits is not None:
        return np.asarray(limits, dtype=float).reshape(d, 2)
    reach = (3.5 if d == 1 else 2.5) * np.sqrt([np.diag(g.covariance) for g in model.densities])
    return np.column_stack([(means - reach).min(axis=0), (means + reach).max(axis=0)])


def _line(model: Classifier, limits: ArrayLike | None) -> Floats:
    """An even grid, with more points under each peak so that a narrow class is not missed."""
    low, high = _box(model, 1, limits)[0]
    peaks = [g.mean + g.factor[0] * np.linspace(-4, 4, 81) for g in model.densities]
    return np.unique(np.concatenate([np.linspace(low, high, 500), *peaks]).clip(low, high))


def _curves(model: Classifier, x: Floats, heights: Floats, name: str, ax: Axes | None) -> Axes:
    ax = axes(ax)
    keys: Keys = {}
    for i, label in enumerate(model.labels):
        look = {**style(model, i), "markevery": 0.2, "ms": 4, "gid": f"curve {i}"}
        (keys[say("class {0}", label)],) = ax.plot(x, heights[:, i], **look)
    ax.set(xlim=(x[0], x[-1]), ylim=(0, None), ylabel=name)
    name_axes(model, ax)
    legend(ax, keys)
    return ax


def _project(model: Classifier, points: Floats) -> Floats:
    """Whiten by the average covariance, then keep the means' two widest directions."""
    means = np.array([g.mean for g in model.densities])
    centre = model.priors @ means
    factors = [np.sqrt(p) * g.factor for p, g in zip(model.priors, model.densities)]
    whitener = np.linalg.inv(np.linalg.qr(np.vstack(factors), mode="r"))
    between = np.sqrt(model.priors)[:, None] * (means - centre) @ whitener
    # Two means span one direction only; the spread of the first class then picks the other.
    hint = 1e-4 * model.densities[0].factor @ whitener
    directions = whitener @ np.linalg.svd(np.vstack([between, hint]))[2][:2].T
    return np.asarray((points - centre) @ directions * np.sign(directions.sum(axis=0)))
