"""Work a movable figure as a reader would, and read what it says."""

import re
from fractions import Fraction

import numpy as np

SMALL = {"width": 375, "height": 667}


def part(tab, name):
    return tab.locator(f'.explorer :is([name="{name}"], [data-name="{name}"])')


def plain(text):
    return text.replace("−", "-").replace("\xa0", " ")


def results(tab):
    read = "(all) => all.map((e) => [e.dataset.result, e.textContent])"
    return {key: plain(text) for key, text in tab.locator("[data-result]").evaluate_all(read)}


def boxes(tab):
    """What each box and menu says."""
    read = "(all) => all.map((e) => [e.name, e.value])"
    found = tab.locator(".explorer :is([type=text], select)").evaluate_all(read)
    return {name: plain(text) for name, text in found}


def numbers(text):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?", text)]


def evaluate(equation, x):
    """The left side of a printed equation at x, in exact arithmetic."""
    left = re.split(" [=≤≥] 0| at every", equation)[0].replace("²", "**2")
    left = re.sub(r"(?<=[\d)₁₂]) ?(?=[x(])", "*", left)
    left = re.sub(r"(?<![*\d.])[\d.]+(?:e[-+]\d+)?", r'Fraction("\g<0>")', left)
    names = dict(zip("uv", map(Fraction, x)), Fraction=Fraction)
    return float(eval(left.replace("x₁", "u").replace("x₂", "v"), names))


def assert_rounded(text, *values):
    """The numbers in the text are these values, each rightly rounded at its last digit."""
    printed = re.findall(r"(-?\d+(?:\.(\d+))?(?:e([-+]?\d+))?)", text)
    assert len(printed) == len(values), (text, values)
    for (number, decimals, power), value in zip(printed, values):
        unit = 10.0 ** (int(power or 0) - len(decimals))
        assert abs(float(number) - value) <= 0.500001 * unit, (text, values)


def enter(tab, values):
    """Put values in boxes and menus, in order. One call does it all, since typing is slow."""
    script = """(values) => {
      for (const [name, value] of values) {
        const control = document.querySelector(`.explorer [name="${name}"]`);
        if (!control.checkVisibility()) throw new Error(`${name} is hidden`);
        control.value = value;
        for (const type of ["input", "change"])
          control.dispatchEvent(new Event(type, { bubbles: true }));
      }
    }"""
    tab.evaluate(script, [[name, str(value)] for name, value in values.items()])


def problem(tab):
    """The marked box and its message, or None."""
    return tab.evaluate("""() => {
      const box = document.querySelector(".explorer [aria-invalid]");
      const message = document.getElementById(box?.getAttribute("aria-describedby"));
      return box && [box.name, message.checkVisibility() && message.textContent];
    }""")


def middle(element):
    box = element.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def show(tab):
    """Scroll the picture to just under the page's header, and give its centre and its scale."""
    scroll = "(e) => scrollBy({top: e.getBoundingClientRect().top - 60, behavior: 'instant'})"
    tab.locator(".explorer-body").evaluate(scroll)
    return middle(part(tab, "svg")), part(tab, "svg").bounding_box()["width"] / 400


def drag(tab, device, start, end):
    if device == "desk":
        tab.mouse.move(*start)
        tab.mouse.down()
        tab.mouse.move(*end, steps=5)
        tab.mouse.up()
        return
    finger = tab.context.new_cdp_session(tab)
    path = np.linspace(start, end, 9).tolist()
    for k, (x, y) in enumerate(path):
        event = {"type": "touchMove" if k else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        finger.send("Input.dispatchTouchEvent", event)
    tab.wait_for_timeout(100)  # a finger that rests before it lifts does not fling the page
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
