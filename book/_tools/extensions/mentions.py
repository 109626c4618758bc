"""Make a link of each mention of an equation, figure, exercise, problem or chapter.

"(21)", "Figure 5.1", "exercises 3.1 and 3.2" and "chapters 5 to 7" are mentions, and so are
"（21）", "图 5.1" and "第 5 章". One that has no target breaks the build. Another work's are left
alone: "chapter 2 of Duda", "their figure 2.1", "Duda (2001), chapter 2", "*Title*, chapter 2".
"""

import itertools
import re
from collections.abc import Iterator

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util import logging

from .numbering import WORDS, anchor

LITERAL = (
    nodes.FixedTextElement,
    nodes.literal,
    nodes.math,
    nodes.title,
    nodes.raw,
    addnodes.desc_signature,
)
LINK = (nodes.reference, addnodes.pending_xref, addnodes.download_reference)
EQUATION = r"(?<![A-Za-z0-9_)])[(（](\d\d?|2-\d\d|[A-Z]\d\d?)[)）]"
NUMBERS = dict.fromkeys(WORDS, r"\d+\.\d+") | {"chapter": r"\d+(?!\.?\d)"}
NAMES = WORDS | {"chapter": r"[Cc]hapter|第(?=\s?\d+\s?章)"}
# What stands just before or after a mention of another work's chapter or figure.
THEIRS_BEFORE = (
    r"(\b([Ii]ts|[Tt]heir|[Hh]is|[Hh]er|(?<!book)['’]s)"  # an owner
    r"|(?:该书|该文|其中|其|教材|\(\d{4}\)|（\d{4}）)\s*的?(?:第[^，。；]*[和、至])?"  # in Chinese
    r"|(\*[^*.]+\*|\(\d{4}\)?)(,[^,.*]+)*,)\s*$"  # a title or a year, then only commas
)
THEIRS_AFTER = r"\s(of|in)\s(\*|[A-Z][a-z]+\b(?<!Part)|the course)"


def mentions(text: str) -> Iterator[tuple[int, int, str]]:
    """Each mention's start, end and anchor. After a plural, each number of the list is one."""
    for found in re.finditer(EQUATION, text):
        yield *found.span(), anchor("eq", found[1])
    for kind, word in NAMES.items():
        n = NUMBERS[kind]
        several = rf"s\s{n}(?:,\s{n})*(?:(?:,?\s(?:and|or|to)\s|[–-]){n})*"
        for found in re.finditer(rf"(?<![A-Za-z])(?:{word})(?:{several}|\s?{n}(?:\s?章)?)", text):
            before, after = text[: found.start()], text[found.end() :]
            if re.search(THEIRS_BEFORE, before) or re.match(THEIRS_AFTER, after):
                continue
            numbers = list(re.compile(n).finditer(text, *found.span()))
            for number in numbers:
                start = found.start() if number is numbers[0] else number.start()
                end = found.end() if number is numbers[-1] else number.end()
                yield start, end, anchor(kind, number[0])


def link(app: Sphinx, text: str, target: str) -> addnodes.pending_xref:
    return addnodes.pending_xref(
        "",
        nodes.inline("", text),
        refdomain="std",
        reftype="ref",
        reftarget=target,
        refdoc=app.env.docname,
        refexplicit=True,
        refwarn=True,
        mention=text,
    )


def heading_of(paragraph: nodes.Element) -> str:
    """The heading of the table's column that a paragraph is in, if it is in one."""
    cell = paragraph.parent
    if isinstance(cell, nodes.entry) and isinstance(cell.parent.parent, nodes.tbody):
        head = next(cell.parent.parent.parent.findall(nodes.row))
        return head[cell.parent.index(cell)].astext()
    return ""


def as_typed(node: nodes.Node) -> str:
    if isinstance(node, nodes.Text):
        return str(node)
    return f"*{node.astext()}*" if isinstance(node, nodes.emphasis) else node.astext()


def link_children(app: Sphinx, parent: nodes.Element) -> None:
    """Link the mentions in an element's own text, reading them beside its titles in italics."""
    children: list[nodes.Node] = []
    for child in parent.children:
        if children and isinstance(child, nodes.Text) and isinstance(children[-1], nodes.Text):
            child = nodes.Text(f"{children.pop()}{child}")
        children.append(child)
    parts = [as_typed(child) for child in children]
    text = "".join(parts)
    found = sorted(mentions(text))
    if re.fullmatch("Chapters?|章", heading_of(parent)) and re.fullmatch(r"[\d,、 ]+", text):
        found = [(*n.span(), anchor("chapter", n[0])) for n in re.finditer(r"\d+", text)]
    linked: list[nodes.Node] = []
    for child, part, done in zip(children, parts, itertools.accumulate(map(len, parts), initial=0)):
        stop = done + len(part)
        if not isinstance(child, nodes.Text):
            linked.append(child)
            continue
        for start, end, target in found:
            if done <= start and end <= stop:
                whole = nodes.inline(
                    "", "", link(app, text[start:end], target), classes=["unbroken"]
                )
                linked += [nodes.Text(text[done:start]), whole]
                done = end
        linked.append(nodes.Text(text[done:stop]))
    parent[:] = linked


def link_mentions(app: Sphinx, node: nodes.Element) -> None:
    if isinstance(node, LINK):  # an author's own link is only kept in one piece
        if any(end - start == len(node.astext()) for start, end, _ in mentions(node.astext())):
            whole = nodes.inline(classes=["unbroken"])
            node.parent.replace(node, whole)
            whole += node
    elif not isinstance(node, LITERAL) and "number" not in node["classes"]:
        for child in node.children:
            if isinstance(child, nodes.Element):
                link_mentions(app, child)
        if isinstance(node, nodes.TextElement):
            link_children(app, node)


def explain(
    app: Sphinx, env: object, node: addnodes.pending_xref, text: nodes.Element
) -> nodes.Element | None:
    """Say what is wrong with a mention, where Sphinx would report an undefined label."""
    if "mention" not in node:
        return None
    logging.getLogger(__name__).warning(
        f'"{node["mention"]}" is read as a link to {node["reftarget"]}, which the book does not '
        "have. Correct or remove it, or put it in `backticks` if no link is meant.",
        location=node["refdoc"],
    )
    return text


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", link_mentions, priority=600)
    app.connect("missing-reference", explain)
