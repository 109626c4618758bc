"""Decide which spellings are one class."""

import re
import unicodedata
from collections.abc import Collection

import pandas as pd

from bayes._words import say
from bayes.files.source import MAX_BYTES, Source

MISSING = ("na", "n/a", "#n/a", "nan", "null", "?", "inf", "#div/0!", "#value!")


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def label_of(text: str, known: Collection[str] = ()) -> str:
    """One label, however a program wrote it: +1, 1.0 or 1.000e+00; True or TRUE."""
    text = tidy(text)
    if re.fullmatch(r"\+\d{1,15}|[-+]?\d{1,15}[.,]0+|[-+]?\d\.\d+[eE]\+0\d", text):
        value = float(text.replace(",", "."))
        return str(int(value)) if value.is_integer() else text
    if text.lower() in ("true", "false"):
        return next((label for label in known if label.lower() == text.lower()), text)
    return text


def classes_of(texts: "pd.Series[str]", file: Source, known: Collection[str]) -> "pd.Series[str]":
    """Each row's class. The training set's spelling counts, or else the commonest."""
    counts, options = texts.value_counts(), file.options
    unit = say("characters of labels, when each is as long as the longest")
    file.limit(len(texts) * max(map(len, counts.index)), MAX_BYTES, unit)
    classes, seen = dict[str, str](), {_bare(label): label for label in known}
    for text in counts.index:
        label, problem = label_of(text, seen.values()), ""
        other = label if label in known else seen.setdefault(_bare(label), label)
        if not label or re.search(r"[\x00-\x1f\x7f]", text):
            problem = say("the label is missing, or holds a line break or a control code.")
        elif other != label and options.ignore_case:
            label = other
        elif other != label and known:
            problem = say("{0!r} is no class, but --ignore-case takes it for {1!r}.", label, other)
        elif other != label and not options.exact_labels:
            problem = say(
                "{0!r} may be {1!r} (--ignore-case) or not (--exact-labels).", label, other
            )
        elif _bare(label) in MISSING and not (options.exact_labels or label in known):
            problem = say("{0!r} may be a missing label. Mend it, or use --exact-labels.", label)
        if problem:
            at = (texts.eq(text).idxmax(), texts.name) if texts.name else ()
            raise file.stop(problem, at=at)
        classes[text] = label
    return texts.map(classes)


def _bare(label: str) -> str:
    """A label without what is easily typed in two ways: case, spaces, zeros and a final stop."""
    plain = unicodedata.normalize("NFKC", label).casefold().replace(" ", "")
    return plain.lstrip("0").rstrip(".,;。")
