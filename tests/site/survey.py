"""Read a page on a phone in the dark theme, and then widened to a desk in the light one."""

import re
from urllib.request import url2pathname, urlparse

from axe_playwright_python.sync_playwright import Axe
from PIL import Image

from tests.site.reader import faults, resize, settle
from tests.support import prose

# axe takes most of the time, so it is spared formulas, the inside of code, and all but the first
# few entries of each table and matrix.
REPETITIVE = ["mjx-container", "tbody tr:nth-child(n+3)", "div.bayes span:nth-child(n+2)"]
REPETITIVE += ["pre > :nth-child(n+12)"]
GLYPHS = """() => [...document.querySelectorAll("article .math:not(.column-name *) mjx-math")]
  .map((math) => [...math.querySelectorAll("mjx-c")].map((glyph) => glyph.className).join())"""
# It walks even through what it is told to spare, and formulas are most of a page's elements.
HOLLOW = """() => {
  const formulas = [...document.querySelectorAll("mjx-math, mjx-assistive-mml")]
    .map((part) => [part, [...part.children], part.style.cssText, part.getBoundingClientRect()]);
  for (const [part, , , { width, height }] of formulas) {
    part.replaceChildren();
    part.style.cssText += `; width: ${width}px; height: ${height}px`;
  }
  return () => formulas.forEach(([part, children, style]) => {
    part.replaceChildren(...children);
    part.style.cssText = style;
  });
}"""
PICTURES = "all => all.map((image) => [image.currentSrc, image.width])"


def barriers(tab, rules):
    # From disk, axe may not fetch the style sheets again.
    options = {"preload": False, "resultTypes": ["violations"], **rules}
    refill = tab.evaluate_handle(HOLLOW)
    violations = Axe().run(tab, {"exclude": REPETITIVE}, options).response["violations"]
    refill.evaluate("(refill) => refill()")
    grave = [v for v in violations if v["impact"] in ("serious", "critical")]
    return [(v["id"], [node["html"][:90] for node in v["nodes"][:3]]) for v in grave]


def lettering(address, shown):
    """The height on the screen, in pixels, of a picture's 10-point letters."""
    with Image.open(url2pathname(urlparse(address).path)) as picture:
        return 10 / 72 * picture.info["dpi"][0] * shown / picture.width


def survey(visit, edition, page):
    tab, source = visit(page.stem, "small", edition / "book"), prose(page)
    article = tab.locator("article.bd-article")
    assert tab.locator("details.solution[open]").count() == 0
    tab.evaluate("document.querySelectorAll('details.solution').forEach((d) => { d.open = true })")
    settle(tab)

    assert tab.locator("mjx-merror, .math:not(:has(mjx-container))").count() == 0
    assert tab.locator('mjx-mtext[style*="red"]').count() == 0, "an unknown command"
    text = article.inner_text()
    for code in article.locator(".cell_input pre").all_inner_texts():  # an axis may be "$x_1$"
        text = text.replace(code.strip(), "")
    assert not re.findall(r"\$|(?<!Scripts)\\[a-z]{2,}\b|\*\*[A-Z]|:math:", text)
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
