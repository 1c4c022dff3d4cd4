"""The examples of the manual and of the docstrings."""

import doctest
import importlib
import inspect
import pkgutil
import re
import shutil

import pytest

import lexact


@pytest.mark.parametrize(
    ("page", "count"), [("docs/python.md", 30), ("README.md", 1), ("crates/lexact-python/README.md", 3)]
)
def test_the_manuals_examples(page, count, examples, tmp_path, monkeypatch):
    manual = examples.parent / page
    shutil.copytree(examples, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    # A fence would be read as part of the output above it.
    text = re.sub("^```.*$", "", manual.read_text(encoding="utf-8"), flags=re.MULTILINE)
    test = doctest.DocTestParser().get_doctest(text, {}, manual.name, str(manual), 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test)
    assert result.failed == 0 and result.attempted > count


def test_the_docstrings_examples():
    names = [
        module.name for module in pkgutil.walk_packages(lexact.__path__, "lexact.") if "cluster" not in module.name
    ]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["lexact", *names]]
    assert sum(result.failed for result in results) == 0 and sum(result.attempted for result in results) > 10


def test_all_that_is_public_has_a_docstring():
    for name in [*lexact.__all__, "next"]:
        public = getattr(lexact, name)
        members = [member for name, member in vars(public).items() if not name.startswith("_") and member is not None]
        assert all(inspect.getdoc(each) for each in [public, *members]), name
