"""Chapter 3's figure turns, tilts, and gives the package's posteriors for the chosen sample."""

import itertools

import numpy as np
import pytest

from tests.site.explorers.figure import (
    assert_rounded,
    boxes,
    drag,
    enter,
    middle,
    part,
    problem,
    results,
    show,
)
from tests.site.reader import each_edition


def check(tab, model, data, n):
    assert part(tab, "readout").locator("dt").first.text_content().endswith(f" {n + 1}")
    expected = [*data.X[n], *model.posteriors(data.X[n])[0], *model.decide(data.X[n]), data.y[n]]
    assert_rounded(" ".join(results(tab).values()), *expected)


@each_edition
def test_pointing_shows_a_sample_and_leaves_the_choice(visit, edition, model, test):
    tab = visit("03", folder=edition / "book")
    show(tab)
    enter(tab, {"sample": 6})
    place = middle(part(tab, "ring"))
    enter(tab, {"sample": 10})
    tab.mouse.move(*place)
    check(tab, model, test, 5)
    assert boxes(tab)["sample"] == "10"
    tab.mouse.move(0, 0)
    check(tab, model, test, 9)


@pytest.mark.parametrize("device", ["desk", "phone"])
def test_space(visit, device, model, train, test):
    tab = visit("03", device)
    check(tab, model, test, 9)
    assert results(tab)["truth"] == "1 (error)"
    assert "slider to tilt" in part(tab, "hint").inner_text()
    show(tab)

    def place_of_6():
        enter(tab, {"sample": 6})
        place = middle(part(tab, "ring"))
        enter(tab, {"sample": 10})
        return place

    # A turn that starts on one sample does not choose it.
    views = [place_of_6()]
    drag(tab, device, views[0], views[0] + [60, 0])
    check(tab, model, test, 9)
    views.append(place_of_6())
    for name, key in [("picture", "ArrowRight"), ("tilt slider", "End")]:
        part(tab, name).press(key)
        show(tab)
        views.append(place_of_6())
    assert (np.linalg.norm(np.diff(views, axis=0), axis=1) > 2).all()

    (tab.mouse.click if device == "desk" else tab.touchscreen.tap)(*views[-1])
    check(tab, model, test, 5)
    part(tab, "sample").press("ArrowDown")
    check(tab, model, test, 6)
    assert {"7", "10"} <= set(part(tab, "svg").locator("text").all_text_contents())
    part(tab, "set").select_option("training")
    check(tab, model, train, 0)
    assert part(tab, "sample").locator("option").count() == len(train.y)
    enter(tab, {"tilt": 120})
    assert problem(tab) == ["tilt", "The tilt must be from 5 to 90 degrees."]


def test_the_axes_are_named_and_their_lettering_never_collides(visit):
    tab = visit("03", "small")
    lettering = (
        "(axes) => [...axes.children].map((t) => [t.textContent, t.getBoundingClientRect()])"
    )
    for turn, tilt in itertools.product(range(-155, 180, 45), [5, 20, 60, 90]):
        enter(tab, {"turn": turn, "tilt": tilt})
        words, places = zip(*part(tab, "axes").evaluate(lettering))
        assert {"x₁", "x₂", "x₃", "2000"} <= set(words), (turn, tilt)
        for a, b in itertools.combinations(places, 2):
            beside = a["right"] <= b["left"] or b["right"] <= a["left"]
            assert beside or abs(a["top"] - b["top"]) > 0.75 * a["height"], (turn, tilt)
