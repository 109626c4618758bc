"""Decide what each line is: a title, the header, a sample or a summary."""

import re
from collections.abc import Collection
from textwrap import shorten

import numpy as np
import pandas as pd

from bayes._inputs import Floats, repeated
from bayes._words import say
from bayes.files.cells import Cells
from bayes.files.labels import MISSING, tidy
from bayes.files.numbers import counts_up, is_number, numbers, rough

MAX_TITLES, MAX_SUMMARIES = 100, 5
CHANCE = 0.02  # what samples would show more often than this is no evidence of a summary
SUMMARY = re.compile(
    r"(?i)(totals?|sum|mean|average|avg|median|std(ev)?|variance|[合总]计|总和|平均值?|均值|标准差|方差)"
)


class Table:
    """A file's samples as `rows` of text, and the `names` of its columns if it has a header.

    `hints` are the names, or the words of a line that may be only a comment or a title.
    `known` holds the training set's names if this is a test file. `owner` is a file's one class.
    """

    def __init__(
        self, cells: Cells, known: Collection[str] | None, owner: str = "", insist: bool = False
    ) -> None:
        self.cells, self.file, options, grid = cells, cells.file, cells.file.options, cells.grid
        seen = pd.concat([grid[:MAX_TITLES], grid[MAX_TITLES:][-100:]])
        figures = seen.map(is_number)
        if not (data := figures.any(axis=1)).any():
            line = self.cells.separator.join(grid.iloc[-1])[:40]
            raise self.file.stop(say("{0!r} has no number. Labels go after --label-file.", line))
        self.width = int(seen[data].ne("").sum(axis=1).mode().max())
        self.numeric = grid.columns[figures[data].mean() >= 0.5]
        top, end = int(figures[self.numeric].all(axis=1).argmax()), len(grid)
        while top and self._could_be_sample(grid.iloc[top - 1]):
            top -= 1
        while self._is_note(grid.iloc[end - 1]):
            end -= 1
        self.rows = self._without_summaries(grid[top:end])
        header = self._header(grid[:top][~grid[:top].map(is_number).any(axis=1)])
        self.doubtful = header is None and len(self.rows) > 1 and self._may_be_header(known)
        if self.doubtful and options.header is None:
            raise self.header_doubt()
        if header is None and options.header and (insist or self.doubtful):
            above, sized, self.rows = self.rows[:1], self._gives_size(), self.rows[1:]
            header = None if sized else self._header(above)
        self._name_columns(header, owner)
        self._note_the_rest(header)

    def header_doubt(self) -> ValueError:
        at = self.rows.index[0], 1
        return self.file.stop(
            say("this may be a header (--header) or a sample (--no-header)."), at=at
        )

    def numbers(self, columns: list[int]) -> Floats:
        return numbers(self.rows[columns], self.file, self.cells.separator)

    def _could_be_sample(self, row: "pd.Series[str]") -> bool:
        """Whether a row has a number or a gap where numbers belong, or a label like others."""
        grid, cells = self.cells.grid, row[self.numeric]
        mistyped = sum(bool(re.match(r"[-+.]?\d", text)) for text in cells) > len(cells) / 2
        if mistyped or any(is_number(text) or text.casefold() in MISSING for text in cells):
            return self.cells.separator != " " or row.ne("").sum() <= self.width
        return any(t and grid[k].eq(t).sum() > 2 for k, t in row.drop(self.numeric).items())

    def _is_note(self, row: "pd.Series[str]") -> bool:
        odd = row.ne("").sum() != self.width and not any(map(is_number, row))
        return odd and not self._could_be_sample(row)

    def _without_summaries(self, rows: pd.DataFrame) -> pd.DataFrame:
        if self.file.options.footer is False:
            return rows
        values = rough(rows[self.numeric[:: len(self.numeric) // 20 + 1]])
        for start in range(max(len(rows) - MAX_SUMMARIES, 3), len(rows)):
            if _called_summary(rows, start) or _sums_up(values[start:], values[:start]):
                if self.file.options.footer:
                    return rows[:start]
                doubt = say("this may be a summary (--footer) or a sample (--no-footer).")
                raise self.file.stop(doubt, at=(rows.index[start], 1))
        if self.file.options.footer:
            self.file.note(say("its last lines are samples, as none looks like a summary."))
        return rows

    def _may_be_header(self, known: Collection[str] | None) -> bool:
        """Whether the first row, which has numbers in it, may still be no sample."""
        first, rest = self.rows.iloc[0], self.rows[1:]
        texts = [text for text in first if text]
        numbering = texts[:-1] if texts[-1] == "0" else texts  # pandas calls a joined column 0
        if counts_up(numbering) and (len(numbering) > 2 or numbering == ["0", "1"]):
            return True
        if known and set(texts) >= set(known):
            return True
        words = [k for k in first.index if first[k] and not is_number(first[k])]
        odd = [k for k in words if tidy(first[k]) not in map(tidy, rest[k].unique())]
        if any(k in self.numeric for k in odd):  # a mistyped sample has a label like the others'
            return odd == words and not any(text.casefold() in MISSING for text in texts)
        return (known is None and any(not rest[k].is_unique for k in odd)) or self._gives_size()

    def _gives_size(self) -> bool:
        """Whether the first row begins with the numbers of samples and of features."""
        sizes, n = {text for text in self.rows.iloc[0, :2] if text}, len(self.rows) - 1
        widths = {str(n), str(self.width), str(self.width - 1)}
        return n > 3 and str(n) in sizes and sizes <= widths

    def _header(self, above: pd.DataFrame) -> "pd.Series[str] | None":
        """Of the rows above the table, the one that names the most columns. Units may follow."""
        counts = above.ne("").sum(axis=1)
        if self.cells.separator == " ":  # a title's words are cells too
            short = (counts == self.width - 1) & self._has_row_names()
            counts = counts[(counts == self.width) | short]
        nearest = (counts > 1) & (counts.index == above.index.max())
        counts = counts[nearest | (counts + above.iloc[:, 0].eq("") >= self.width)]
        best = counts.index[counts >= min(counts.max(), self.width)]
        return above.loc[best].iloc[-1 if self.cells.separator == " " else 0] if len(best) else None

    def _has_row_names(self) -> bool:
        """R's write.table quotes or numbers its rows, and gives that column no name."""
        first = self.rows.iloc[:, 0]
        return (self.cells.quoted and first.is_unique) or counts_up(first)

    def _name_columns(self, header: "pd.Series[str] | None", owner: str) -> None:
        rows, words = self.rows, list[str]()
        used = rows.ne("").any()
        if header is not None:
            rows = rows[rows.ne(header).any(axis=1)]  # files that were joined repeat it
            # In a workbook, a few cells under no name are a note.
            used = header.ne("") | (used if self.cells.separator else rows.ne("").mean() >= 0.5)
            words = [tidy(text) for text in header[used]]
        elif comment := self.cells.comments.get(rows.index.min() - 1, "").lstrip("#% "):
            words = re.findall(r"[^\s,;|]+", comment)
            words = words if len(words) == used.sum() and not any(map(is_number, words)) else []
        self.rows = rows.loc[rows.loc[:, used].ne("").any(axis=1), used]
        self.columns = [int(k) for k in self.rows.columns]
        if self.rows.empty:
            raise self.file.stop(say("there are no samples in it."))
        if words and all(words[:-1]) and not words[-1] and self._has_row_names():
            words = ["", *words[:-1]]
        if twice := repeated([word for word in words if word]):
            if header is not None and not str(twice[0]).isdigit():
                raise self.file.stop(say("two columns are named {0!r}.", twice[0]))
            words = []
        self.hints = dict(zip(self.columns, words))
        title = owner and (owner in words or re.fullmatch(r"(?i)class \S+", " ".join(words)))
        self.names = {} if self.cells.separator == " " and (header is None or title) else self.hints
        for k in self.columns[1 if self.names else self.width :]:
            if not self.names.get(k):
                fault = say("most lines end before this value.")
                if self.names:
                    fault = say("the header has no name for this. If it is a title, put # first.")
                raise self.file.stop(fault, at=(self.rows[k].ne("").idxmax(), k))

    def _note_the_rest(self, header: "pd.Series[str] | None") -> None:
        lines, transposed = self.rows.index, self.file.options.transposed
        inside = np.union1d(self.cells.grid.index, np.arange(lines[0], lines[-1]))
        others = {
            *np.setdiff1d(inside, lines).tolist(),
            *([] if transposed else self.cells.comments),
        }
        if left := sorted(others - {None if header is None else header.name}):
            kind, listed = say("columns") if transposed else say("lines"), str(left[:20])[1:-1]
            self.file.note(say("these {0} are not samples: {1}", kind, shorten(listed, 50)))


def _called_summary(rows: pd.DataFrame, row: int) -> bool:
    cells = rows.iloc[row].items()
    return any(SUMMARY.fullmatch(t.rstrip(":：")) and rows[k].eq(t).sum() == 1 for k, t in cells)


def _sums_up(tail: Floats, above: Floats) -> bool:
    """Whether the last rows summarise those above, of which the first may be a header."""
    for samples in (above, above[1:]):
        if len(samples) > 2 and _chance(tail[0], samples, first=True) < CHANCE:
            return all(_chance(row, samples, first=False) < 1 for row in tail[1:])
    return False


def _chance(row: Floats, above: Floats, first: bool) -> float:
    """How often a sample would agree this well with a statistic of the rows above."""
    usable = ~np.isnan(row) & np.isfinite(above).all(axis=0)
    row, above = row[usable], above[:, usable]
    whole = (above % 1 == 0).all(axis=0)
    digits = np.array([next((k for k in range(7) if round(v, k) == v), 7) for v in row])
    unit = 10.0 ** -np.maximum(digits, ~whole)
    mean, variances = above.mean(axis=0), [above.var(axis=0, ddof=ddof) for ddof in (0, 1)]
    spread = np.sqrt(variances[0]) + unit / 100
    chance = (unit * np.exp(-(((row - mean) / spread) ** 2) / 2) / (2.5 * spread)).clip(1e-3, 1)
    against = np.where(whole, 10, np.inf)  # labels and row numbers need not agree
    summaries = [above.sum(axis=0), mean, *variances, *np.sqrt(variances)]
    if not first:  # the median and the extremes are samples' values, and no evidence by themselves
        summaries += list(np.percentile(above, [0, 50, 100], axis=0))
    chances = np.where(np.abs(row - summaries) <= 0.501 * unit, chance, against).prod(axis=1)
    return float(min(chances[:2].min(), 10 * chances[2:].min()))  # totals and means are usual
