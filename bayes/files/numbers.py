"""Turn cells into numbers."""

import re
from collections.abc import Collection, Iterable

import numpy as np
import pandas as pd

from bayes._inputs import Floats
from bayes._words import say
from bayes.files.source import Source

TYPED = str.maketrans("−－–．\u00a0\u202f\u2009’", "---.''''")
NUMBER = r"[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[%s ']\d{3})+)(?:[%s]\d*)?|[%s]\d+)(?:[eE][-+]?\d+)?"
NUMBERS = {".": re.compile(NUMBER % (",", ".", ".")), ",": re.compile(NUMBER % (".", ",", ","))}


def is_number(text: str) -> bool:
    """Whether the text is a number with either decimal mark."""
    return any(form.fullmatch(text.translate(TYPED)) for form in NUMBERS.values())


def counts_up(texts: Collection[str]) -> bool:
    """Whether the texts are 0, 1, 2, ... or 1, 2, 3, ..."""
    return any(all(t == str(n) for n, t in enumerate(texts, start)) for start in (0, 1))


def rough(block: pd.DataFrame) -> Floats:
    """A block as evidence of what a line or a column is. What is no number becomes NaN."""
    texts = block.to_numpy().ravel()
    return _readings(texts, ",." if "," in "".join(texts) else ".")[0].reshape(block.shape)


def numbers(block: pd.DataFrame, file: Source, separator: str) -> Floats:
    """A block as numbers, all with the same decimal mark."""
    codes, texts = pd.factorize(block.to_numpy().ravel())
    joined, decimal = "".join(texts), file.options.decimal
    # 1.234 is taken for a thousand only where commas may be decimal marks.
    values, *other = _readings(
        texts, decimal or (".," if "," in joined or separator == ";" else ".")
    )
    if not np.isfinite(values).all():
        k = np.isfinite(values).argmin()
        problem = say("{0!r} is not a number. See --features or --test-features.", texts[k][:40])
        if not texts[k]:
            problem = say("a value is missing.")
        elif is_number(texts[k]):
            problem = say("{0!r} is too large, or has another decimal mark.", texts[k][:40])
    elif " " in joined and "," not in joined and not decimal:
        k = np.argmax([" " in text for text in texts])
        problem = say("{0!r} is two numbers in one cell. If it is one, use --decimal .", texts[k])
    elif other and np.isfinite(other).all() and (values != other[0]).any():
        k = np.argmax(values != other[0])
        problem = say("{0!r} can be read in two ways. Use --decimal . or --decimal ,", texts[k])
    else:
        return values[codes].reshape(block.shape)
    row, column = divmod(int(np.argmax(codes == k)), block.shape[1])
    raise file.stop(problem, at=(block.index[row], block.columns[column]))


def _readings(texts: Iterable[str], marks: str) -> list[Floats]:
    """The values with each decimal mark, or NaN. The mark that reads the most comes first."""
    texts, found = [text if text.isascii() else text.translate(TYPED) for text in texts], []
    for mark in marks:
        plain, fits = str.maketrans(mark, ".", ".,' ".replace(mark, "")), NUMBERS[mark].fullmatch
        found.append(np.array([float(t.translate(plain)) if fits(t) else np.nan for t in texts]))
    return sorted(found, key=lambda values: np.isnan(values).sum())
