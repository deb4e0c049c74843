"""One quick pass over the commands and views, which .ci/run repeats on the oldest SQLite."""

import json
import lzma
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from whybase import schema
from whybase.repl import commands
from whybase.repl.registry import REPL, cli

FORMAT_1 = Path(__file__).parents[1] / "formats" / "format-1"
# Each runs on old.db, which 0.1.0 made, and says these words.
STEPS = {
    "causes flood --where 'year >= 2021' --by year --why": "heavy rain",
    "overview --by year": "heavy rain",
    "ask what causes floods": "heavy rain",
    "effects rain --depth 2": "flood",
    "before break": "slip",
    "after slip": "break",
    "compare flood --where 'year >= 2022' --why": "heavy rain",
    "sketch flood": "heavy rain",
    "path rain flood": "3 documents",
    "find flood": "mill",
    "show mill": "flood",
    "choose 'A flood came.' 'The mill stood.' 'Heavy rain.' --cause --why": "Heavy rain",
    "relate 'There was heavy rain.' 'A flood came.' --why": "Contingency",
    "info": "5 documents",
    "report flood -o page.html": "page.html",
    "export": "heavy rain,flood",
    "sql 'select * from floods'": "barn",
    "sql --write 'delete from notes'": "1 row changed",
    "export --documents": "mill,heavy rain,flood",
    "group Weather rain": "Weather: 3 documents",
    "ungroup": "no categories yet",
    "alias deluge flood": 'read as "flood"',
    "unalias": "no aliases yet",
    "tables": "causal_links",
    "build old.db more.csv --no-parse --workers 1": "holds 7 documents",
    "build new.db more.csv --workers 1": "holds 2 documents",
    "remove old.db mill": "Removed 1 document",
    "merge both.db old.db copy.db --workers 1": "holds 5 documents",
    "pack old.db small.db": "Packed",
    "pack old.db bare.db --no-text": "fewer than 3 documents",
    "upgrade old.db --workers 1": "Read 5 documents again",
    "check --workers 1": "is ok",
    "lexicon old.db pairs links.csv": "Imported 1 entry",
    "train choose questions.jsonl": "Trained on 1 question",
    "train relate pairs.csv": "Trained on 2 pairs",
    "evaluate choose questions.jsonl": "100.0%",
    "evaluate relate pairs.csv": "of 2 pairs",
}
WITHOUT_SQL = {"models"}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.db").write_bytes(lzma.decompress((FORMAT_1 / "built.db.xz").read_bytes()))
    shutil.copy("old.db", "copy.db")
    question = {"premise": "A flood came.", "choice1": "The mill stood.", "choice2": "Heavy rain."}
    for name, text in {
        "more.csv": "id,text\ndam,A crack caused the leak.\nquay,The storm caused a delay.",
        "links.csv": "cause,effect\nthaw,flood",
        "questions.jsonl": json.dumps(question | {"question": "cause", "label": 1, "idx": 0}),
        "pairs.csv": "first,second,label\nRain.,A flood.,contingency\nIt rose.,It fell.,temporal",
    }.items():
        Path(name).write_text(text + "\n")


def test_no_command_is_left_out():
    commands.register_all()
    names = {name for name, command in cli.commands.items() if command.section != REPL}
    assert names - WITHOUT_SQL == {step.split()[0] for step in STEPS}


@pytest.mark.parametrize("step", STEPS)
def test_a_command_runs_on_a_released_file(whybase, folder, step):
    run = whybase("-k", "old.db", *shlex.split(step))
    assert run.status == 0, run.err
    assert STEPS[step] in run.out + run.err


@pytest.mark.parametrize("command", ["train choose questions.jsonl", "train relate pairs.csv"])
def test_training_migrates_and_speaks_of_no_copy(whybase, folder, command):
    assert "temporary copy" not in whybase("-k", "old.db", *command.split()).err
    assert whybase("-k", "old.db", "info", "--json").json["format"] == schema.FORMAT_VERSION


@pytest.mark.parametrize("view", schema.views())
def test_a_stored_view_gives_its_rows_without_whybase(whybase, folder, view):
    whybase("upgrade", "old.db", "--keep-links")
    rows = whybase("-k", "old.db", "sql", f"SELECT * FROM {view}", "--json").json
    with closing(sqlite3.connect("old.db")) as plain:
        stored = plain.execute(f"SELECT * FROM {view}").fetchall()
    assert stored == [tuple(row.values()) for row in rows] != []
