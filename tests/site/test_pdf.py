"""The PDF, printed into a copy of the site."""

import re
import shutil
import subprocess
import sys
import unicodedata

import pytest
from pypdf import PdfReader

from tests.site.reader import article, chinese_only, parse
from tests.support import ROOT, SITE, pages, program, prose


def squeeze(text):
    return "".join(text.split())


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    program("chromium")
    copy = shutil.copytree(SITE, tmp_path_factory.mktemp("pdf") / "site")
    subprocess.run([sys.executable, "-m", "book._tools", "pdf", copy], check=True)
    return copy


@pytest.fixture(scope="module")
def pdf(site):
    return PdfReader(site / "book.pdf")


@pytest.fixture(scope="module")
def sheets(pdf):
    return [squeeze(sheet.extract_text()) for sheet in pdf.pages]


def test_every_page_is_whole_and_where_the_contents_say(site, pdf, sheets):
    assert [sheet for sheet in sheets if sheet.isdigit()] == []  # blank but for its number
    titles = ["About this book", *(article(page).h1.text.rstrip("#") for page in pages()[1:])]
    titles = [squeeze(title) for title in titles]
    lines = [squeeze(line) for line in pdf.pages[0].extract_text().splitlines()]
    starts = [
        next(int(n[1]) for line in lines if (n := re.fullmatch(rf"{re.escape(title)}(\d+)", line)))
        for title in titles
    ]
    for page, title, start, end in zip(pages(), titles, starts, [*starts[1:], len(sheets) + 1]):
        text, source = "".join(sheets[start - 1 : end - 1]), prose(page)
        assert text.startswith(title)
        assert [n for n in re.findall(r"\\tag\{(.+?)\}", source) if f"({n})" not in text] == []
        assert text.count("Solution") >= source.count("</details>")
        for code in article(page).select("details.solution pre"):
            assert squeeze(code.text.strip().splitlines()[-1]) in text, "a solution is folded"
        objects = [s["/Resources"].get("/XObject", {}) for s in pdf.pages[start - 1 : end - 1]]
        pictures = sum(found[name]["/Subtype"] == "/Image" for found in objects for name in found)
        assert pictures == len(article(page).select("a.enlarge"))
        assert page.stem != "summary" or end <= start + 2, "it must fit on the two sides of a sheet"
    assert b"file:" not in (site / "book.pdf").read_bytes()


def test_the_bookmarks_are_the_headings(pdf):
    def titles(outline):
        return [t for x in outline for t in (titles(x) if isinstance(x, list) else [x.title])]

    headings = [h for page in pages() for h in article(page).select("h1, h2, h3, h4")]
    cover, _, *bookmarks = titles(pdf.outline)
    for bookmark, heading in zip([cover, *bookmarks], headings, strict=True):
        if not heading.select(".math"):
            assert bookmark.split() == heading.text.rstrip("#").split()


def test_no_heading_of_the_api_is_parted_from_its_text(sheets):
    for heading in article(ROOT / "book" / "api.md").select("dt.sig"):
        if paragraph := heading.find_next_sibling("dd").p:
            opening = squeeze(heading.text.rstrip("#") + paragraph.text.partition("\\(")[0][:20])
            assert any(opening in sheet for sheet in sheets), heading["id"]


@chinese_only
def test_the_chinese_pdf_has_its_words_in_a_font_that_it_carries(site):
    subprocess.run([sys.executable, "-m", "book._tools", "pdf", site / "zh"], check=True)
    sheets = [sheet.extract_text() for sheet in PdfReader(site / "zh" / "book.pdf").pages]
    text = unicodedata.normalize("NFKC", squeeze("".join(sheets)))
    assert "\0" not in text, "a glyph is missing"
    for page in pages()[1:]:
        title = parse(site / "zh" / "book" / f"{page.stem}.html").select_one("article h1").text
        assert text.count(unicodedata.normalize("NFKC", squeeze(title.rstrip("#")))) >= 2


def test_the_link_is_there_only_with_the_file(site):
    for folder in (SITE, site):
        links = parse(folder / "book" / "downloads.html").select('a[href="../book.pdf"]')
        shown = [link for link in links if not link.find_parent("template")]
        assert len(shown) == (folder / "book.pdf").exists()
