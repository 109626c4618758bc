"""Read a number as the text prints it, and compare it with a computed value."""

import re
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from tests.checker.algebra import Refuted
from tests.checker.printed import Unreadable

COUNTS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
WORDS = {word: str(n) for n, word in enumerate(COUNTS)} | {
    "twenty": "20",
    "thirty": "30",
    "forty": "40",
    "fifty": "50",
    "hundred": "100",
    "thousand": "1000",
    "million": "1000000",
    "no": "0",
    "once": "1",
    "twice": "2",
    "half": "0.5",
    "quarter": "0.25",
    "third": "0.333",
    "fifth": "0.20",
    "seventh": "0.143",
    "tenth": "0.10",
}
# These are mostly grammar. A claim may give them a value, and the others must have one.
OPTIONAL = {"zero", "one", "two", "no", "once", "third", "fifth", "seventh", "tenth"}

DIGITS = r"(?<![\w.,/-])[-−+]?\d+(?:,\d{3}\b)*(?:\.\d+)*(?:e-?\d+)?(?:%| million\b)?"
DIGITS = rf"(?:{DIGITS}|(?<=\d[/-])\d+(?:\.\d+)?%?)(?!\w)"
ANY = rf"{DIGITS}|\b(?i:{'|'.join(WORDS)})\b"
CLAIMED = re.compile(rf"{DIGITS}|\b(?i:{'|'.join(w for w in WORDS if w not in OPTIONAL)})\b(?!-)")
IN_LATEX = re.compile(r"\$(-?\d+(?:\.\d+)?)(?:\\times ?10\^(?:\{(-?\d+)\}|(\d))|(\\%))?\$")


def is_number(text):
    return not text.startswith("$") or bool(IN_LATEX.fullmatch(text))


def read(text):
    """The number, as a Decimal that remembers its last digit."""
    if found := IN_LATEX.fullmatch(text):
        text = f"{found[1]}%" if found[4] else f"{found[1]}e{found[2] or found[3] or 0}"
    text = WORDS.get(text.lower(), text).replace("−", "-").replace(",", "")
    try:
        return Decimal(text.replace("%", "e-2").replace(" million", "e6"))
    except ArithmeticError:
        raise Unreadable(f"{text} is not a number") from None


def unit(number):
    return 10.0 ** number.as_tuple().exponent


@dataclass
class Rounded:
    """The text has the value, rounded to the digits that it prints. A bare value means this."""

    value: float

    def check(self, text):
        value = np.asarray(self.value, dtype=float)
        if value.size != 1:
            raise Unreadable(f"one number is printed, but the claim gives {value.size}")
        if not self.fits(read(text), value.item()):
            raise Refuted(f"the value found is {value.item():.10g}")

    def fits(self, number, value):
        return abs(float(number) - value) <= unit(number) / 2 * (1 + 1e-9)


@dataclass
class About(Rounded):
    """For "about 100": final zeros are rounding too. `noise` allows for a simulation's."""

    noise: float = 0

    def fits(self, number, value):
        return abs(float(number) - value) <= unit(number.normalize()) / 2 + self.noise


class Over(Rounded):
    """For "more than 30": the value rounded down, so that the bound is true and says something."""

    def fits(self, number, value):
        return 0 <= value - float(number) < unit(number.normalize())


class Under(Rounded):
    """For "less than 40": the value rounded up."""

    def fits(self, number, value):
        return 0 <= float(number) - value < unit(number.normalize())


@dataclass
class Spelled:
    """The text has this computed word, such as a boundary's kind or a version."""

    value: str

    def check(self, text):
        if text.strip("`") != self.value:
            raise Refuted(f"the value found is {self.value}")
