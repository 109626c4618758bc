"""Find where each term is taught, for the glossary's links, the index and the search.

A term is introduced by setting it in bold. `names.yml` adds the names that the text does not set
in bold, such as abbreviations.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import snowballstemmer
import yaml
from docutils import nodes
from pypinyin import lazy_pinyin
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.nodes import make_refnode

from .editions import english_doctree, is_chinese
from .numbering import chapter_number, reading_order

LISTED = yaml.safe_load(Path(__file__).with_name("names.yml").read_text(encoding="utf-8"))
CHINESE = re.compile("[\u3400-\u9fff]")
# Bold text with one of these words is stressed, and is not a term.
STRESS = re.compile(
    r"^(an?|of|in|on|at|to|for|and|or)\b|\b(all|any|are|before|after|both|each|every|everywhere|in|is"
    r"|it|neither|never|no|none|nor|not|only|same|some|than|that|this|we|when|you)\b(?!-)",
    re.IGNORECASE,
)
stem = cache(snowballstemmer.stemmer("english").stemWord)


class Place(NamedTuple):
    page: str
    anchor: str


Texts = list[tuple[str, Place]]


class Index(NamedTuple):
    terms: dict[str, list[Place]]  # each name's places, with the one that teaches it first
    headings: dict[Place, str]  # the heading above each place


def index(env: BuildEnvironment) -> Index:
    found: Index = vars(env)["book_index"]
    return found


def key(name: str) -> str:
    """What the spellings of a term share: "Decision regions" and "the decision region"."""
    words = re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", name.lower()))
    return " ".join(re.sub("(?<=..[^si])s$", "", w) for w in words if w not in ("a", "an", "the"))


@cache
def stems(text: str) -> str:
    return " ".join(map(stem, key(text).split()))


def holds(text: str, name: str) -> bool:
    return name in text if CHINESE.search(name) else f" {stems(name)} " in f" {stems(text)} "


def is_term(bold: nodes.strong) -> bool:
    text = bold.astext()
    sentence = re.search(r"[.:?!,;。：？！，]", text) or len(text.split()) > 4
    stressed = STRESS.search(text) or text in LISTED["stressed"]
    markup = bold["classes"] or bold.next_node(nodes.math) or bold.next_node(nodes.literal)
    return isinstance(bold.parent, nodes.paragraph) and not (sentence or stressed or markup)


def mark_terms(app: Sphinx, doctree: nodes.document) -> None:
    if chapter_number(app.env.docname) and not is_chinese(app):
        terms = [bold for bold in doctree.findall(nodes.strong) if is_term(bold)]
        for bold in {key(bold.astext()): bold for bold in reversed(terms)}.values():
            bold["ids"].append("term-" + re.sub(r"\W+", "-", bold.astext().lower()))
            bold["classes"].append("term")


def glossary(doctree: nodes.document) -> Iterator[tuple[nodes.paragraph, list[str], list[str]]]:
    """Each row's first paragraph, with the terms in it and their translations."""
    for section in doctree.findall(nodes.section):
        if "glossary" in section["ids"]:
            for body in section.findall(nodes.tbody):
                for row in body.findall(nodes.row):
                    cells = list(row.findall(nodes.paragraph))[:2]
                    terms, others = (re.split(r"\s*[,、，;；]\s*", c.astext()) for c in cells)
                    yield cells[0], terms, others


def survey(
    env: BuildEnvironment, doctree: Callable[[str], nodes.document]
) -> tuple[Texts, Texts, Texts, dict[Place, str]]:
    """The chapters' titles, bold terms and paragraphs, as pairs of a text and its place.

    Last comes the heading above each place in the book.
    """
    titles, bold, paragraphs, headings = [], [], [], {}
    for page in reading_order(env):
        tree, teaches, place = doctree(page), chapter_number(page), Place(page, "")
        for node in tree.findall(nodes.Element):
            if isinstance(node, nodes.section):
                top = node.parent is tree
                place = Place(page, "" if top else node["ids"][0])
                headings[place] = "" if top else node[0].astext()
                if teaches:
                    titles.append((node[0].astext(), place))
            elif "term" in node["classes"]:
                bold.append((node.astext(), Place(page, node["ids"][0])))
                headings[bold[-1][1]] = headings.get(place, "")
            elif teaches and isinstance(node, nodes.paragraph):
                paragraphs.append((node.astext(), place))
    return titles, bold, paragraphs, headings


