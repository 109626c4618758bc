"""Results as tables and matrices, typeset in a notebook and aligned when printed."""

import html
import re
import unicodedata
from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from bayes._inputs import Integers, Labels, Loss, as_classes
from bayes._words import say
from bayes.classifier import Classifier, shares_covariance

__all__ = ["Matrices", "Table", "confusion", "decisions", "workflow"]

_MATRIX = (
    "display:inline-grid;grid-template-columns:repeat({},auto);gap:0 .8em;padding:.1em .45em;"
    "text-align:right;white-space:nowrap;border:solid;border-width:0 {}px;border-radius:.4em"
)


class Table:
    """A header and rows. Floats are shown with ``decimals`` places, and text stays text."""

    def __init__(
        self, header: Iterable[object], rows: Iterable[Iterable[object]], *, decimals: int = 4
    ) -> None:
        self._cells = [
            [f"{v:z.{decimals}f}" if isinstance(v, float | np.floating) else str(v) for v in row]
            for row in [header, *rows]
        ]

    def __repr__(self) -> str:
        return "\n".join(_align(self._cells))

    def _repr_html_(self) -> str:
        def line(row: list[str], tag: str) -> str:
            return f"<tr>{''.join(f'<{tag}>{_escape(cell)}</{tag}>' for cell in row)}</tr>\n"

        head, body = line(self._cells[0], "th"), "".join(line(r, "td") for r in self._cells[1:])
        return f'<table class="bayes"><thead>{head}</thead><tbody>\n{body}</tbody></table>'


class Matrices:
    """Named numbers, vectors and matrices to five digits: ``{heading: {name: value}}``."""

    def __init__(self, groups: Mapping[str, Mapping[str, ArrayLike]]) -> None:
        self._groups = {
            heading: {name: _entries(value) for name, value in group.items()}
            for heading, group in groups.items()
        }

    def __repr__(self) -> str:
        lines = []
        for heading, group in self._groups.items():
            lines += ["", heading]
            for name, cells in group.items():
                rows = _align([list(column) for column in zip(*cells)])  # vectors lie flat
                rows = rows if len(cells[0]) == 1 else _align(cells)
                names = [name + " " * (13 - width(name)), *[" " * 13] * len(rows)]
                lines += [f"  {start}{row}" for start, row in zip(names, rows)]
        return "\n".join(lines).strip("\n")

    def _repr_html_(self) -> str:
        parts = []
        for heading, group in self._groups.items():
            parts.append(f"<div><b>{_escape(heading)}</b></div>")
            parts.append('<div style="display:flex;flex-wrap:wrap;gap:.5em 1.4em;margin:0 0 1em">')
            for name, cells in group.items():
                style = _MATRIX.format(len(cells[0]), 2 if len(cells) > 1 else 0)
                entries = "".join(f"<span>{_escape(cell)}</span>" for row in cells for cell in row)
                caption = f"<div><i>{_escape(name)}</i></div>"
                parts.append(f'<div>{caption}<div style="{style}">{entries}</div></div>')
            parts.append("</div>")
        return '<div class="bayes">' + "\n".join(parts) + "</div>"


def workflow(model: Classifier, *, features: int | Sequence[Hashable] | None = None) -> Matrices:
    """Each class's mean, covariance, inverse, determinant and prior.

    A covariance that all classes share is shown once. ``features`` shows only the first so
    many, or those with these names; the inverse and determinant are still the whole matrix's.
    """
    k, groups = _chosen(model, features), dict[str, dict[str, ArrayLike]]()
    shared, part = shares_covariance(model), np.ix_(k, k)
    for label, g, prior in zip(model.labels, model.densities, model.priors):
        residue = np.abs(g.mean) < 1e-14 * np.sqrt(g.covariance.diagonal())
        own: dict[str, ArrayLike] = {say("mean"): np.where(residue, 0, g.mean)[k]}
        if not (shared and groups):
            size = g.determinant if abs(g.log_determinant) < 700 else None
            spread = groups.setdefault(say("All classes"), {}) if shared else own
            spread |= {say("covariance"): g.covariance[part], say("inverse"): g.precision[part]}
            spread[say("determinant")] = size or f"exp({g.log_determinant:.4f})"
        groups[say("Class {0}", label)] = {**own, say("prior"): prior}
    return Matrices(groups)


