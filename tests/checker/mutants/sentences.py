"""Damage the formulas and numbers inside sentences. What is only given survives."""

import re

from tests.checker import numbers
from tests.checker.algebra import Refuted
from tests.checker.mutants import Outcome
from tests.checker.mutants.latex import slips
from tests.checker.printed import Unreadable
from tests.checker.quotes import judge


def misprints(text):
    """A number with another last digit, two digits swapped, the other sign or no percent sign."""
    if text.lower() in numbers.WORDS:
        words = list(numbers.WORDS)
        return [words[words.index(text.lower()) - 1]]
    if not (found := re.search(r"[-−]?(\d[\d.,]*)", text)):
        return []
    digits = found[1]
    last = len(digits if "." in digits else digits.rstrip("0,") or "0") - 1
    others = [digits[:last] + str((int(digits[last]) + 1) % 10) + digits[last + 1 :]]
    others.append(re.sub(r"(\d)(\d)$", r"\2\1", digits))
    wrong = [text.replace(digits, other, 1) for other in others]
    if digits.strip("0."):
        wrong.append(text.replace(found[0], digits if found[0] != digits else f"-{digits}", 1))
        wrong.append(re.sub(r"\\?%", "", text))
    return [other for other in dict.fromkeys(wrong) if other != text]


def fate(text, claims):
    result = "survived"
    for claim in claims:
        try:
            judge(text, claim)
        except Refuted:
            return "caught"
        except Unreadable:
            result = "refused"
    return result


def outcomes(page):
    for (passage, (start, end)), claims in page.items().items():
        text = passage.text[start:end]
        if text.startswith("`"):
            continue
        if numbers.is_number(text):
            kind, mutants = "number", misprints(text)
        else:
            try:  # the checker reads ± as each sign in turn
                latex = text.strip("$").replace(r"\pm", "+  ")
                kind, mutants = "inline formula", [f"${m}$" for m in slips(latex, "span")]
            except Unreadable:  # notation, such as a list with dots
                continue
        for mutant in mutants:
            damage = f"{text} as {mutant} in: {passage.sentence(start)[:50]}…"
            yield Outcome(kind, fate(mutant, claims), damage)
