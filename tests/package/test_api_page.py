"""The API page lists every public name, and its examples and return types are true."""

import doctest
import inspect
import pkgutil
import re
import sys

import pytest

import bayes
from tests.support import ROOT

MODULES = ["bayes", *(f"bayes.{m}" for m in ("datasets", "estimator", "files", "plots", "tables"))]
PAGE = (ROOT / "book" / "api.md").read_text(encoding="utf-8").replace("```", "\n")
START, *PARTS = re.split(r"(?m)^ *\.\. auto", PAGE)


def entries():
    """Each directive's kind, full name and text."""
    owner = None
    for part in PARTS:
        kind, name = re.match(r"(\w+):: ([\w.]+)", part).groups()
        owner = name if kind == "class" else owner
        yield kind, f"{owner}.{name}" if kind in ("method", "property") else name, part


def run_example(text, names):
    example = doctest.DocTestParser().get_doctest(text, names, "api.md", None, 0)
    assert not doctest.DocTestRunner(verbose=False).run(example, clear_globs=False).failed
    return example.globs


def test_the_page_has_all_that_is_exported():
    listed = {pkgutil.resolve_name(name) for _, name, _ in entries()}
    for module in map(pkgutil.resolve_name, MODULES):
        assert {getattr(module, name) for name in module.__all__} - {bayes.datasets} <= listed
    for thing in filter(inspect.isclass, listed):
        methods = [m for k, m in vars(thing).items() if inspect.isfunction(m) and k[0] != "_"]
        assert {m for m in methods if "_request" not in m.__name__} <= listed


@pytest.mark.usefixtures("run")  # for its folder
def test_examples_and_return_types():
    names = run_example(START, {})
    for kind, name, text in entries():
        returned, code = set(), getattr(pkgutil.resolve_name(name), "__code__", None)

        def watch(frame, event, value, code=code, returned=returned):
            if event == "return" and frame.f_code is code:
                returned.update(parent.__name__ for parent in type(value).__mro__)

        sys.setprofile(watch)
        try:
            names = run_example(text, names)
        finally:
            sys.setprofile(None)
        if kind in ("function", "method"):
            assert re.search(r":returns: \S*?(\w+)`", text)[1] in returned, name
