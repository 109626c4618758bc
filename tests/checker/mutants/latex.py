"""The slips that are made in copying a formula."""

import re

import lark

from tests.checker import printed
from tests.checker.meaning import split

OPPOSITES = [("+", "-"), ("<", ">"), (r"\le", r"\ge"), (r"\max", r"\min")]
OPPOSITE = dict(OPPOSITES) | {b: a for a, b in OPPOSITES}
STRICT = {r"\le": "<", r"\ge": ">"}
OTHER_INDEX = {"i": "j", "j": "i", "k": "j", "l": "i", "1": "2", "2": "1", "3": "2"}
FIXED_INDEX = {"i": "1", "j": "2"}


def edits(latex, start):
    """(start, end, replacement) for each slip."""
    tree = printed.parse(latex, start)
    tokens = list(tree.scan_values(lambda value: isinstance(value, lark.Token)))
    for token in tokens:
        span = token.start_pos, token.end_pos
        for table in (OPPOSITE, STRICT):
            if token in table:
                yield *span, table[token] + " "
        if token.type in ("NUMBER", "DIGIT", "TIMES_PI"):
            digits = re.match(r"[\d.]+", token)[0]
            for other in (digits[:-1] + str((int(digits[-1]) + 1) % 10), "1" + digits):
                other = f"{{{other}}}" if token.type == "DIGIT" else other
                yield span[0], span[0] + len(digits), other
        elif token.type == "NAME":
            for subscript in re.finditer(r"_(\w|\{\w+\})", token):
                for place in range(span[0] + subscript.start(), span[0] + subscript.end()):
                    for table in (OTHER_INDEX, FIXED_INDEX):
                        if latex[place] in table:
                            yield place, place + 1, table[latex[place]]
    # Each symbol in turn becomes the next one in the formula that is of another sort.
    names = sorted((n.children[0] for n in tree.find_data("name")), key=lambda t: t.start_pos)
    for n, name in enumerate(names):
        if others := [other for other in names[n:] + names if split(other)[0] != split(name)[0]]:
            yield name.start_pos, name.end_pos, f"{{{others[0]}}}"
    for node in tree.find_data("add"):
        left, sign, _ = node.children
        whole = node.meta.start_pos, node.meta.end_pos
        if left.data == "name":  # in braces, since A(x) would be refused as a function
            yield *whole, f"{{{left.children[0]}}}"
        else:
            yield sign.start_pos, whole[1], " "
        if left.data != "add":
            yield left.meta.start_pos, left.meta.end_pos, " "
    for inverse in re.finditer(r"\^\{-1\}", latex):
        yield *inverse.span(), " "


def slips(latex, start="start"):
    return list(dict.fromkeys(latex[:a] + text + latex[b:] for a, b, text in edits(latex, start)))
