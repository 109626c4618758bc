"""A link to an equation shows it without taking the reader away."""

from playwright.sync_api import expect

from tests.site.reader import each_edition, faults, settle

LINKS = 'article p a[href*="#eq-"]'
GLYPHS = "box => [...box.querySelectorAll('mjx-c')].map((glyph) => glyph.className)"
COVERED = """(card) => {
  const { top, bottom } = card.getBoundingClientRect();
  return [...document.querySelectorAll("div.math:not(.preview *), [aria-describedby=preview]")]
    .map((part) => [part.id || part.textContent, part.getBoundingClientRect()])
    .filter(([, box]) => top < box.bottom && box.top < bottom).map(([name]) => name);
}"""


def test_hovering_shows_the_equation_that_a_click_lands_on(visit):
    tab = visit("summary")
    link = tab.locator(LINKS).first
    link.hover()
    preview = tab.get_by_role("tooltip")
    expect(preview).to_be_in_viewport(ratio=1)
    expect(preview.locator(".eqno")).to_have_text(link.inner_text())
    shown = preview.evaluate(GLYPHS)
    tab.keyboard.press("Escape")
    expect(preview).to_have_count(0)
    link.focus()
    expect(preview).to_be_in_viewport(ratio=1)
    link.click()
    tab.wait_for_url("**#eq-*")
    settle(tab)
    assert tab.locator(":target").evaluate(GLYPHS) == shown != []


@each_edition
def test_a_preview_stays_and_covers_no_formula(visit, edition):
    tab = visit("02", folder=edition / "book")
    links = tab.locator(f"{LINKS}:visible").all()
    assert len(links) > 3
    for link in links[:12]:
        link.evaluate("(link) => link.scrollIntoView({ block: 'center' })")
        link.hover()
        expect(link).to_have_attribute("aria-describedby", "preview")
        settle(tab)
        assert tab.get_by_role("tooltip").evaluate_all(f"(all) => all.map({COVERED})") == [[]]
        tab.keyboard.press("Escape")


@each_edition
def test_a_tap_shows_the_equation_between_the_lines(visit, edition):
    tab = visit("05", "small", edition / "book")
    page, preview = tab.url, tab.locator(".preview")
    link = tab.locator(f'{LINKS}:not([href^="#"]):visible').first
    link.evaluate("(link) => link.scrollIntoView({ block: 'center' })")
    settle(tab)
    before = link.bounding_box()
    link.tap()
    expect(preview).to_be_in_viewport(ratio=1)
    settle(tab)
    assert (tab.url, link.bounding_box()) == (page, before)
    assert 0 < preview.bounding_box()["y"] - before["y"] - before["height"] < 20
    assert preview.evaluate(COVERED) == faults(tab) == []
    shown = preview.evaluate(GLYPHS)
    link.tap()
    expect(preview).to_have_count(0)
    link.tap()
    preview.get_by_role("link").tap()
    tab.wait_for_url("**#eq-*")
    settle(tab)
    expect(tab.locator(":target")).to_be_in_viewport(ratio=1)
    assert tab.locator(":target").evaluate(GLYPHS) == shown != []
