"""The Chinese pages, in a file of their own so that another worker can take them."""

import pytest

from tests.site.reader import FOLDERS, chinese_only
from tests.site.survey import survey
from tests.support import pages


@chinese_only
@pytest.mark.parametrize("page", pages(), ids=lambda page: page.stem)
def test_page(visit, page):
    survey(visit, FOLDERS["zh"], page)
