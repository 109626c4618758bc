"""The rules that every page keeps, including those that nbval cannot see."""

import itertools
import re
import symtable

import nbformat
import pytest

from tests.support import ROOT, cells, pages, prose, texts

CHAPTERS = [page for page in pages() if page.stem[0].isdigit()]
NOTEBOOKS = [page for page in texts() if page.suffix == ".ipynb"]
each_notebook = pytest.mark.parametrize("page", NOTEBOOKS, ids=lambda page: page.stem)
each_chapter = pytest.mark.parametrize("page", CHAPTERS, ids=lambda page: page.stem)


def test_every_page_is_in_the_contents():
    found = [*(ROOT / "book").rglob("*.ipynb"), *(ROOT / "book").glob("*.md")]
    assert {page for page in found if ".ipynb_checkpoints" not in page.parts} == set(texts())


@each_notebook
def test_outputs_are_stored_and_nothing_is_exempt(page):
    """nbval passes a notebook, or a cell, whose outputs were cleared."""
    code = cells(page, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1)), "make refresh"
    assert any(cell.outputs for cell in code)
    for cell in code:
        assert set(cell.metadata.get("tags", [])) <= {"hide-input", "solution"}
        assert not re.search("NBVAL|PYTEST_VALIDATE", cell.source)
        assert not any("image/png" in output.get("data", {}) for output in cell.outputs)


@each_notebook
def test_plain_markdown_that_jupyter_can_show(page):
    assert not re.findall(r"```\{|:::|\{[a-z:]{2,}\}`|^\(.*\)=$", prose(page), flags=re.M)


@each_chapter
def test_figures_have_numbers_alt_text_and_a_mention(page):
    everything, numbers = nbformat.read(page, as_version=4).cells, []
    for cell, following in itertools.pairwise(everything):
        if cell.cell_type == "code" and "plt.show()" in cell.source:
            assert len(cell.metadata.mystnb.image.alt) > 40
            numbers.append(re.match(r"\*\*Figure (\d+\.\d+)\.\*\*", following.source)[1])
            assert prose(page).count(f"Figure {numbers[-1]}") > 1, "discuss it in the text"
    assert numbers == [f"{int(page.stem[:2])}.{n}" for n in range(1, len(numbers) + 1)]


@each_chapter
def test_the_workflow_is_run_and_then_drawn(page):
    code = "\n".join(cell.source for cell in cells(page, "code"))
    assert re.search(r'(?s)(tables\.workflow|show\("Priors").*tables\.confusion.*plt\.show', code)


@each_chapter
def test_exercises_have_solutions_that_show_their_work(page):
    everything, numbers = nbformat.read(page, as_version=4).cells, []
    for cell, following in zip(everything, [*everything[1:], None]):
        if found := re.search(r"\*\*Exercise (\d+\.\d+)\.\*\*", cell.source):
            numbers.append(found[1])
            assert cell.source.endswith("</details>")
            assert following.metadata.tags == ["solution"]
            assert following.outputs, f"the cell of exercise {found[1]} shows no result"
    assert 3 <= len(numbers) <= 5
    assert numbers == [f"{int(page.stem[:2])}.{n}" for n in range(1, len(numbers) + 1)]


@each_chapter
def test_visible_code_uses_nothing_from_a_folded_cell(page):
    folded = set()
    for cell in cells(page, "code"):
        tags, names = cell.metadata.get("tags", []), symtable.symtable(cell.source, "", "exec")
        own = {s.get_name() for s in names.get_symbols() if s.is_assigned() or s.is_imported()}
        used = {s.get_name() for t in tables(names) for s in t.get_symbols() if s.is_global()}
        if "hide-input" not in tags:
            assert not (used - own) & folded, cell.source
        folded = folded | own if tags else folded - own


def tables(table):
    return [table, *(inner for child in table.get_children() for inner in tables(child))]


@each_chapter
def test_problems_have_their_answers_elsewhere(page):
    numbers = re.findall(r"\*\*Problem (\d+\.\d+)\.\*\*", prose(page))
    assert len(numbers) >= 2
    assert numbers == [f"{int(page.stem[:2])}.{n}" for n in range(1, len(numbers) + 1)]
    assert "<details" not in prose(page).partition("\n## Problems\n")[2]
    answers = prose(page.parent / "answers" / page.name)
    assert re.findall(r"^## Problem (\d+\.\d+)$", answers, flags=re.M) == numbers
    assert "$$" not in answers, "a numbered formula belongs in the book"


@each_chapter
def test_what_is_optional_comes_after_the_main_path(page):
    headings = re.findall(r"^## (.*)", prose(page), flags=re.M)
    ending = ["What to remember", "Exercises", "Going further (optional)", "Problems"]
    assert headings[headings.index(ending[0]) :] in (ending, ending[:2] + ending[3:])


def test_mentioned_exercises_and_problems_exist():
    text = "\n".join(map(prose, texts())).lower()
    defined = set(re.findall(r"\*\*((?:exercise|problem) \d+\.\d+)", text))
    assert set(re.findall(r"(?:exercise|problem) \d+\.\d+", text)) <= defined


@pytest.mark.parametrize("page", texts(), ids=lambda page: page.stem)
def test_a_link_that_names_a_chapter_leads_to_it(page):
    for named, target in re.findall(r"(?i)\[chapter (\d+)[^\]]*\]\((?:\.\./)?(\d+)-", prose(page)):
        assert int(named) == int(target)