def collect(app: Sphinx, env: BuildEnvironment) -> None:
    """Make the `index`."""
    own_titles, own_bold, _, headings = own = survey(env, env.get_doctree)
    # The English text decides where a name leads, so that the editions agree.
    titles, bold, paragraphs, _ = (
        survey(env, partial(english_doctree, env)) if is_chinese(app) else own
    )
    places: dict[str, list[Place]] = defaultdict(list)
    spelling: dict[str, str] = {}

    def add(names: Iterable[str], place: Place | None) -> None:
        if place is None:
            return
        for name in names:
            spelling.setdefault(key(name), re.sub("^[Tt]he ", "", name))
            places[key(name)].append(place)

    def guess(name: str) -> Place | None:
        return next((p for text, p in [*titles, *bold, *paragraphs] if holds(text, name)), None)

    def known(name: str) -> Place | None:
        return next(iter(places.get(key(name), [])), None)

    for address, names in LISTED["sections"].items():
        page, _, anchor = address.partition("#")
        place = Place(f"{app.config.root_doc.rpartition('/')[0]}/{page}", anchor)
        if place in headings:
            add(names, place)
        elif place.page in env.found_docs:
            logging.getLogger(__name__).warning(f"names.yml: {address} does not exist")
    for names in LISTED["synonyms"]:
        add(names, next(filter(None, map(guess, names)), None))
    for name, place in bold:
        add([name], place)
    for page in {place.page for place in headings if place.anchor == "glossary"}:
        for _, terms, others in glossary(env.get_doctree(page)):
            # "loss, risk" with two translations is two things, and with one it is two names.
            pairs = zip(terms, others) if len(terms) == len(others) else [[*terms, *others]]
            for names in pairs:
                found = itertools.chain(map(known, names), map(guess, [*names, *terms]))
                add(names, next(filter(None, found), None))
    for name, place in own_bold if is_chinese(app) else []:
        add([name], place)
    for name, spelt in spelling.items():  # a section that is named after a term teaches it too
        named = [place for title, place in own_titles if holds(title, spelt)]
        places[name] += named if len(named) <= 4 else []
    vars(env)["book_index"] = Index({spelling[name]: at for name, at in places.items()}, headings)


def link_glossary(app: Sphinx, doctree: nodes.document, page: str) -> None:
    places = {key(name): found[0] for name, found in index(app.env).terms.items()}
    for paragraph, terms, _ in glossary(doctree):
        if not paragraph.next_node(nodes.reference):
            paragraph.clear()
            for k, term in enumerate(terms):
                text, place = nodes.Text(term), places.get(key(term))
                if k:
                    paragraph += nodes.Text(", ")
                paragraph += make_refnode(app.builder, page, *place, text) if place else text


def address(app: Sphinx, place: Place) -> str:
    return f"{app.builder.get_target_uri(place.page)}#{place.anchor}".removesuffix("#")


def fill_index(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    if page != "genindex":
        return
    letters = defaultdict(list)
    spoken = {name: " ".join(lazy_pinyin(name)).casefold() for name in index(app.env).terms}
    for name in sorted(spoken, key=lambda name: spoken[name]):
        first, chinese = spoken[name][0], CHINESE.search(name)
        if first.isascii() and (chinese or name.isupper() if is_chinese(app) else not chinese):
            links: dict[tuple[str, str], str] = {}  # one for each section
            for place in index(app.env).terms[name]:
                titles = app.env.titles[place.page].astext(), index(app.env).headings[place]
                links.setdefault(titles, address(app, place))
            letters[first.upper() if first.isalpha() else "0–9"].append((name, links))
    context["letters"] = letters
    context["objects"] = sorted(
        (name, address(app, Place(entry.docname, entry.node_id)))
        for name, entry in app.env.domaindata["py"]["objects"].items()
        if entry.objtype in ("class", "function", "exception") and not entry.aliased
    )


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", mark_terms, priority=700)
    app.connect("env-updated", collect)
    app.connect("doctree-resolved", link_glossary)
    app.connect("html-page-context", fill_index)