def decisions(
    model: Classifier,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    loss: Loss = None,
    names: Sequence[object] = (),
) -> Table:
    """Each sample's decision and posteriors. With ``y``, errors are marked.

    The samples are counted from 1, unless ``names`` has a name for each.
    """
    decided = model.decide(X, loss=loss)
    columns: dict[str, Iterable[object]] = {}
    columns[say("sample")] = list(names) or range(1, len(decided) + 1)
    columns[say("decision")] = decided
    if y is not None:
        pairs = zip(model.labels[as_classes(X, y, len(decided), model.labels)], decided)
        columns[say("truth")] = [t if t == k else say("{0} (error)", t) for t, k in pairs]
    columns |= {f"P({k} | x)": p for k, p in zip(model.labels, model.posteriors(X).T)}
    return Table(columns, zip(*columns.values(), strict=True))


def confusion(model: Classifier, X: ArrayLike, y: ArrayLike, *, loss: Loss = None) -> Table:
    """The errors of each true class (rows), and how often it gets each decision (columns)."""
    return tabulate(model.labels, count(model.labels, model.decide(X, loss=loss), X, y))


def count(labels: Labels, decided: Labels, X: ArrayLike | None, y: ArrayLike) -> Integers:
    """The confusion matrix, with the true classes in rows."""
    counts = np.zeros((len(labels), len(labels)), dtype=int)
    np.add.at(counts, tuple(as_classes(X, k, len(decided), labels) for k in (y, decided)), 1)
    return counts


def tabulate(labels: Labels, counts: Integers) -> Table:
    """A confusion matrix as :func:`confusion` shows it."""
    rows, total = [], (say("all"), counts.sum(0), counts.trace())
    for name, row, right in [*zip(labels, counts, counts.diagonal()), total]:
        n = row.sum()
        share = f" ({(n - right) / n:.1%})" if n else ""
        rows.append([name, say("{0} of {1}", n - right, n) + share, *row])
    return Table([say("truth"), say("errors"), *(say("decided {0}", k) for k in labels)], rows)


def _chosen(model: Classifier, features: int | Sequence[Hashable] | None) -> list[int]:
    if features is None or isinstance(features, int | np.integer):
        return list(range(model.densities[0].mean.size)[:features])
    known, wanted = model.features or (), np.ravel(np.array(features, dtype=object))
    if not wanted.size or not set(wanted) <= set(known):
        choice = f"names out of {list(known)}" if known else "names if the model has them"
        raise ValueError(f"features must be how many to show, or {choice}; not {features!r}.")
    return [known.index(name) for name in wanted]


def _entries(value: ArrayLike) -> list[list[str]]:
    if isinstance(value, str):
        return [[value]]
    matrix = np.atleast_2d(np.transpose(value)).T.astype(float)
    if matrix.shape[0] == matrix.shape[1]:  # a rounding residue off the diagonal is shown as 0
        scale = np.sqrt(np.abs(np.diag(matrix)))
        matrix = np.where(np.abs(matrix) < 1e-12 * np.outer(scale, scale), 0, matrix)
    plain = 0.01 <= np.abs(matrix).max() < 1e7

    def show(v: float) -> str:
        v = float(f"{v:.10g}")  # so that a value halfway between two roundings always goes one way
        whole = not v or (plain and abs(v) > 1e4)
        return format(v, "z.0f" if whole else ".5g" if plain else ".4e")

    return [[show(v) for v in row] for row in matrix]


def _escape(text: str) -> str:
    """HTML for plain text. MathJax does not see a delimiter that has an element to itself."""
    text = re.sub(r"^-(?=[\d.]+(e[-+]\d+)?$)", "−", text)
    if number := re.fullmatch(r"(−?\d(?:\.\d+)?)e([-+]\d+)", text):
        return f"{number[1]}×10<sup>{int(number[2])}</sup>".replace("-", "−")
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text))


def width(text: str) -> int:
    """The columns that a text takes in a terminal."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def _align(cells: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(width, column)) for column in zip(*cells)]
    return ["  ".join(" " * (w - width(c)) + c for c, w in zip(row, widths)) for row in cells]
