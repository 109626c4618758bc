"""Give the notebooks their outputs, and each figure a second picture, drawn for a phone."""

import base64
import hashlib
import json
import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment

from .. import notebooks, redraw

NARROW = "screen and (max-width: 599px)"


def run_notebooks(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    notebooks.require([Path(env.doc2path(page)) for page in pages if is_run(app, page)])


def is_run(app: Sphinx, page: str) -> bool:
    """A draft runs one notebook, and shows the others with their stored outputs."""
    return app.env.doc2path(page).endswith(".ipynb") and app.config.draft in ("", page)


def reread_draft(app: Sphinx, *_: object) -> list[str]:
    """Sphinx would not notice a change to the package, or that the page has yet to be run."""
    return [app.config.draft] if app.config.draft else []


def skip_search(app: Sphinx) -> None:
    """Sphinx would warn that a draft's search index lacks the other pages."""
    if app.config.draft and isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False


def add_outputs(app: Sphinx, page: str, source: list[str]) -> None:
    if not is_run(app, page):
        return
    notebook = notebooks.with_outputs(Path(app.env.doc2path(page)))
    images = Path(app.outdir, "_images")
    images.mkdir(parents=True, exist_ok=True)
    for data in notebooks.displays(notebook):
        if narrow := data.pop(redraw.PHONE, None):
            name = hashlib.sha256(base64.b64decode(data["image/png"])).hexdigest()  # as MyST-NB's
            (images / f"narrow-{name}.png").write_bytes(base64.b64decode(narrow))
    source[0] = json.dumps(notebook)


def offer_both(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    def both(found: re.Match[str]) -> str:
        image, place, name = found.group(0, 1, 2)
        if not Path(app.outdir, "_images", f"narrow-{name}").exists():
            return image
        source = f'<source media="{NARROW}" srcset="{place}narrow-{name}">'
        return f'<a class="enlarge" href="{place}{name}"><picture>{source}{image}</picture></a>'

    if "body" in context:
        drawn = r'<img [^>]*src="([./]*_images/)([0-9a-f]{64}\.png)"[^>]*>'
        context["body"] = re.sub(drawn, both, context["body"])


def setup(app: Sphinx) -> None:
    app.add_config_value("draft", "", "")  # the one page that `make page` is asked for
    app.connect("builder-inited", skip_search)
    app.connect("env-get-outdated", reread_draft)
    app.connect("env-before-read-docs", run_notebooks)
    app.connect("source-read", add_outputs)
    app.connect("html-page-context", offer_both)
