"""Every passage has a current translation, with the mathematics and the terms of its English."""

import re
from collections import defaultdict

import pytest

from book._tools.chinese.edition import FOLDER, Edition
from tests.site.reader import chinese_only

NEEDS_THE_SITE = False
pytestmark = chinese_only


@pytest.fixture(scope="module")
def catalogues():
    return Edition().catalogues


def test_every_translation_is_in_order(catalogues):
    if faults := [fault for catalogue in catalogues.values() for fault in catalogue.report()]:
        pytest.fail("\n".join([*faults, "Run `make translate`."]), pytrace=False)


def test_no_sentence_is_kept_in_english(catalogues):
    """Only names may be, and the bibliography's entries."""
    for name in catalogues.keys() - {f"{FOLDER}/references.po", "bayes/zh.po"}:
        kept = [entry.msgid for entry in catalogues[name].file if entry.msgstr == entry.msgid]
        assert [english for english in kept if re.search(r"\b(the|is|of|an?) ", english)] == []


def test_the_chapters_share_their_standing_headings(catalogues):
    headings = ["What to remember", "Exercises", "Solution", "Going further (optional)", "Problems"]
    found = defaultdict(set)
    for catalogue in catalogues.values():
        for english in catalogue.needed.keys() & headings:
            if not catalogue.faults(english):
                found[english].add(catalogue.string(english))
    assert found
    assert {english: chinese for english, chinese in found.items() if len(chinese) > 1} == {}
