"""The commands behind the Makefile's targets of the same names."""

import sys
from pathlib import Path

from . import build, notebooks, pages, pdf


def main(*words: str) -> None:
    match words:
        case ["book"]:
            build.book(build.BUILD, pages.editions())
        case ["english"]:
            build.book(build.BUILD, ["en"])
        case ["answers"]:
            build.book(build.BUILD / "answers" / "_build", pages.editions(), answers=True)
        case ["page", name] | ["page", name, "en"]:
            build.page(name, "en")
        case ["page", name, "zh"]:
            build.page(name, "zh")
        case ["refresh", *names]:
            notebooks.refresh([Path(name).resolve() for name in names] or pages.texts())
        case ["pdf", site]:
            pdf.write(Path(site).resolve())
        case ["pdf"]:
            pdf.write(build.BUILD / "html")
            if "zh" in pages.editions():
                pdf.write(build.BUILD / "html" / "zh")
        case _:
            sys.exit("Give book, english, answers, page NAME [zh], refresh [FILES] or pdf [SITE].")


if __name__ == "__main__":
    main(*sys.argv[1:])
