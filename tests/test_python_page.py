import doctest
import re
from pathlib import Path
from pkgutil import resolve_name

from whybase import KnowledgeBase

PAGE = Path(__file__).parents[1] / "docs" / "python.md"


def test_the_example_prints_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed


def test_the_page_lists_every_method_and_only_functions_that_exist():
    text = PAGE.read_text(encoding="utf-8")
    methods = {name for name in vars(KnowledgeBase) if not name.startswith("_")}
    assert {name for name in methods if not re.search(rf"\b{name}[(`]", text)} == set()
    functions = re.findall(r"`(whybase\.[\w.]+)\(", text)
    assert functions
    assert all(callable(resolve_name(":".join(name.rsplit(".", 1)))) for name in functions)
