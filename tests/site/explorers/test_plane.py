"""The figure of chapters 5 to 7 draws and describes the package's boundary."""

import json
import re
from itertools import cycle, product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from tests.site.explorers.figure import (
    assert_rounded,
    boxes,
    drag,
    enter,
    evaluate,
    middle,
    numbers,
    part,
    results,
    show,
)
from tests.support import SITE, two

KINDS = ["circle", "ellipse", "parabola", "hyperbola", "parallel lines", "intersecting lines"]
KINDS += ["empty", "everywhere"]
DRAWN = """(root, pixels) => {
  const find = (name) => root.querySelector(`[data-name="${name}"]`);
  const { data } = find("regions").getContext("2d").getImageData(0, 0, 640, 640);
  const blue = ([x, y]) => data[4 * (640 * y + x) + 2] - data[4 * (640 * y + x)];
  const ticks = (k, place) => [...find(`ticks ${k}`).children].map((tick) =>
    [Number(tick.getAttribute(place)), Number(tick.textContent.replace("−", "-"))]);
  return [pixels.map(blue), ticks(1, "x"), ticks(2, "y"),
    find("normal")?.getAttribute("transform"), find("dashes")?.getAttribute("points")];
}"""


def shown_model(tab):
    """The classifier that the controls describe, where the correlations were given."""
    said = boxes(tab)
    case, prior, parameters = int(said["case"]), float(said["prior"]), []
    for k in (1, 2):
        own = k if case == 3 else 1
        a, c, rho = (float(said[f"{name} {own}"]) for name in ("first", "second", "correlation"))
        b = rho * np.sqrt(a * c)
        covariance = a * np.eye(2) if case == 1 else [[a, b], [b, c]]
        parameters += [[float(said[f"mean {k} {x}"]) for x in "xy"], covariance]
    return two(*parameters, [prior, 1 - prior])


def check_words(tab, model):
    shown, surface = results(tab), model.boundary(1, 2)
    kind, _, details = shown["boundary"].partition(",")
    assert kind == surface.kind
    left = re.split(" [=≤≥] 0| at every", shown["equation"])[0]
    assert not re.search(r"(?<![\d.])[01] x", left), "a factor of 0 or 1 is printed"
    assert shown["equation"].endswith(" = 0") == (kind not in ("empty", "everywhere"))
    for x in np.vstack([g.sample(5, rng=0) for g in model.densities]):
        assert_allclose(evaluate(shown["equation"], x), surface(x)[0], rtol=1e-5, atol=0.01)
    if kind == "empty":
        assert f"class {model.decide([5, 5])[0]} always wins" in details
    if kind == "line":
        factor = model.densities[0].covariance[0, 0] if boxes(tab)["case"] == "1" else 1
        assert_allclose(numbers(details)[:2], factor * surface.w, rtol=5e-4, atol=1e-13)
        assert_rounded(details.split("x₀")[1], *surface.x0)
    if kind == "circle":
        centre = -surface.w / (2 * surface.W[0, 0])
        assert_rounded(details, *centre, np.sqrt(-surface(centre)[0] / surface.W[0, 0]))
    return shown


def check_picture(tab, model, remark):
    """Read against its own ticks, the picture has the package's regions, w and x0."""
    surface, pixels = model.boundary(1, 2), np.random.default_rng(0).integers(640, size=(300, 2))
    blue, across, up, normal, dashes = tab.locator(".explorer").evaluate(DRAWN, pixels.tolist())
    assert min(len(across), len(up)) >= 2
    baseline = np.array([5, 0])  # a label stands this far below its place
    scale, origin = np.transpose([np.polyfit(*np.transpose(t), 1) for t in (across, up - baseline)])
    assert_allclose(scale[0], -scale[1], err_msg="a right angle would look skewed")

    painted = np.not_equal(blue, 0)  # the rest are on the boundary
    assert painted.mean() > 0.9 or surface.kind == "everywhere"
    decided = model.decide(origin + scale * ((pixels + 0.5) / 1.6 - 200))
    assert_array_equal(np.where(np.greater(blue, 0), 1, 2)[painted], decided[painted])
    for density in model.densities:
        assert (abs((density.mean - origin) / scale) < 180).all()
    if remark:
        assert (decided == numbers(remark)[0]).all()

    assert bool(normal) == (surface.kind == "line")
    if normal and not remark:
        u, v, _, _, *place = numbers(normal)
        assert_allclose([u, -v], surface.w / np.hypot(*surface.w), atol=1e-9)
        assert_allclose(place, (surface.x0 - origin) / scale, atol=1e-4)
        # The dashed line covers the means and x0, and does not run back over itself.
        marks = (np.array([*(g.mean for g in model.densities), surface.x0]) - origin) / scale
        length = np.linalg.norm(np.diff(np.reshape(numbers(dashes), (-1, 2)), axis=0), axis=1).sum()
        assert_allclose(length, np.hypot(*np.ptp(marks, axis=0)), atol=1e-4)


