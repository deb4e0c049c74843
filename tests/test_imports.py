"""Imports run repl -> ingest -> kb -> schema, with no cycle, and the REPL uses the front door."""

import ast
import inspect
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

from whybase import ingest

ROOT = Path(__file__).parents[1]
# In the order in which they may import one another.
FOLDERS = ["repl", "ingest", "kb", "schema"]
# Functions of kb/ that never see a knowledge base.
FILELESS = {
    "one_cell",
    "statements",
    "distinct_names",
    "user_folder",
    "is_starter",
    "restrict_like",
}
FILELESS |= {"is_question", "command_line", "quoted", "typed_phrase", "printable", "narrowing"}
PUBLIC_WRITERS = {"whybase.ingest", "whybase.ingest.choice", "whybase.ingest.relations"}
# Some of these are named like their modules.
WRITING_FUNCTIONS = {f"whybase.ingest.{name}" for name in ingest.__all__}


def module_name(path):
    parts = path.relative_to(ROOT).with_suffix("").parts
    return ".".join(
        ["whybase", *(part for part in parts[parts[0] == "kb" :] if part != "__init__")]
    )


PATHS = {module_name(path): path for name in FOLDERS for path in (ROOT / name).rglob("*.py")}
TREES = {module: ast.parse(path.read_text(encoding="utf-8")) for module, path in PATHS.items()}


def folder(module):
    return PATHS[module].relative_to(ROOT).parts[0]


def imports(module):
    """Each (module, name) of ours that a module imports, in functions too. A whole one has None."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names if alias.name in PATHS)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            for alias in node.names:
                whole = f"{node.module}.{alias.name}"
                if whole in PATHS and whole not in WRITING_FUNCTIONS:
                    yield whole, None
                elif node.module in PATHS:
                    yield node.module, alias.name


IMPORTS = [(module, *imported) for module in PATHS for imported in imports(module)]
OF_THE_REPL = [found for found in IMPORTS if folder(found[0]) == "repl"]


def test_the_imports_are_found():
    assert ("whybase.repl.main", "whybase.repl.command_line", "run") in OF_THE_REPL


def test_imports_run_one_way():
    rank = FOLDERS.index
    assert [(a, b) for a, b, _ in IMPORTS if rank(folder(a)) > rank(folder(b))] == []


def test_only_an_outdated_file_calls_upwards_by_name():
    by_name = [
        module
        for module, path in PATHS.items()
        if folder(module) != "repl" and "resolve_name(" in path.read_text(encoding="utf-8")
    ]
    assert by_name == ["whybase.database.outdated"]


def test_there_is_no_cycle():
    graph = TopologicalSorter()
    for module, imported, _ in IMPORTS:
        graph.add(module, imported)
    graph.prepare()  # raises CycleError, naming the cycle


def test_the_repl_writes_only_through_the_documented_modules():
    used = {imported for _, imported, _ in OF_THE_REPL if folder(imported) == "ingest"}
    assert used == PUBLIC_WRITERS


def test_the_repl_reads_only_through_knowledge_base():
    def is_a_back_door(module, name):
        if name is None or name == "Store":
            return True
        return inspect.isfunction(getattr(import_module(module), name)) and name not in FILELESS

    from_kb = [found for found in OF_THE_REPL if folder(found[1]) in ("kb", "schema")]
    assert [found for found in from_kb if is_a_back_door(*found[1:])] == []
    assert [
        (module, node.lineno)
        for module, tree in TREES.items()
        for node in ast.walk(tree)
        if folder(module) == "repl" and isinstance(node, ast.Attribute) and node.attr == "store"
    ] == []
