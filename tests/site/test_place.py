"""The reader's place outlasts the switch of language, a turn of the phone, Back and reload."""

import pytest
from playwright.sync_api import expect

from tests.site.explorers.figure import boxes, enter, middle, results
from tests.site.reader import chinese_only, each_edition, parse, resize, settle
from tests.support import SITE, pages

PARAGRAPHS = "article section > p"


def bring_up(element, top=90):
    element.evaluate("(e, top) => scrollBy(0, e.getBoundingClientRect().top - top)", top)
    settle(element.page)


def assert_near_the_top(element):
    assert 40 < element.bounding_box()["y"] < element.page.viewport_size["height"] / 3


def switch(tab):
    chinese = "/zh/" in tab.url
    with tab.expect_navigation(url=lambda url: ("/zh/" in url) != chinese):
        tab.mouse.click(*middle(tab.locator("a.other-edition")))  # a locator would scroll first
    tab.wait_for_load_state()
    settle(tab)


def open_solution(tab):
    """Unfold a solution that cites an equation, and read its last paragraph that does."""
    cites = 'p:has(a[href*="#eq-"])'
    solution = tab.locator(f"details.solution:has({cites})").first
    solution.locator("summary").first.click()
    paragraph = solution.locator(cites).last
    settle(tab)
    bring_up(paragraph)
    return paragraph


@chinese_only
@pytest.mark.parametrize("page", pages(), ids=lambda page: page.stem)
def test_the_editions_have_the_same_paragraphs(page):
    """A place is counted in these. Only the opening page ends with more, about the translation."""
    script = (SITE / "_static" / "place.js").read_text(encoding="utf-8")
    blocks = script.partition('BLOCKS = "')[2].partition('"')[0]
    english, chinese = (
        [block.name for block in parse(site / "book" / f"{page.stem}.html").article.select(blocks)]
        for site in (SITE, SITE / "zh")
    )
    assert (chinese[: len(english)] if page.stem == "index" else chinese) == english != []


@chinese_only
def test_the_switch_keeps_the_paragraph_the_solution_and_the_numbers(visit):
    tab = visit("01", "small", SITE / "zh" / "book")
    enter(tab, {"mean 2": 30, "prior": "1/3"})
    typed, total = boxes(tab), results(tab)["total"]
    paragraph = open_solution(tab)
    switch(tab)
    assert_near_the_top(paragraph)
    assert tab.locator("details[open]").count() == 1
    assert (boxes(tab), results(tab)["total"]) == (typed, total)
    assert tab.url == next(SITE.glob("book/01*")).as_uri()

    paragraph = tab.locator(PARAGRAPHS).nth(20)
    bring_up(paragraph)
    switch(tab)
    assert_near_the_top(paragraph)


@chinese_only
def test_the_switch_keeps_an_entry_of_the_api_and_a_query(visit):
    tab = visit("api")
    entry = tab.locator('[id="bayes.error_rate"]')
    bring_up(entry)
    switch(tab)
    assert_near_the_top(entry)
    tab.goto(f"{(SITE / 'search.html').as_uri()}?q=LDA")
    switch(tab)
    expect(tab.locator(".bd-search-container input")).to_have_value("LDA")


@each_edition
def test_turning_the_phone_and_going_back_and_reloading(visit, edition):
    tab = visit("06", "small", edition / "book")
    paragraph = open_solution(tab)
    start = paragraph.bounding_box()["y"]
    resize(tab, 740, 360)
    assert_near_the_top(paragraph)
    resize(tab, 360)
    assert paragraph.bounding_box()["y"] == pytest.approx(start, abs=2)

    page = tab.url
    for link in ('.bd-article p a[href^="#eq-"]', ".bd-links a[href*=references]"):
        tab.locator(link).first.evaluate("(link) => link.click()")
        tab.wait_for_url(lambda url: url != page)
        settle(tab)
        tab.go_back()
        settle(tab)
        assert paragraph.bounding_box()["y"] == pytest.approx(start, abs=2)

    bring_up(paragraph, 150)
    tab.reload()
    settle(tab)
    assert paragraph.bounding_box()["y"] == pytest.approx(150, abs=2)
    assert tab.locator("details[open]").count() == 1


def test_scrolling_inside_a_table_does_not_move_the_place(visit):
    tab = visit("03", "small")
    table, paragraph = tab.locator(".pinned").first, tab.locator(PARAGRAPHS).nth(3)
    bring_up(table, 0)
    table.evaluate("(box) => box.scrollBy(0, 200)")
    bring_up(paragraph)
    assert_near_the_top(paragraph)


def test_an_address_with_a_damaged_place_opens_the_page(visit):
    tab = visit("references")
    page = tab.url
    for place in ['{"block":3,"off', "null", '{"open":[]}', '{"open":[99],"block":"x","values":1}']:
        tab.goto(f"{page}?place={place}")
        settle(tab)
        assert (tab.url, tab.evaluate("scrollY")) == (page, 0)