def check(tab, model=None):
    model = model or shown_model(tab)
    shown = check_words(tab, model)
    check_picture(tab, model, shown["remark"])
    return model.boundary(1, 2).kind


@pytest.mark.parametrize(
    ("chapter", "kind", "device"),
    [("06", "line", "phone"), ("07", "hyperbola", "desk")],
)
def test_every_control_moves_the_boundary(visit, chapter, kind, device):
    tab = visit(chapter, device)
    assert check(tab) == kind
    before, unit = shown_model(tab).densities[1].mean, show(tab)[1] * 400 / 12
    start = middle(part(tab, "mean 2"))
    drag(tab, device, start, start + unit * np.array([-1, -2]))
    part(tab, "mean 2").press("ArrowRight")
    part(tab, "mean 2").press("ArrowDown")
    assert_allclose(shown_model(tab).densities[1].mean - before, [-0.9, 1.9], atol=1e-9)
    enter(tab, {"mean 1 y": "1/3"})
    part(tab, "mean 1").press("ArrowLeft")
    assert boxes(tab)["mean 1 y"] == "1/3", "an arrow key rounded the other coordinate"
    enter(tab, {"mean 1 y": 0.3})
    for slider in tab.locator(".explorer [type=range]:visible").all():
        equation = results(tab)["equation"]
        slider.press("PageUp")
        assert results(tab)["equation"] != equation
    assert check(tab) == kind


def test_the_examples_and_what_is_said_of_them(visit):
    tab = visit("07")
    start = results(tab)
    for case in "213":
        part(tab, "case").select_option(case)
        check(tab)
    assert results(tab) == start, "the menu of covariances lost a shape"

    for variance, kind in [("1", "parabola"), ("5", "ellipse")]:  # what the text says to try
        part(tab, "second 2").fill(variance)
        assert check(tab) == kind
    for name in [*KINDS, "case 2", "case 1"]:
        enter(tab, {"preset": name})
        assert check(tab) == (name if name in KINDS else "line")
        assert not results(tab)["remark"]

    enter(tab, {"mean 1 x": 0, "mean 1 y": 1, "mean 2 x": 1, "mean 2 y": 0})
    assert results(tab)["equation"] == "-x₁ + x₂ = 0"
    enter(tab, {"mean 2 x": 0, "mean 2 y": 1, "prior": 0.7})
    assert results(tab)["equation"] == f"{np.log(7 / 3):.4f} at every point"
    enter(tab, {"mean 2 x": 0.1})
    assert check(tab) == "line"
    assert results(tab)["remark"].startswith("The boundary is outside the picture: class 1")
    enter(tab, {"preset": "circle", "mean 1 x": 1, "prior": "0.20000001"})
    assert check(tab) == "circle"
    assert not results(tab)["remark"], "a circle smaller than a pixel is still inside"


HOMEWORK = [  # the case, each class's mean and covariance, and the prior
    (1, [1, 1], [2, 0, 2], [3, 1], [2, 0, 2], 0.6),  # exercise 5.1
    (1, [0, 0], [1, 0, 1], [6, 0], [1, 0, 1], 66e6 / (66e6 + 1)),  # 5.2
    (2, [0, 0], [8, 0, 1], [4, 2], [8, 0, 1], 0.5),  # 6.1
    (2, [3, 0], [2, 1, 2], [0, 0], [2, 1, 2], 0.9),  # 6.4
    (3, [0, 0], [1, 0, 1], [0, 0], [4, 0, 4], 0.5),  # 7.1
    (3, [0, 0], [1, 0, 1], [0, 0], [4, 0, 4], 0.2),
    (3, [0, 0], [1, 0, 1], [4, 0], [4, 0, 1], 0.5),  # 7.2, with a useless second feature
    (2, [2, 0], [1, 0.9, 1], [0, 0], [1, 0.9, 1], 0.5),  # 8.2
    (3, [3, 6], [0.5, 0, 2], [3, -2], [2, 0, 2], 0.5),  # Duda, Hart and Stork
    (3, [174, 68], [49, 35, 100], [162, 53], [36, 18, 49], 0.25),
    (3, [2200, 1900], [9e4, -4e4, 2.5e5], [800, 3000], [4e4, 1e4, 6e4], 0.4),
    (3, [0.012, 0.5], [4e-6, 1e-6, 9e-6], [0.02, 0.505], [1e-5, 0, 4e-6], 0.5),
]


