"""The form that the book's own pages keep."""

import itertools
import re
import symtable

from book._tools.pages import cells, notebook, prose


def test_plain_markdown_that_jupyter_can_show(page):
    if page.path.suffix == ".ipynb":
        assert not re.findall(r"```\{|:::|\{[a-z:]{2,}\}`|^\(.*\)=$", page.prose, flags=re.M)


def test_figures_have_numbers_alt_text_and_a_mention(chapter):
    everything, numbers = notebook(chapter).cells, []
    for cell, following in itertools.pairwise(everything):
        if cell.cell_type == "code" and "plt.show()" in cell.source:
            assert len(cell.metadata.mystnb.image.alt) > 40
            numbers.append(re.match(r"\*\*Figure (\d+\.\d+)\.\*\*", following.source)[1])
            assert prose(chapter).count(f"Figure {numbers[-1]}") > 1, "discuss it in the text"
    assert numbers == [f"{int(chapter.stem[:2])}.{n}" for n in range(1, len(numbers) + 1)]


def test_the_workflow_is_run_and_then_drawn(chapter):
    code = "\n".join(cell.source for cell in cells(chapter, "code"))
    assert re.search(r'(?s)(tables\.workflow|show\("Priors").*tables\.confusion.*plt\.show', code)


def in_order(numbers, chapter):
    """There may be gaps, so that removing an exercise changes no other."""
    possible = [f"{int(chapter.stem[:2])}.{n}" for n in range(1, 100)]
    return numbers == [number for number in possible if number in numbers]


def test_exercises_have_solutions_that_show_their_work(chapter):
    everything, numbers = notebook(chapter).cells, []
    for cell, following in zip(everything, [*everything[1:], None]):
        if found := re.search(r"\*\*Exercise (\d+\.\d+)\.\*\*", cell.source):
            numbers.append(found[1])
            assert cell.source.endswith("</details>")
            assert following.metadata.tags == ["solution"]
            assert following.outputs, f"the cell of exercise {found[1]} shows no result"
    assert in_order(numbers, chapter)


def test_visible_code_uses_nothing_from_a_folded_cell(chapter):
    folded = set()
    for cell in cells(chapter, "code"):
        tags, names = cell.metadata.get("tags", []), symtable.symtable(cell.source, "", "exec")
        own = {s.get_name() for s in names.get_symbols() if s.is_assigned() or s.is_imported()}
        used = {s.get_name() for t in tables(names) for s in t.get_symbols() if s.is_global()}
        if "hide-input" not in tags:
            assert not (used - own) & folded, cell.source
        folded = folded | own if tags else folded - own


def tables(table):
    return [table, *(inner for child in table.get_children() for inner in tables(child))]


def test_problems_have_their_answers_elsewhere(chapter):
    numbers = re.findall(r"\*\*Problem (\d+\.\d+)\.\*\*", prose(chapter))
    assert in_order(numbers, chapter)
    assert "<details" not in prose(chapter).partition("\n## Problems\n")[2]
    answers = prose(chapter.parent / "answers" / chapter.name)
    answered = re.findall(r"^## Problem (\d+\.\d+)$", answers, flags=re.M)
    assert answered == numbers, f"book/answers/{chapter.name} must answer just these problems"
    assert "$$" not in answers, "a numbered formula belongs in the book"


def test_what_is_optional_comes_after_the_main_path(chapter):
    headings = re.findall(r"^## (.*)", prose(chapter), flags=re.M)
    ending = ["What to remember", "Exercises", "Going further (optional)", "Problems"]
    assert headings[headings.index(ending[0]) :] == [h for h in ending if h in headings]


def test_a_link_that_names_a_chapter_leads_to_it(page):
    for named, target in re.findall(r"(?i)\[chapter (\d+)[^\]]*\]\((?:\.\./)?(\d+)-", page.prose):
        assert int(named) == int(target)
