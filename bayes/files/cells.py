"""A file of any format as a grid of text. Nothing here asks what a line or a column means."""

import zipfile
from contextlib import closing

import numpy as np
import pandas as pd

from bayes._words import say
from bayes.files.numbers import is_number
from bayes.files.source import MAX_BYTES, MAX_CELLS, MAX_UNPACKED, FileError, Source
from bayes.files.text import Rows, Text


class Cells:
    """The grid has a row for each sample, and no empty row or column. It keeps their numbers."""

    def __init__(self, file: Source, narrow: bool = False) -> None:
        self.file, self.separator, self.quoted, self.comments = file, "", False, dict[int, str]()
        if not file.path.is_file():
            raise file.stop(say("there is no such file."))
        if file.path.suffix.lower() in (".xls", ".ods", ".mat", ".numbers"):
            raise file.stop(say("this format cannot be read. Save it as .xlsx or .csv."))
        file.limit(file.path.stat().st_size, MAX_BYTES, say("bytes"))
        if file.path.suffix.lower() == ".xlsx":
            self.grid = _workbook(file)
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


def _workbook(file: Source) -> pd.DataFrame:
    import openpyxl  # type: ignore[import-untyped]  # slow to import, and needed only here

    nothing, found = {None, *openpyxl.cell.cell.ERROR_CODES}, dict[str, pd.DataFrame]()
    try:
        with zipfile.ZipFile(file.path) as archive:
            size = sum(member.file_size for member in archive.infolist())
        file.limit(size, MAX_UNPACKED, say("bytes when unpacked"))
        with closing(openpyxl.load_workbook(file.path, True, data_only=True)) as book:
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # else every row is as long as the longest
                rows = (["" if v in nothing else str(v) for v in row] for row in sheet.values)
                grid = _grid(file, enumerate(rows, 1))
                if len(found) < 2 and any(map(is_number, grid.to_numpy().flat)):
                    found[sheet.title] = grid
    except (FileError, MemoryError):
        raise
    except Exception:  # damage shows as an error of any of several libraries
        raise file.stop(say("it is not a readable workbook.")) from None
    if len(found) != 1:
        raise file.stop(say("exactly one sheet must hold numbers, but these do: {0}.", [*found]))
    return found.popitem()[1]
