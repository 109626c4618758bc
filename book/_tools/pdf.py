"""Print the built book to one PDF with Chromium, which keeps the equation numbers.

It writes book.pdf into a site, and shows the link to it on the downloads page. The variable
CHROMIUM names the browser if `chromium` is not on the path.
"""

import io
import os
import re
import shutil
import sys
from pathlib import Path

import yaml
from playwright.sync_api import Browser, ViewportSize, sync_playwright
from pypdf import PdfReader

from .pages import ROOT, listed

TOOLS = Path(__file__).resolve().parent
PAPER = ViewportSize(width=650, height=994)  # inside the margins, where formulas are fitted
FOOTER = '<div style="width:100%;text-align:center;font-size:9px" class="pageNumber"></div>'


def print_book(browser: Browser, site: Path, sources: Path) -> bytes:
    """Join all pages into one, and print it twice: the first time finds the page numbers."""
    toc = yaml.safe_load((sources / "_toc.yml").read_text(encoding="utf-8"))
    captions = {next(listed(part)): part.get("caption") for part in toc.get("parts", [])}
    pages = [
        {
            "name": Path(file).stem,
            "part": captions.get(file),
            "html": (site / file).with_suffix(".html").read_text("utf-8"),
        }
        for file in listed(toc)
    ]
    tab = browser.new_page(color_scheme="light", viewport=PAPER)
    tab.set_default_timeout(0)
    tab.emulate_media(media="print")
    tab.goto((site / "book" / "downloads.html").as_uri())  # any page would do: all load MathJax
    tab.add_style_tag(path=TOOLS / "print.css")
    tab.evaluate((TOOLS / "join.js").read_text(encoding="utf-8"), pages)

    def printed(final: bool) -> bytes:
        return tab.pdf(
            prefer_css_page_size=True,
            print_background=True,
            display_header_footer=True,
            header_template="<div></div>",
            footer_template=FOOTER,
            outline=final,
            tagged=final,
        )

    draft = PdfReader(io.BytesIO(printed(final=False)))
    for page in pages:
        sheet = draft.get_destination_page_number(draft.named_destinations[f"/{page['name']}"])
        cell = tab.locator(f'.contents [href="#{page["name"]}"] span')
        cell.evaluate("(cell, number) => cell.append(number + 1)", sheet)
    return printed(final=True)


def show_link(page: Path) -> None:
    hidden = r'(?s)<template class="with-pdf">(.*?)</template>'
    page.write_text(re.sub(hidden, r"\1", page.read_text("utf-8")), "utf-8")


def write(site: Path) -> None:
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if not chromium:
        sys.exit("Install chromium, or set CHROMIUM to the path of Chrome or Edge.")
    sources = ROOT / "_build" / "zh" if site.name == "zh" else ROOT
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        (site / "book.pdf").write_bytes(print_book(browser, site, sources))
    show_link(site / "book" / "downloads.html")
    print(site / "book.pdf")
