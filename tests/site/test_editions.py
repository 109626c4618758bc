"""What each edition has, whichever editions `_config.yml` asks for."""

import re

from fontTools.ttLib import TTFont

from book._tools.pages import editions
from tests.site.reader import each_edition, parse
from tests.support import SITE

HAN = "[\u4e00-\u9fff]"


@each_edition
def test_the_switch_is_there_only_with_another_edition(edition):
    links = parse(edition / "book" / "index.html").select("a.other-edition")
    assert len(links) == len(editions()) - 1
    assert (SITE / "zh").exists() == ("zh" in editions())


@each_edition
def test_the_sites_font_has_every_character(edition):
    """A glyph that a figure lacks is a warning, which fails the build."""
    shown = [*edition.glob("book/*.html"), *edition.glob("_static/explorers/words.js")]
    used = {c for path in shown for c in re.findall(HAN, path.read_text(encoding="utf-8"))}
    escaped = re.findall(r"\\u([4-9][0-9a-f]{3})", shown[0].read_text(encoding="utf-8"))
    used |= {chr(int(code, 16)) for code in escaped}
    assert used
    assert {ord(c) for c in used} <= set(TTFont(edition / "_static" / "hans.woff").getBestCmap())
    assert "Open Font License" in (edition / "_static" / "hans-licence.txt").read_text("utf-8")
