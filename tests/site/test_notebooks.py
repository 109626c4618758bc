"""A notebook is run again exactly when something that it depends on has changed."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from book._tools import notebooks
from book._tools.redraw import PHONE

NEEDS_THE_SITE = False


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setattr(notebooks, "KEPT", tmp_path / "_build")

    def write(code, text="# Notes"):
        cells = [new_markdown_cell(text), new_code_cell(code)]
        nbformat.write(new_notebook(cells=cells), tmp_path / "notes.ipynb")
        return tmp_path / "notes.ipynb"

    return write


def test_what_a_run_depends_on(write, tmp_path, monkeypatch):
    root = tmp_path / "_project"
    (root / "bayes").mkdir(parents=True)
    monkeypatch.setattr(notebooks.pages, "ROOT", root)
    assert notebooks.kept(write("1")) == notebooks.kept(write("1", "# Other words"))
    assert notebooks.kept(write("1")) != notebooks.kept(write("2"))
    page = write("2")
    seen = [notebooks.inputs(page)]
    for file in [tmp_path / "marks.csv", root / "bayes" / "plots.py", root / "requirements.txt"]:
        file.write_text("new")
        seen.append(notebooks.inputs(page))
    assert len(set(seen)) == 4


def test_a_notebook_is_run_once_for_each_state_of_its_data(write, tmp_path):
    page = write("with open('_log', 'a') as log, open('data') as data: log.write(data.read())")
    for data in "aab":
        (tmp_path / "data").write_text(data)
        notebooks.require([page])
    assert (tmp_path / "_log").read_text() == "ab"


def test_a_figure_gets_a_second_picture_and_neither_is_stored(write):
    page = write(
        "import matplotlib.pyplot as plt\nprint(6 * 7)\nplt.plot([1])\nplt.savefig('own.png')"
    )
    notebooks.refresh([page])
    (shown,) = notebooks.displays(notebooks.with_outputs(page))
    assert shown.keys() == {"text/plain", "image/png", PHONE}
    printed, figure = nbformat.read(page, as_version=4).cells[1].outputs
    assert printed.text == "42\n"
    assert figure.data.keys() == {"text/plain"}


def test_an_error_names_the_notebook_and_is_not_kept(write):
    page = write("1 / 0")
    with pytest.raises(SystemExit, match=r"(?s)notes\.ipynb.*ZeroDivisionError"):
        notebooks.require([page])
    assert not notebooks.kept(page).exists()
