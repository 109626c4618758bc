"""Ways to look at the built book."""

from functools import cache
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from book._tools.pages import editions
from tests.support import SITE

FOLDERS = {"en": SITE, "zh": SITE / "zh"}
chinese_only = pytest.mark.skipif("zh" not in editions(), reason="there is no Chinese edition")
each_edition = pytest.mark.parametrize(
    "edition", [FOLDERS[name] for name in editions()], ids=editions()
)
FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")
SETTLE = """async () => {
  await MathJax.startup.promise;
  do {
    await Promise.allSettled(document.getAnimations().map((motion) => motion.finished));
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    await Promise.allSettled([...document.images].map((image) => image.decode()));
    await document.fonts.ready;
  } while (document.getAnimations().some((motion) => motion.playState === "running"));
}"""


@cache
def parse(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def article(page):
    """What the build made of a source file."""
    return parse(SITE / "book" / f"{page.stem}.html").select_one("article.bd-article")


def settle(tab):
    """Wait until the page has its pictures, has stopped moving, and is fitted to its width."""
    tab.evaluate(SETTLE)


def resize(tab, width, height=740):
    tab.set_viewport_size({"width": width, "height": height})
    settle(tab)


def faults(tab):
    return tab.evaluate(FAULTS)
