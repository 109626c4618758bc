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


def test_a_run_is_kept_until_the_code_or_the_data_or_the_package_changes(
    write, tmp_path, monkeypatch
):
    root = tmp_path / "_project"
    (root / "bayes").mkdir(parents=True)
    monkeypatch.setattr(notebooks.pages, "ROOT", root)
    seen = [notebooks.kept(write("1"))]
    assert notebooks.kept(write("1", "# Other words")) == seen[0]
    seen.append(notebooks.kept(page := write("2")))
    for file in [tmp_path / "marks.csv", root / "bayes" / "plots.py", root / "requirements.txt"]:
        file.write_text("new")
        seen.append(notebooks.kept(page))
    assert len(set(seen)) == 5


def test_a_figure_gets_a_second_picture_and_neither_is_stored(write):
    page = write("import matplotlib.pyplot as plt\nprint(6 * 7)\nplt.plot([1, 2]);")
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
