import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

PROGRAM = [sys.executable, "-m", "whybase.repl"]


def is_one_error(run, words):
    return run.status != 0 and run.out == "" and run.err.count("\n") == 1 and words in run.err


def test_the_file_is_named_before_or_after_the_command_or_in_the_environment(
    whybase, reports_db, monkeypatch
):
    assert "starter" in whybase("info", "--json").json["path"]
    assert whybase("-k", reports_db, "info", "--json").json["documents"] == 50
    assert whybase("info", "--json", "-k", reports_db).json["documents"] == 50
    monkeypatch.setenv("WHYBASE_KB", str(reports_db))
    assert whybase("info", "--json").json["documents"] == 50
    assert is_one_error(whybase("-k", "other.db", "info"), "other.db does not exist")


@pytest.mark.parametrize("command", [[], ["info"], ["check"], ["sql", "--write", "drop table t"]])
def test_a_mistyped_file_is_an_error_and_is_not_created(whybase, tmp_path, command):
    assert is_one_error(whybase("-k", tmp_path / "tpyo.db", *command), "tpyo.db does not exist")
    assert list(tmp_path.iterdir()) == []


def test_build_refuses_an_unrelated_database(whybase, tmp_path):
    path, text = tmp_path / "theirs.db", tmp_path / "notes.txt"
    text.write_text("Rain fell.")
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE accounts (name)")
    before = path.read_bytes()
    assert is_one_error(whybase("build", path, text), "not a whybase knowledge base")
    assert path.read_bytes() == before
    assert sorted(tmp_path.iterdir()) == [text, path]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["cuases", "fire"], "causes"),
        (["before"], "whybase before --help"),
        (["sql", "select 1", "--json", "--csv"], "not both"),
        (["sql", "select 1; select 2"], "one statement"),
        (["sql", "select '\udce9'"], "UTF-8"),
        (["sql", "--write", "create table t (a)"], "starter"),
        (["sql", "select ‘fire’"], "straight quotes"),
        (["how", "many", "fires?"], "why do pumps fail?"),
        (["why", "0"], "row number"),
        (["path", "worn", "bearing", "fire"], "needs quotes"),
        (["why"], "--why"),
        (["help", "nothing"], "nothing"),
    ],
)
def test_a_mistake_gets_one_line(whybase, arguments, words):
    assert is_one_error(whybase(*arguments), words)


def test_a_file_with_nonsense_in_it_gets_one_line(whybase, reports_db, tmp_path, monkeypatch):
    path = shutil.copy(reports_db, tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE settings SET value = '5' WHERE name = 'layers'")
    assert is_one_error(whybase("-k", path, "info"), "whybase check")
    monkeypatch.setenv("WHYBASE_DEBUG", "1")
    with pytest.raises(TypeError):
        whybase("-k", path, "info")


@pytest.mark.parametrize("words", ["heat-wave", "didn't"])
def test_find_takes_punctuation_as_text(whybase, build_kb, words):
    kb = build_kb(["The heat-wave didn’t end."], parse=False)
    run = whybase("-k", kb.path, "find", words)
    assert run.status == 0
    assert "end" in run.out


def test_unknown_words_are_no_evidence(whybase, reports_db):
    question = ["-k", reports_db, "choose", "Zorp blick.", "Quux frob.", "Wug dax.", "--cause"]
    assert whybase(*question, "--json").json["choice"] is None
    run = whybase(*question)
    assert "no evidence" in (run.out + run.err).lower()


def test_a_copy_alone_in_a_read_only_folder_answers_without_the_slow_libraries(
    whybase, reports_db, tmp_path
):
    script = """
        causes pump failure --json
        choose "The pump failed." "The bearing was worn." "The floor was wet." --cause --json
        relate "The bearing was worn." "The pump failed." --json
        sketch fire
        select * from cooccurrences limit 3;
    """
    copy = shutil.copy(reports_db, tmp_path / reports_db.name)
    copy.chmod(0o444)
    tmp_path.chmod(0o555)
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "whybase.repl", "-k", copy],
        input=script,
        capture_output=True,
        encoding="utf-8",
    )
    tmp_path.chmod(0o755)
    assert (run.returncode, run.stdout) == (0, whybase("-k", reports_db, stdin=script).out)
    assert list(tmp_path.iterdir()) == [copy]
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "numpy" in imported
    slow = {"nltk", "sklearn", "spacy", "scipy", "jinja2", "prompt_toolkit", "whybase.ingest"}
    assert not imported & slow


def test_a_reader_that_leaves_early_causes_no_traceback():
    query = "with recursive n(i) as (select 1 union all select i + 1 from n) select 'é' from n"
    with subprocess.Popen(
        [*PROGRAM, "sql", query, "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    ) as process:
        assert json.loads(process.stdout.readline().strip(b"[,\n")) == {"'é'": "é"}
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_help_begins_with_the_ways_in(whybase):
    listed = whybase("help").out.partition("Ask:\n")[2]
    assert re.findall(r"(?m)^  (\w+)", listed)[:3] == ["overview", "ask", "causes"]
