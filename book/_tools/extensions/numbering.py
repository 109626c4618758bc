"""Numbers and anchors, from Markdown that also reads well in Jupyter.

- `$$ ... \\tag{21} $$` is equation (21). Its first appearance is the one that is linked to, and
  the number beside any later one links back to it.
- A paragraph that starts `**Figure 5.1.**` is the caption of the picture just above it.
- One that starts `**Exercise 3.1.**` or `**Problem 3.1.**` gets an anchor.
"""

import json
import re
from typing import Any, cast

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.domains.std import StandardDomain
from sphinx.environment import BuildEnvironment
from sphinx.writers.html5 import HTML5Translator

from ..pages import TAG

WORDS = {
    "figure": "[Ff]igure|图",
    "exercise": "[Ee]xercise|练习",
    "problem": "[Pp]roblem|习题",
}


def anchor(kind: str, number: str | int) -> str:
    return f"{kind}-{number}".lower().replace(".", "-")


def reading_order(env: BuildEnvironment) -> list[str]:
    return list(env.collect_relations())


def chapter_number(page: str) -> int | None:
    found = re.search(r"(?<!answers)/(\d+)-[^/]+$", page)
    return int(found[1]) if found else None


def numbered(env: BuildEnvironment, page: str) -> dict[str, str | None]:
    """A page's anchors, each with its LaTeX if it is an equation's."""
    found: dict[str, str | None] = env.metadata[page].setdefault("numbered", {})
    return found


def labels(env: BuildEnvironment) -> dict[str, tuple[str, str]]:
    """Each name that can be linked to, with its page and its anchor there."""
    return cast(StandardDomain, env.get_domain("std")).anonlabels


def register(app: Sphinx, node: nodes.Element, name: str, latex: str | None = None) -> None:
    known = numbered(app.env, app.env.docname)
    if name not in known:
        node["ids"].append(name)
        known[name] = latex


def number_equations(app: Sphinx, doctree: nodes.document) -> None:
    for block in list(doctree.findall(nodes.math_block)):
        if tag := TAG.search(block.astext()):
            block[:] = [nodes.Text(TAG.sub("", block.astext()).strip())]
            block["number"] = tag[1]
            register(app, block, anchor("eq", tag[1]), block.astext())


def number_paragraphs(app: Sphinx, doctree: nodes.document) -> None:
    for bold in list(doctree.findall(nodes.strong)):
        for kind, word in WORDS.items():
            number = re.match(rf"(?:{word})\s?(\d+\.\d+)(?:[.。]|\s*[(（]|$)", bold.astext())
            if number and bold.parent.astext().startswith(bold.astext()):
                bold["classes"].append("number")
                target = caption(bold.parent) if kind == "figure" else bold.parent
                register(app, target, anchor(kind, number[1]))


def caption(paragraph: nodes.Element) -> nodes.Element:
    cell = paragraph.previous_sibling()
    if not isinstance(cell, nodes.container):  # the picture is not a cell's, and stays where it is
        return paragraph
    figure = nodes.figure("", cell.pop(), nodes.caption("", "", *paragraph.children))
    paragraph.parent.remove(paragraph)
    cell.parent.insert(cell.parent.index(cell), figure)
    return figure


def publish_labels(app: Sphinx, env: BuildEnvironment) -> None:
    """Make each anchor's first appearance in the book the target of its links."""
    for page in reversed(reading_order(env)):
        labels(env).update({name: (page, name) for name in numbered(env, page)})
        if chapter := chapter_number(page):
            labels(env)[anchor("chapter", chapter)] = (page, "")


def write_equation(self: HTML5Translator, block: nodes.math_block) -> None:
    """The formula as it was typed, then its number. Sphinx would wrap it in a table of its own."""
    self.body.append(self.starttag(block, "div", "", CLASS="math notranslate nohighlight"))
    self.body.append(rf"\[{self.encode(block.astext())}\]")
    if block["number"]:
        name, number = anchor("eq", block["number"]), f"({block['number']})"
        page, _ = labels(self.builder.env).get(name, ("", ""))  # MyST's own labels have none
        if page and page != self.builder.current_docname:
            address = self.builder.get_relative_uri(self.builder.current_docname, page)
            number = f'<a class="reference internal" href="{address}#{name}">{number}</a>'
        self.body.append(f'<span class="eqno">{number}</span>')
    self.body.append("</div>\n")
    raise nodes.SkipNode


def add_previews(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """Give previews.js the equations that a page links to: from disk, it could not fetch them."""
    known = labels(app.env)
    names = sorted(set(re.findall(r'#(eq-[\w-]+)"', context.get("body", ""))) & set(known))
    latex = {name: numbered(app.env, known[name][0])[name] for name in names}
    body = json.dumps(latex).replace("<", r"\u003c")
    app.add_js_file(None, body=body, type="application/json", id="linked-equations")


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", number_equations)
    app.connect("doctree-read", number_paragraphs)
    app.connect("env-updated", publish_labels)
    app.connect("html-page-context", add_previews)
    app.add_node(nodes.math_block, override=True, html=(write_equation, None))
