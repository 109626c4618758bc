"""Check what a plotting function drew, against SciPy's view of the same model."""

import numpy as np
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose
from scipy.special import softmax

from tests.support import scipy_discriminants

STYLES = [("#0072b2", "o"), ("#e69f00", "s"), ("#009e73", "^"), ("#cc79a7", "D"), ("#d55e00", "v")]


def artists(ax, gid):
    return [artist for artist in ax.get_children() if artist.get_gid() == gid]


def points(line):
    return np.column_stack(line.get_data_3d() if hasattr(line, "get_data_3d") else line.get_data())


def style(model, i):
    return STYLES[sorted(model.labels).index(model.labels[i])]


def scores(model, X, loss=None):
    g = scipy_discriminants(model, np.asarray(X))
    return g if loss is None else -softmax(g, axis=1) @ np.transpose(loss)


def regions(ax, model, *, loss=None, **_):
    """Each border is within a third of a pixel of a tie, and each area has its winner's colour."""
    box = np.array([ax.get_xlim(), ax.get_ylim()])
    pixel = np.ptp(box, axis=1) / 300
    probes = np.random.default_rng(0).uniform(*box.T, size=(200, 2))
    g = scores(model, probes, loss)
    for i in range(len(model.labels)):
        for border in artists(ax, f"boundary {i}"):
            on = border.get_paths()[0].vertices
            steps = [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]] * pixel / 3
            near = np.array([scores(model, on + step, loss).argmax(axis=1) == i for step in steps])
            assert np.mean(near.any(axis=0) & ~near.all(axis=0)) > 0.98  # all but the corners
        won = probes[g.argmax(axis=1) == i]
        if len(won):
            (area,) = artists(ax, f"region {i}")
            assert to_hex(area.get_facecolor()[0]) == style(model, i)[0]
            loops = area.get_paths()[0].to_polygons()
            inside = sum(type(area.get_paths()[0])(loop).contains_points(won) for loop in loops)
            assert np.mean(inside % 2) > 0.97
            assert len(won) == len(probes) or artists(ax, f"boundary {i}")


def ellipses(ax, model, *, distances=(1, 2), **_):
    for i, g in enumerate(model.densities):
        for line, distance in zip(artists(ax, f"ellipse {i}"), distances, strict=True):
            steps = points(line) - g.mean
            assert_allclose((steps @ np.linalg.inv(g.covariance) * steps).sum(1), distance**2)
        assert_allclose(points(*artists(ax, f"mean {i}")), [g.mean])


def samples(ax, model, X, y=None, *, loss=None, by="decision", **_):
    X = np.reshape(np.asarray(X), (len(X), -1))
    decided, d = scores(model, X, loss).argmax(axis=1), X.shape[1]
    name, shown = ("class", np.asarray(y)) if by == "truth" else ("decided", model.labels[decided])
    groups = {f"{name} {i}": shown == label for i, label in enumerate(model.labels)}
    groups["wrong"] = np.zeros(len(X), bool) if y is None else model.labels[decided] != y
    for gid, chosen in groups.items():
        drawn = np.vstack([points(line)[:, :d] for line in artists(ax, gid)] or [X[:0]])
        assert len(drawn) == chosen.sum()
        if d <= 3:
            assert_allclose(drawn, X[chosen])
    for i in range(len(model.labels)):
        (line,) = artists(ax, f"{name} {i}")
        assert (to_hex(line.get_color()), line.get_marker()) == style(model, i)


def densities(ax, model, transform=np.exp, **_):
    for i in range(len(model.labels)):
        x, height = points(*artists(ax, f"curve {i}")).T
        assert_allclose(height, transform(scores(model, x))[:, i], atol=1e-12)


def posteriors(ax, model, **_):
    densities(ax, model, lambda g: softmax(g, axis=1))


def classification(ax, model, *_, loss=None, **__):
    """What it adds to the functions that it calls: one feature's bands, or crosses on the means."""
    d = len(model.densities[0].mean)
    if d == 1:
        x = np.linspace(*ax.get_xlim(), 2001)[1:-1]
        winners = scores(model, x, loss).argmax(axis=1)
        for i in range(len(model.labels)):
            bands = [band.get_bbox().intervalx for band in artists(ax, f"region {i}")]
            shaded = sum(((low < x) & (x < high) for low, high in bands), np.zeros_like(x))
            assert np.mean(shaded == (winners == i)) > 0.998
        at = sorted({line.get_xdata()[0] for line in artists(ax, "threshold")})
        assert_allclose(at, x[np.flatnonzero(np.diff(winners))], atol=2 * (x[1] - x[0]))
    elif d == 2:
        (crosses,) = [line for line in ax.lines if line.get_marker() == "+"]
        assert_allclose(points(crosses), [g.mean for g in model.densities])


def draw_plane(ax, model, *_, **__):
    """x0 is a tie on the means' line, the arrow is normal to the border, the mark is square."""
    (x0,) = points(*artists(ax, "x0"))
    a, b, c = points(*artists(ax, "right angle")) - x0
    (arrow,) = artists(ax, "w")
    step = model.densities[0].mean - model.densities[1].mean
    g = scores(model, [x0, x0 + 9 * c, x0 + a])
    assert_allclose(g[:2, 0], g[:2, 1])
    assert g[2, 0] > g[2, 1]
    for u, v in [(x0 - model.densities[0].mean, step), (arrow.get_xy()[0] - x0, a)]:
        assert abs(np.linalg.det([u, v])) < 1e-9
    assert_allclose([a @ c, *(a + c - b)], 0, atol=1e-12)
    assert ax.get_aspect() == 1


def draw_3d(ax, model, data, **_):
    """A stem runs from each sample straight down to the floor."""
    stems = [points(line) for line in ax.lines if line.get_gid() is None and len(points(line))]
    assert_allclose(stems[: len(data.X)], [[x, [*x[:2], 0]] for x in data.X])
    assert [ax.get_xlabel(), ax.get_ylabel(), ax.get_zlabel()] == ["$x_1$", "$x_2$", "$x_3$"]
