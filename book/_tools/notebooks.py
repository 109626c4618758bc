"""Run notebooks, side by side, and keep their outputs until what they depend on changes.

The build, the instructor's edition, `make page` and `make refresh` all share these runs.
"""

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from . import pages

# This also has matplotlib scan the fonts. In a notebook, the scan's log would fail the build.
from .redraw import PHONE

KEPT = pages.ROOT / "_build" / "outputs"
TIMEOUT = 120  # seconds for a cell
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
NOT_DATA = {".md", ".ipynb", ".po", ".mo", ".pyc"}


def kept(path: Path) -> Path:
    """Where a notebook's last run is kept. The name changes with the code, but not the text."""
    code = [(cell.source, cell.metadata.get("tags")) for cell in pages.cells(path, "code")]
    return KEPT / f"{path.stem}-{hashlib.sha256(json.dumps(code).encode()).hexdigest()}.ipynb"


def inputs(path: Path) -> str:
    """A hash of what else the outputs depend on: the package, and the files beside the page."""
    files = [pages.ROOT / "requirements.txt", pages.ROOT / "bayes/zh.po"]
    files += [Path(__file__), Path(__file__).with_name("redraw.py")]
    for entry in [pages.ROOT / "bayes", *path.parent.glob("[!._]*")]:
        files += [file for file in [entry, *entry.rglob("*")] if file.suffix not in NOT_DATA]
    digest = hashlib.sha256()
    for file in sorted(filter(Path.is_file, files), key=lambda file: file.parts[::-1]):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()


def run(path: Path) -> str:
    """Run a notebook unless its last run still holds. Return the error, if there is one."""
    target, current = kept(path), inputs(path)
    if target.exists() and pages.notebook(target).metadata.inputs == current:
        return ""
    notebook = pages.notebook(path)
    with TemporaryDirectory() as sockets:
        kernel = AsyncKernelManager(kernel_name="python3")
        if os.name == "posix":  # two kernels that start together could pick the same TCP port
            kernel.transport, kernel.ip = "ipc", f"{sockets}/kernel"
        client = NotebookClient(
            notebook, kernel, timeout=TIMEOUT, record_timing=False, coalesce_streams=True
        )
        client.extra_arguments = [f"--ext={__package__}.redraw"]
        try:
            client.execute(
                cwd=path.parent,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # the cores are taken
                cleanup_kc=True,
            )
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            return f"{path}: {error}"
    notebook.metadata.inputs = current
    KEPT.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=KEPT) as folder:  # so that no one reads half a file
        draft = Path(folder, target.name)
        draft.write_text(json.dumps(notebook), encoding="utf-8")
        draft.replace(target)
    return ""


def require(sources: list[Path]) -> list[Path]:
    """Run those of the pages that are notebooks, the longest first. An error ends the program."""
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # this environment's kernel, even if not activated
    paths = [path for path in sources if path.suffix == ".ipynb"]
    paths.sort(key=lambda path: -path.stat().st_size)
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        if errors := list(filter(None, pool.map(run, paths))):
            sys.exit("\n".join(errors))
    return paths


def with_outputs(path: Path) -> nbformat.NotebookNode:
    """A notebook with the outputs of its run."""
    notebook, ran = pages.notebook(path), pages.notebook(kept(path))
    notebook.metadata.language_info = ran.metadata.language_info
    code = ([cell for cell in one.cells if cell.cell_type == "code"] for one in (notebook, ran))
    for cell, done in zip(*code, strict=True):
        cell.outputs, cell.execution_count = done.outputs, done.execution_count
    return notebook


def displays(notebook: nbformat.NotebookNode) -> Iterator[dict[str, Any]]:
    """Each thing that a notebook displays, in its several formats."""
    for cell in notebook.cells:
        yield from (output["data"] for output in cell.get("outputs", []) if "data" in output)


def to_store(path: Path) -> nbformat.NotebookNode:
    """A notebook that has run, without the pictures and timings that would swamp every diff."""
    notebook = with_outputs(path)
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        for output in cell.get("outputs", []):
            if output.get("data", {}).pop("image/png", None):
                output["data"].pop(PHONE, None)
                output["metadata"] = {}
    return notebook


def refresh(paths: list[Path]) -> None:
    """Store the outputs, so that the same results give the same file."""
    for path in require(paths):
        nbformat.write(to_store(path), path)  # type: ignore[no-untyped-call]
