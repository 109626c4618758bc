"""Every English page can be read, on a phone and at a desk."""

import pytest

from tests.site.reader import FOLDERS
from tests.site.survey import survey
from tests.support import pages


@pytest.mark.parametrize("page", pages(), ids=lambda page: page.stem)
def test_page(visit, page):
    survey(visit, FOLDERS["en"], page)
