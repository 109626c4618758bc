"""How the formulas are run fast on many samples. Nothing here changes a result."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import linalg

Floats = NDArray[np.float64]
Item = TypeVar("Item", bound=np.generic)

BLOCK = 2**18  # numbers, which then stay in the processor's cache
SHORT_ROW = 16


def blocks(n: int, width: int, least: int = 256) -> Iterator[slice]:
    """Cut n rows into blocks of about `BLOCK` numbers. No rows make one empty block."""
    size = max(BLOCK // width, least)
    return (slice(start, start + size) for start in range(0, n or 1, size))


def in_blocks(function: Callable[[slice], NDArray[Item]], n: int, width: int) -> NDArray[Item]:
    """Join the function's results on blocks of n rows. The caller deals with overflow."""
    with np.errstate(over="ignore", invalid="ignore"):
        for rows in blocks(n, width):
            part = function(rows)
            if not rows.start:
                result = np.empty((n, *part.shape[1:]), part.dtype)
            result[rows] = part
    return result


def times_triangle(block: Floats, triangle: Floats) -> Floats:
    """``block @ triangle`` in half the time. It may overwrite the block."""
    return linalg.blas.dtrmm(1, triangle, block, side=1, overwrite_b=True)


def centred_product(w: Floats, x: Floats, origin: Floats) -> Floats:
    """``w @ (x - origin).T``, in the order and the pieces that are fastest for the rows' length."""
    if len(origin) < SHORT_ROW:
        return w @ np.subtract(x.T, origin[:, None], order="C")
    columns = np.ascontiguousarray(w.T)  # BLAS does products this small without its threads
    pieces = [(x[rows] - origin) @ columns for rows in blocks(len(x), w.size, least=16)]
    return np.ascontiguousarray(np.vstack(pieces).T)


def first_true(wins: NDArray[np.bool_]) -> NDArray[np.intp]:
    """``wins.argmax(axis=0)``, which is slow on few rows. We count the rows before the first."""
    count, searching = np.zeros(wins.shape[1], np.intp), np.ones(wins.shape[1], bool)
    for row in wins[:-1]:
        searching &= ~row
        count += searching
    return count
