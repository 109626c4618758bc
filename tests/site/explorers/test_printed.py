"""What the figure of chapters 5 to 7 prints is true when it is worked out as printed."""

import json
import re
from fractions import Fraction

import numpy as np
from scipy.stats import multivariate_normal

from tests.site.explorers.figure import enter, evaluate, numbers, plain, results

# Type each set of values into the boxes, and read the results.
READ = """(cases) => JSON.stringify(JSON.parse(cases).map((values) => {
  const box = (name) => document.querySelector(`.explorer [name="${name}"]`);
  for (const [name, value] of Object.entries(values)) box(name).value = value;
  box("prior").dispatchEvent(new Event("input", { bubbles: true }));
  const shown = [...document.querySelectorAll("[data-result]")];
  return shown.map((e) => [e.dataset.result, e.textContent]);
}))"""


def deal(rng, ordinary):
    """The boxes of two classes: a textbook's, or far off, narrow and strongly correlated."""
    unit = 1 if ordinary else 10 ** rng.uniform(-2, 2)
    origin = 0 if ordinary else rng.choice([-1, 1], 2) * 10 ** rng.uniform(0, 5.9, 2)
    values = {"case": rng.integers(1, 4), "prior": round(rng.uniform(0.1, 0.9), 2)}
    for k in (1, 2):
        mean = origin + unit * rng.uniform(-3, 3, 2)
        variances = rng.uniform(1, 4, 2) * (1 if ordinary else unit**2 * 10 ** rng.uniform(-2, 0))
        rho = rng.uniform(-0.6, 0.6) if ordinary else rng.choice([0, 0.9, -0.99, 0.9995])
        values |= {f"mean {k} x": mean[0], f"mean {k} y": mean[1], f"correlation {k}": rho}
        values |= {f"first {k}": variances[0], f"second {k}": variances[1]}
    return {name: f"{value:.{2 if ordinary else 12}g}" for name, value in values.items()}


def normal(values, k):
    own = k if values["case"] == "3" else 1
    a, c, rho = (float(values[f"{name} {own}"]) for name in ("first", "second", "correlation"))
    b = rho * np.sqrt(a * c)
    covariance = a * np.eye(2) if values["case"] == "1" else [[a, b], [b, c]]
    return multivariate_normal([float(values[f"mean {k} {x}"]) for x in "xy"], covariance)


def test_the_equation_gives_the_models_decisions_and_is_short_in_ordinary_cases(visit):
    tab, rng = visit("05"), np.random.default_rng(0)
    cases = [deal(rng, ordinary=n < 40) for n in range(120)]
    tab.evaluate("BayesRegions.prototype.paint = () => {}")  # most of the time, and not read here
    longest = []
    for values, printed in zip(
        cases, json.loads(tab.evaluate(READ, json.dumps(cases))), strict=True
    ):
        shown = {key: plain(text) for key, text in printed}
        one, two, prior = normal(values, 1), normal(values, 2), float(values["prior"])
        X = np.vstack([one.rvs(15, rng), two.rvs(15, rng)])
        lead = one.logpdf(X) - two.logpdf(X) + np.log(prior / (1 - prior))
        worked = [evaluate(shown["equation"], x) for x in X]
        np.testing.assert_allclose(worked, lead, rtol=1e-5, atol=0.01, err_msg=str(values))
        if "x₀" in shown["boundary"]:
            x0 = map(Fraction, re.findall(r"-?[\d.]+", shown["boundary"].split("x₀")[1]))
            assert abs(evaluate(shown["equation"], x0)) < 0.01, values
        figures = re.findall(r"[\d.]+", shown["equation"])
        longest.append(max(len(figure.replace(".", "").strip("0")) for figure in figures))
    assert np.median(longest[:40]) == 4
    assert max(longest[:40]) <= 6


def test_far_means_and_a_point_that_is_nearly_a_tie(visit):
    tab = visit("05")
    enter(tab, {"mean 1 x": 1500, "mean 1 y": 2000, "mean 2 x": 1502, "mean 2 y": 2001})
    shown = results(tab)
    assert shown["equation"] == "-2 x₁ - x₂ + 5002.5 = 0"
    assert numbers(shown["boundary"])[2:] == [1501, 2000.5]
    # The line is x₁ = 1/2 + ln 2 = 1.193147, and four digits would put 1.19312 beyond it.
    enter(tab, {"mean 1 x": 0, "mean 2 x": 1, "mean 2 y": 2000, "prior": "2/3"})
    enter(tab, {"point x": 1.19312, "point y": 0})
    assert evaluate(results(tab)["equation"], [1.19312, 0]) > 0
