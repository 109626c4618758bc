"""Read files as the command does, and answer each stop with every option that it names."""

import re

import numpy as np

from bayes.cli import inputs
from bayes.cli.options import parse

OPTION = re.compile(
    r"--decimal [.,]|--(?:label|features|test-features) \d[\d,-]*(?<!,)"
    r"|--(?:no-)?(?:header|footer|test-in-columns|samples-in-columns)|--exact-labels|--ignore-case"
)


def read(*words):
    """The samples and labels of each set, as lists."""
    sets = inputs.samples(parse(["classify", *map(str, words)]), lambda _: None, [])
    return [(np.asarray(s.X).tolist(), None if s.y is None else s.y.tolist()) for s in sets]


def readings(*words, before=None):
    """What the files give: at once, or else after each option that a stop names, in turn."""
    try:
        yield words, read(*words)
    except ValueError as stop:
        assert str(stop) != before, f"{words[-1]} does not settle this"  # noqa: PT017
        given = {word.replace("--no-", "--") for word in words}
        for option in OPTION.findall(str(stop)):
            if option.split()[0].replace("--no-", "--") not in given:
                yield from readings(*words, *option.split(), before=str(stop))
