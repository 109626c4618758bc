"""The files that the command writes: all of them, or none."""

import os
import re
import shutil
import tempfile
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

import pandas as pd

from bayes._blocks import blocks
from bayes._inputs import repeated
from bayes._words import say
from bayes.classifier import Classifier
from bayes.cli.subsets import Chosen
from bayes.two_classes import roc

PICTURES = (".png", ".pdf", ".svg", ".jpg")
SUFFIXES = {"--output": (".csv",), "--plot": PICTURES, "--roc": PICTURES}


def check(outputs: dict[str, Path | None], inputs: list[Path]) -> None:
    """Refuse an output that cannot be written, or that would replace an input."""
    if repeated([os.path.realpath(path) for path in outputs.values() if path]):
        raise ValueError(say("Each output needs a file of its own."))
    for option, path in ((option, path) for option, path in outputs.items() if path):
        with suppress(FileNotFoundError):
            path.stat()  # any other failure, such as a loop of links, is the message
        if path.exists() and any(p.exists() and path.samefile(p) for p in inputs):
            raise ValueError(say("{0} {1} would overwrite an input file.", option, path))
        if path.suffix.lower() not in SUFFIXES[option]:
            raise ValueError(
                say("{0} {1} must end in {2}", option, path, "/".join(SUFFIXES[option]))
            )
        if path.is_dir() or not path.resolve().parent.is_dir():
            raise ValueError(say("{0} {1} must be a file in a folder that exists.", option, path))
        if path.exists() and not os.access(path, os.W_OK):
            raise ValueError(say("{0} {1} is read-only.", option, path))


def decisions(model: Classifier, data: Chosen, loss: pd.DataFrame | None, path: Path) -> None:
    """A CSV file. Its byte-order mark makes Excel read it as UTF-8."""
    # A spreadsheet shows a cell that starts with an apostrophe as text, not as a formula.
    texts = [*model.labels, *set(data.places.get("file", []))]
    inert = {k: f"'{k}" for k in texts if isinstance(k, str) and re.match("[=+@-]", k)}
    names = [f"P({k})" for k in model.labels]
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        for rows in blocks(len(data.X), len(model.labels)):
            labels = {"decision": model.decide(data.X[rows], loss=loss)}
            labels |= {} if data.y is None else {"truth": data.y[rows]}
            posteriors = dict(zip(names, model.posteriors(data.X[rows]).T))
            table = data.places[rows].assign(**labels, **posteriors)
            table = table.replace(dict.fromkeys(["file", *labels], inert))
            table.to_csv(file, header=not rows.start, index=False, lineterminator="\n")


def figure(
    model: Classifier, sets: list[Chosen], loss: pd.DataFrame | None, path: Path
) -> list[str]:
    """The decided samples by their true class, if that is known, and the training samples."""
    from bayes import plots  # slow to import, and needed only here

    data, training = sets[-1], sets[0] if len(sets) > 1 else None
    by = "decision" if data.y is None else "truth"
    draw = partial(plots.classification, model, data.X, data.y, loss=loss, by=by, training=training)
    return _save(draw, path, "3d" if data.X.shape[1] == 3 else None)


def curve(model: Classifier, data: Chosen, path: Path) -> list[str]:
    from bayes import plots

    return _save(partial(plots.roc, roc(model, data.X, data.y)), path, None)


def _save(draw: Callable[..., object], path: Path, projection: str | None) -> list[str]:
    """Gives one hint in place of a warning for each missing glyph."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    from bayes.plots import fonts

    with warnings.catch_warnings(record=True) as caught, rc_context({"font.family": fonts()}):
        warnings.simplefilter("always")
        canvas = Figure(figsize=(8, 5.5), layout="constrained")
        draw(ax=canvas.add_subplot(projection=projection))
        canvas.savefig(path, dpi=150, bbox_inches="tight", pad_inches=0.3)
    if any("missing from" in str(warning.message) for warning in caught):
        advice = say("For Chinese, install Noto Sans CJK: pip install noto-cjk-sans-otc")
        return [say("{0}: no installed font has all its characters. {1}", path.name, advice)]
    return []


@contextmanager
def drafts() -> Iterator[Callable[[Path], Path]]:
    """Gives a draft beside each destination, so that a failure replaces nothing."""
    with ExitStack() as stack:
        made: dict[Path, Path] = {}

        def draft(path: Path) -> Path:
            target = path.resolve()
            folder = stack.enter_context(tempfile.TemporaryDirectory(dir=target.parent))
            return made.setdefault(target, Path(folder, path.name))

        yield draft
        for target in filter(Path.exists, made):
            target.open("ab").close()  # fails now if a spreadsheet has it locked
            shutil.copymode(target, made[target])
        for target, path in made.items():
            path.replace(target)
