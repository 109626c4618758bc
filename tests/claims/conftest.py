"""`--page=06-case-2` limits these tests to one page, and loads only its claims."""

import pytest

from book._tools.pages import name_of
from tests import claims


def pytest_addoption(parser):
    parser.addoption("--page", default="", help="check only the pages with this in their name")


def pytest_generate_tests(metafunc):
    """A test names what it runs on. A page's tests share a worker, which runs its notebook once."""
    wanted = metafunc.config.getoption("page", "")
    if not claims.select(wanted):
        raise pytest.Collector.CollectError(f"No page in _toc.yml has {wanted!r} in its name.")
    pages = claims.checked(wanted)
    kinds = {
        "check": [(check, page, check.name) for page in pages for check in page.checks],
        "page": [(page, page, "") for page in pages],
        "chapter": [(p.path, p, "") for p in pages if name_of(p.path) in claims.CHAPTERS],
    }
    for kind in kinds.keys() & metafunc.fixturenames:
        cases = [
            pytest.param(
                value,
                id=f"{name_of(page.path)} {name}".strip(),
                marks=pytest.mark.xdist_group(page.path.stem),
            )
            for value, page, name in kinds[kind]
        ]
        metafunc.parametrize(kind, cases)
