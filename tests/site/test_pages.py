"""Every page on a phone in the dark theme, and then widened to a desk in the light one."""

import re
from urllib.request import url2pathname, urlparse

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.site.reader import each_edition, faults, resize, settle
from tests.support import pages, prose

# axe takes most of the time, so it is spared formulas, the inside of code, and all but the first
# few entries of each table and matrix.
REPETITIVE = ["mjx-container", "tbody tr:nth-child(n+3)", "div.bayes span:nth-child(n+2)"]
REPETITIVE += ["pre > :nth-child(n+12)"]
GLYPHS = """() => [...document.querySelectorAll("article .math:not(.column-name *) mjx-math")]
  .map((math) => [...math.querySelectorAll("mjx-c")].map((glyph) => glyph.className).join())"""
PICTURES = "all => all.map((image) => [image.currentSrc, image.width])"


def barriers(tab, rules):
    # From disk, axe may not fetch the style sheets again.
    options = {"preload": False, "resultTypes": ["violations"], **rules}
    violations = Axe().run(tab, {"exclude": REPETITIVE}, options).response["violations"]
    grave = [v for v in violations if v["impact"] in ("serious", "critical")]
    return [(v["id"], [node["html"][:90] for node in v["nodes"][:3]]) for v in grave]


def lettering(address, shown):
    """The height on the screen, in pixels, of a picture's 10-point letters."""
    with Image.open(url2pathname(urlparse(address).path)) as picture:
        return 10 / 72 * picture.info["dpi"][0] * shown / picture.width


@pytest.mark.parametrize("page", pages(), ids=lambda page: page.stem)
@each_edition
def test_page(visit, edition, page):
    tab, source = visit(page.stem, "small", edition / "book"), prose(page)
    article = tab.locator("article.bd-article")
    assert tab.locator("details.solution[open]").count() == 0
    tab.evaluate("document.querySelectorAll('details.solution').forEach((d) => { d.open = true })")
    settle(tab)

    assert tab.locator("mjx-merror, .math:not(:has(mjx-container))").count() == 0
    assert tab.locator('mjx-mtext[style*="red"]').count() == 0, "an unknown command"
    assert not re.findall(r"\$|(?<!Scripts)\\[a-z]{2,}\b|\*\*[A-Z]|:math:", article.inner_text())
    numbers = [text.strip("()") for text in tab.locator(".eqno").all_text_contents()]
    assert numbers == re.findall(r"\\tag\{(.+?)\}", source)
    assert article.locator("figure a.enlarge img").count() == source.count("**Figure ")
    pictures = article.locator("a.enlarge img").evaluate_all(PICTURES)
    assert [k for k, picture in enumerate(pictures, 1) if lettering(*picture) < 10] == []
    assert faults(tab) == []
    english = edition.name != "zh"  # axe is slow, and the Chinese pages have the same markup
    assert not english or barriers(tab, {}) == []
    broken = tab.evaluate(GLYPHS)

    resize(tab, 412)
    assert faults(tab) == []
    tab.emulate_media(color_scheme="light")
    resize(tab, 1200)
    assert faults(tab) == []
    assert tab.evaluate(GLYPHS) == broken, "breaking a formula lost or moved a symbol"
    assert not english or barriers(tab, {"runOnly": ["color-contrast", "link-in-text-block"]}) == []


@pytest.mark.parametrize("name", ["genindex", "py-modindex", "search"])
@each_edition
def test_the_pages_that_sphinx_adds_fit_a_phone(visit, edition, name):
    tab = visit(name, "phone", folder=edition)
    assert tab.evaluate("document.documentElement.scrollWidth") <= tab.viewport_size["width"]


def test_a_page_is_measured_only_when_it_has_stopped_moving(visit):
    tab = visit("speed", "small")
    tab.evaluate("""() => { document.querySelector("article").animate({left: ["-900px", "0"]}, 1500)
      .finished.then(() => { window.stopped = true }) }""")
    settle(tab)
    assert tab.evaluate("window.stopped")


def test_the_menu_does_not_slide_for_a_reader_who_wants_less_motion(visit):
    tab = visit("speed", "small")
    duration = "(menu) => parseFloat(getComputedStyle(menu).transitionDuration)"
    assert tab.locator(".bd-sidebar-primary").last.evaluate(duration) == 0
    tab.emulate_media(reduced_motion="no-preference")
    assert tab.locator(".bd-sidebar-primary").last.evaluate(duration) > 0


def test_the_menu_opens_on_a_phone(visit):
    tab = visit("01", "phone")
    link = tab.locator(".bd-links").get_by_role("link", name="Index")
    expect(link).not_to_be_in_viewport()
    tab.locator(".primary-toggle:visible").tap()
    link.tap()
    tab.wait_for_url("**/genindex.html")
    tab.evaluate("MathJax.startup.promise.then(() => document.fonts.ready)")


def test_the_contents_close_after_a_choice(visit):
    tab = visit("04", "phone")
    tab.locator(".secondary-toggle:visible").tap()
    tab.locator("dialog[open]").get_by_role("link", name="Exercises").tap()
    expect(tab.locator("dialog[open]")).to_have_count(0)
    expect(tab.locator("#exercises > h2")).to_be_in_viewport()


def test_a_tap_enlarges_a_figure(visit):
    tab = visit("04", "small")
    page, figure = tab.url, tab.locator("figure img").first
    figure.dblclick()
    large = tab.locator("dialog.enlarged img")
    settle(tab)
    (picture,) = large.evaluate_all(PICTURES)
    assert lettering(*picture) > 14
    expect(tab.locator("dialog.enlarged").get_by_text("→")).to_be_in_viewport()
    tab.go_back()
    expect(large).to_have_count(0)
    expect(figure).to_be_in_viewport()
    figure.tap()
    tab.get_by_role("button", name="Close").tap()
    expect(large).to_have_count(0)
    assert tab.url == page
    tab.go_back()
    assert tab.url != page, "closing the figure left a step in the history"


def test_the_dark_theme_has_readable_links_in_a_highlight_and_prints_dark_on_white(visit):
    tab = visit("summary", "phone")
    tab.evaluate("""() => {
      document.querySelector("article p:has(a)").id = "marked";
      location.hash = "marked";
    }""")
    assert barriers(tab, {"runOnly": ["color-contrast"]}) == []
    brightest = "Math.max(...getComputedStyle(marked).color.match(/\\d+/g))"
    tab.evaluate(f"addEventListener('beforeprint', () => (window.printed = {brightest}))")
    tab.pdf(page_ranges="1")
    assert tab.evaluate("printed") < 80 < 180 < tab.evaluate(brightest)
