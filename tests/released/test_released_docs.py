"""A program that follows the manual of 0.1.0 keeps working. The pages beside this are its copies.

What is read from a given sentence may improve, so the tutorial is held to its commands and the
shape of their output, and not to its phrases and counts.
"""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name

import pytest

from whybase import KnowledgeBase

HERE = Path(__file__).parent
PYTHON = (HERE / "python.md").read_text(encoding="utf-8")
TUTORIAL = (HERE / "tutorial.md").read_text(encoding="utf-8")
# What the tutorial's transcripts print, in order.
SHAPES = [
    r"Added 50 documents in .*\nreports.db \(.*\) holds 50 documents, ",
    r"Causes of pump failure\n +\d+ of 50 documents mention it\n +whybase found a cause in \d+ "
    r"(?s:.*)\n 1  \w.*█(?s:.*)\n 2  .*\d+ statements? in \d+ documents?",
    r"R-008\n(?s:.*)Poor lubrication led to a worn bearing on the feed pump\.",
    r" ← \w(?s:.*)\npoor lubrication → .*shutdown\n",
    r"\nBy site\n",
    r"Causes of fall\n(?s:.*)R-007",
    r"strainer(?s:.*)\ncause\s+count\n\w.*\s\d+\n",
    r"Wrote pumps.html.\nWrote graph.csv.",
    r"Packed reports.db \(.*\) into counts-only.db \(.*\)\.",
    r"Added 0 documents, skipped 50 unchanged in (?s:.*)Removed 1 document from reports.db\.",
]
CALLS = re.findall(r"^\| `([\w.`, ]+?)`? ?`?\((.*?)\)` \|", PYTHON, re.MULTILINE)


def whybase(*arguments, script=""):
    command = [sys.executable, "-m", "whybase.repl", *arguments]
    run = subprocess.run(command, input=script, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return run.stderr + run.stdout


def test_the_tutorial_runs(tmp_path, monkeypatch, fifty_reports):
    shutil.copytree(fifty_reports.parent, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    transcripts = re.findall(r"^```console\n(.*?)^```", TUTORIAL, re.DOTALL | re.MULTILINE)
    for transcript, shape in zip(transcripts, SHAPES, strict=True):
        typed = re.findall(r"^(?:\$ whybase|reports>) (.*)", transcript, re.MULTILINE)
        if transcript.startswith("reports>"):
            printed = whybase("-k", "reports.db", script="\n".join(typed))
        else:
            printed = "".join(whybase(*shlex.split(line)) for line in typed)
        assert re.search(shape, printed), printed


def test_the_python_example_prints_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testfile(str(HERE / "python.md"), module_relative=False, encoding="utf-8")
    assert (outcome.attempted, outcome.failed) == (12, 0)


def test_every_row_of_the_python_tables_is_checked():
    assert len(CALLS) == PYTHON.count("\n| `")


@pytest.mark.parametrize(("names", "parameters"), CALLS, ids=[names for names, _ in CALLS])
def test_a_call_takes_its_documented_arguments(names, parameters):
    documented = signature(eval(f"lambda {parameters.replace('kb.store', 'kb')}: None")).parameters
    for name in re.findall(r"[\w.]+", names):
        module, _, function = name.rpartition(".")
        found = getattr(resolve_name(module) if module else KnowledgeBase, function)
        actual = dict(signature(found).parameters)
        actual.pop("self", None)
        positional = [key for key, each in documented.items() if each.kind != each.KEYWORD_ONLY]
        assert list(actual)[: len(positional)] == positional
        for key, each in documented.items():
            # A `model` of None is "default", unless the user opts in to neural.
            assert each.default in (each.empty, actual[key].default) or (
                (key, each.default, actual[key].default) == ("model", "default", None)
            )
        assert all(
            actual[key].default is not actual[key].empty for key in actual - documented.keys()
        )


def test_every_model_name_answers():
    relate = ["default", "markers", "tfidf", "pmiidf", "tfidf_stop", "pmiidf_stop", "best"]
    with KnowledgeBase.open() as starter:
        for model in relate:
            assert starter.relate("It rained.", "The road was wet.", model).model == model
        stored = {model.name for model in starter.info().models if model.task == "choose"}
    assert stored >= {"default", "bigram_pmi", "svm_combined"}
