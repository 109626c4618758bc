"""A file of any format as a grid of text. Nothing here asks what a line or a column means."""

import numpy as np
import pandas as pd

from bayes._words import say
from bayes.files.formats import READERS
from bayes.files.numbers import is_number
from bayes.files.source import MAX_BYTES, MAX_CELLS, FileError, Source
from bayes.files.text import Rows, Text


class Cells:
    """The grid has a row for each sample, and no empty row or column. It keeps their numbers."""

    def __init__(self, file: Source, narrow: bool = False) -> None:
        self.file, self.separator, self.quoted, self.comments = file, "", False, dict[int, str]()
        if not file.path.is_file():
            raise file.stop(say("there is no such file."))
        if file.path.suffix.lower() in (".ods", ".numbers"):
            raise file.stop(say("this format cannot be read. Save it as .xlsx or .csv."))
        file.limit(file.path.stat().st_size, MAX_BYTES, say("bytes"))
        suffix = file.path.suffix.lower()
        plain = suffix == ".mat" and not file.part and b"\0" not in file.path.read_bytes()
        if suffix in READERS and not plain:  # `save -ascii` writes text
            self.grid = _chosen_sheet(file)
        else:
            text = Text(file, narrow)
            self.separator, self.quoted, self.comments = text.separator, text.quoted, text.comments
            self.grid = _grid(file, text.rows())
        if self.grid.empty:
            raise file.stop(say("there are no samples in it."))


def _grid(file: Source, rows: Rows) -> pd.DataFrame:
    """Only rows and columns that hold something take room, however far apart they are."""
    cells, lines, widths, unit = list[str](), [], [], say("cells")
    for line, row in rows:
        cells += [cell.strip().strip("\u200b\ufeff") for cell in row]
        lines.append(line)
        widths.append(len(row))
        file.limit(len(cells), MAX_CELLS, unit)
    texts, ends = np.array(cells, dtype=object), np.cumsum(widths, dtype=int)
    across = np.arange(1, len(texts) + 1) - np.repeat(ends - widths, widths)
    places, filled = [np.repeat(lines, widths), across], texts != ""
    places = places[::-1] if file.options.transposed else places
    (index, i), (columns, j) = (np.unique(p[filled], return_inverse=True) for p in places)
    file.limit(len(index) * len(columns), MAX_CELLS, unit)
    grid = np.full((len(index), len(columns)), "", dtype=object)
    grid[i, j] = texts[filled]
    return pd.DataFrame(grid, index, columns, object)


def _chosen_sheet(file: Source) -> pd.DataFrame:
    """The one that was named, or else the only one with numbers, or else the only one."""
    grids, total = dict[str, pd.DataFrame](), 0
    try:
        for name, rows in READERS[file.path.suffix.lower()](file):
            grids[name] = _grid(file, enumerate(rows, 1))
            file.limit(total := total + grids[name].size, 2 * MAX_CELLS, say("cells"))
    except (FileError, MemoryError):
        raise
    except Exception:  # damage shows as an error of any of several libraries
        raise file.stop(say("it is not a readable {0} file.", file.path.suffix)) from None
    shapes = {name: grid.shape for name, grid in grids.items() if grid.size}
    tables = {k: shapes[k] for k in shapes if any(map(is_number, grids[k].to_numpy().flat))}
    return grids[file.choose(shapes if file.part else tables or shapes, file.part)]
