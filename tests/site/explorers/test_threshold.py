"""Chapter 1's figure gives the errors that SciPy and the package do, for any two classes."""

import re

import numpy as np
from numpy.testing import assert_allclose
from scipy.stats import norm

import bayes
from tests.site.explorers.figure import assert_rounded, boxes, drag, enter, part, results, show
from tests.site.reader import each_edition
from tests.support import two

NAMES = ["mean 1", "variance 1", "mean 2", "variance 2", "prior", "threshold"]


def check(tab):
    said, shown = boxes(tab), results(tab)
    m1, v1, m2, v2, prior, t = (float(said[name]) for name in NAMES)
    model = two(m1, v1, m2, v2, [prior, 1 - prior])
    z = (t - np.array([m1, m2])) / np.sqrt([v1, v2]) * (1 if m1 <= m2 else -1)
    areas = 100 * model.priors * [norm.sf(z[0]), norm.cdf(z[1])]
    first, second, total = (shown[key] for key in ("first", "second", "total"))
    assert_rounded(f"{first} {second} {total}", *areas, sum(areas))
    assert len({len(text.split(".")[1]) for text in (first, second, total, shown["least"])}) == 1
    assert float(total[:-1]) >= float(shown["least"][:-1])
    assert_rounded(shown["least"], 100 * bayes.error_rate(model).total)
    surface = model.boundary(1, 2)
    roots = np.roots([surface.W[0, 0], surface.w[0], surface.w0])
    assert_rounded(shown["best"], *np.sort(roots[np.isreal(roots)].real))
    return shown


def test_the_threshold_moves(visit):
    tab = visit("01", "phone")
    assert check(tab)["best"] == "13.61"
    start, scale = show(tab)
    tick = part(tab, "svg").get_by_text("15", exact=True).bounding_box()
    drag(tab, "phone", start, [tick["x"] + tick["width"] / 2, start[1]])
    assert abs(float(boxes(tab)["threshold"]) - 15) < 0.06 / scale
    check(tab)
    for key, t, prior in [("Home", 4, 0.01), ("ArrowRight", 4.01, 0.02), ("End", 21, 0.99)]:
        part(tab, "threshold slider").press(key)
        part(tab, "prior slider").press(key)
        assert [boxes(tab)[name] for name in ("threshold", "prior")] == [str(t), str(prior)]
        check(tab)
    part(tab, "best").press("Enter")
    shown = check(tab)
    assert (shown["total"], shown["best"]) == (shown["least"], "16.18")  # exercise 1.2


@each_edition
def test_the_decimals_keep_still(visit, edition):
    tab = visit("01", folder=edition / "book")
    for t in [4, 9.47, 11.35, 13.6, 13.6090, 13.62, 21]:
        enter(tab, {"threshold": t})
        assert re.fullmatch(r"\d+\.\d\d%", check(tab)["total"])


def test_other_classes(visit):
    tab = visit("01")
    for values, remark in [
        ([0, 1, 4, 4, 0.5, 1], "“normal” between its two thresholds"),  # exercise 7.2
        ([170, 49, 120, 1, 0.3, 125], "“abnormal” between its two thresholds"),
        ([0, 1, 14, 1, 0.5, 7], ""),  # exercise 8.3
        ([0.002, 1e-6, -0.001, 1e-6, 0.999, 0], ""),
        ([3000, 250000, 1500, 250000, 0.25, -11.5], "The threshold is outside the picture"),
        ([0, 1, 0.1, 1, 0.9, 0], "Bayes' threshold is outside the picture"),
        ([0, 1, 0, 4, 0.1, 0], "always decides “abnormal”"),
        ([0, 1, 0, 1, 0.7, 0], "always decides “normal”"),
        ([0, 1, 0, 1, 0.5, 0], "always tie"),
    ]:
        enter(tab, dict(zip(NAMES, values)))
        shown = check(tab)
        assert remark in shown["remark"] if remark else not shown["remark"]
        assert float(shown["least"][:-1]) > 0
        assert part(tab, "best").is_disabled() == ("always" in remark)
        assert part(tab, "cut").count() == (not remark.startswith("The threshold"))

    z = np.linspace(-37, 8, 901)
    assert_allclose(tab.evaluate("(z) => z.map(BayesMaths.Phi)", z.tolist()), norm.cdf(z), 1e-11)