def test_homework_can_be_typed_in(visit):
    tab = visit("05")
    assert (boxes(tab)["case"], check(tab)) == ("1", "line")
    for case, m1, s1, m2, s2, prior in HOMEWORK:
        values = {"case": case, "prior": prior}
        for k, mean, matrix in [(1, m1, s1), (2, m2, s2)]:
            values |= {f"mean {k} x": mean[0], f"mean {k} y": mean[1]}
            entries = [*zip((f"first {k}", f"covariance {k}", f"second {k}"), matrix)]
            values |= dict(entries[: 1 if case == 1 else 3] if k == 1 or case == 3 else [])
        enter(tab, values | {"point x": m2[0], "point y": m1[1]})
        model = two(m1, [s1[:2], s1[1:]], m2, [s2[:2], s2[1:]], [prior, 1 - prior])
        check(tab, model)
        lead, *winner = numbers(results(tab)["decided"])
        assert_allclose(lead, model.boundary(1, 2)([m2[0], m1[1]])[0], rtol=5e-4, atol=1e-12)
        assert winner == ([*model.decide([m2[0], m1[1]])] if lead else [])
        if case > 1:
            assert_rounded(boxes(tab)["correlation 1"], s1[1] / np.sqrt(s1[0] * s1[2]))


def test_the_mathematics_is_the_packages_in_any_unit(browser):
    means = [[0, 0], [1, 1], [0.3, 0], [-5, 4.9]]
    spreads = [[1, 0, 1], [4, 0, 1], [1, 0, 4], [4, 0, 4], [2, 1, 2], [0.2, -0.98, 6]]
    others = cycle([(3000, 0), (0.003, 0), (1, 1e5), (0.1, -7)])  # a unit and an origin
    cases = [
        [
            {"mean": [at + unit * x for x in m], "covariance": [unit**2 * x for x in s], "prior": p}
            for m, s, p in [([0, 0], first, prior), (mean, second, 1 - prior)]
        ]
        for mean, first, second, prior in product(means, spreads, spreads, [0.01, 0.2, 0.5])
        for unit, at in [(1, 0), next(others)]
    ]
    # As text, because Playwright is slow to carry this many numbers.
    script = """(cases) => JSON.stringify(JSON.parse(cases).map((classes) => [
      BayesMaths.boundary(classes), BayesMaths.kind(classes), BayesMaths.ellipse(classes[1], 2)
    ]))"""
    with browser.new_page() as tab:
        tab.add_script_tag(path=SITE / "_static/explorers/maths.js")
        found = json.loads(tab.evaluate(script, json.dumps(cases)))
    for classes, (quadric, kind, ellipse) in zip(cases, found, strict=True):
        (m1, s1, p1), (m2, s2, p2) = (normal.values() for normal in classes)
        model = two(m1, [s1[:2], s1[1:]], m2, [s2[:2], s2[1:]], [p1, p2])
        surface = model.boundary(1, 2)
        assert kind == surface.kind, classes
        expected = np.array([*surface.W[np.triu_indices(2)], *surface.w, surface.w0])
        length = np.sqrt(s1[0]) + abs(m1[0])
        sizes = length ** np.array([2, 2, 2, 1, 1, 0]) * s1[0] / length**2
        assert_allclose(np.hstack([*quadric.values()]) * sizes, expected * sizes, 1e-9, 1e-12)
        assert_allclose(model.densities[1].mahalanobis_squared(ellipse), 4)
    assert {kind for _, kind, _ in found} == {"line", *KINDS}
