"""Take the sheets of a workbook, or the variables of a MATLAB file, as rows of cells."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing

import numpy as np
from scipy.io import loadmat, whosmat

from bayes._words import say
from bayes.files.source import MAX_CELLS, MAX_UNPACKED, Source

Sheets = Iterator[tuple[str, Iterator[list[str]]]]
MAT_HEADER, MAT_COMPRESSED = 128, 15  # its length in bytes, and the type of a packed variable


def xlsx(file: Source) -> Sheets:
    import openpyxl  # slow to import, and needed only here

    with zipfile.ZipFile(file.path) as archive:
        size = sum(member.file_size for member in archive.infolist())
    file.limit(size, MAX_UNPACKED, say("bytes when unpacked"))
    nothing = {None, *openpyxl.cell.cell.ERROR_CODES}
    with closing(openpyxl.load_workbook(file.path, True, data_only=True)) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # else every row is as long as the longest
            yield sheet.title, (["" if v in nothing else str(v) for v in r] for r in sheet.values)


def xls(file: Source) -> Sheets:
    import xlrd

    def text(cell: xlrd.sheet.Cell) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return str(xlrd.xldate_as_datetime(cell.value, book.datemode))
        value = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else _text(value)

    with xlrd.open_workbook(file.path, io.StringIO(), on_demand=True, ragged_rows=True) as book:
        for name in book.sheet_names():
            yield name, (list(map(text, row)) for row in book.sheet_by_name(name).get_rows())
            book.unload_sheet(name)


def mat(file: Source) -> Sheets:
    """Only the variable that was named, or else the only one."""
    data = file.path.read_bytes()
    if data.startswith(b"MATLAB 7.3") or b"\0" not in data[:MAT_HEADER]:
        line = f"load('{file.path.name}'); save('readable.mat', '-v7')"
        raise file.stop(say("this form cannot be read. In MATLAB or Octave, run: {0}", line))
    if data.startswith(b"MATLAB"):
        file.limit(_unpacked_size(data), MAX_UNPACKED, say("bytes when unpacked"))
    shapes = {name: shape for name, shape, _ in whosmat(file.path)}
    name, *fields = file.part.split(".")
    name = file.choose(shapes, name)
    file.limit(int(np.prod(shapes[name])), MAX_CELLS, say("cells"))
    value = loadmat(file.path, variable_names=[name])[name]
    while value.dtype.names and value.size == 1:  # a struct
        shapes = {f"{name}.{field}": value[field].item().shape for field in value.dtype.names}
        name = file.choose(shapes, f"{name}.{fields.pop(0)}" if fields else "")
        value = value[name.rpartition(".")[2]].item()
    file.limit(value.size, MAX_CELLS, say("cells"))
    if not isinstance(value, np.ndarray) or value.ndim > 2 or value.dtype.kind not in "biufUO":
        raise file.stop(say("{0} is neither a matrix nor a cell array of single values.", name))
    rows = value.reshape(len(value), -1).tolist()
    yield file.part or name, ([_text(np.asarray(v).item()) for v in row] for row in rows)


def _text(value: object) -> str:
    """These formats store every number as a double, which a person would type as 2, not 2.0."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _unpacked_size(data: bytes) -> int:
    """A variable's shape does not bound a cell array's size, so count what it unpacks to."""
    place, total = MAT_HEADER, 0
    tag = struct.Struct("<II" if data[MAT_HEADER - 2 : MAT_HEADER] == b"IM" else ">II")
    while place + tag.size <= len(data) and total <= MAX_UNPACKED:
        kind, size = tag.unpack_from(data, place)
        place += tag.size + size
        if kind == MAT_COMPRESSED:
            size = len(
                zlib.decompressobj().decompress(data[place - size : place], MAX_UNPACKED + 1)
            )
        total += size
    return total


READERS = {".xlsx": xlsx, ".xls": xls, ".mat": mat}
