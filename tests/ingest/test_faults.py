"""Whatever goes wrong, the file is as it was, and the same command finishes the job."""

import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import threading
import time

import pytest

from whybase import KnowledgeBase, WhybaseError
from whybase.database.starter import starter_path
from whybase.ingest import build, check, links, merge, pack
from whybase.ingest.storage.workspace import workspace, writing
from whybase.ingest.workers import extraction
from whybase.ingest.workers.pool import local_pool

NEW = [{"id": n, "text": f"Storm {n} caused a flood. The wall cracked and fell."} for n in range(6)]

# Builds NEW onto a file, and kills itself at the given report of progress.
KILLED_BUILD = f"""
import itertools, os, signal, sys
from whybase.ingest import build
from whybase.ingest.workers import extraction
extraction.BATCH_CHARS = 7
reports = itertools.count()
def watch(progress):
    if sys.argv[2] in (progress.stage, str(next(reports))):
        os.kill(os.getpid(), signal.SIGKILL)
build(sys.argv[1], {NEW!r}, workers=1, parse=False, progress=watch)
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("faults") / "original.db"
    build(path, ["Drought led to famine."], workers=1)
    return path


@pytest.fixture
def file(original, tmp_path):
    return shutil.copy(original, tmp_path / "kb.db")


@pytest.mark.parametrize("moment", ["Saving", *map(str, random.Random(0).sample(range(9), 2))])
def test_a_killed_build_changes_nothing_and_resumes(original, file, public_tables, moment):
    killed = subprocess.run([sys.executable, "-c", KILLED_BUILD, file, moment], check=False)
    assert killed.returncode == -signal.SIGKILL
    with KnowledgeBase.open(file) as kb:
        assert kb.sql("SELECT count(*) AS n FROM documents") == [{"n": 1}]
    assert public_tables(file) == public_tables(original)

    undisturbed = shutil.copy(original, file.with_name("undisturbed.db"))
    for path in (file, undisturbed):
        build(path, NEW, workers=1, parse=False)
    assert public_tables(file) == public_tables(undisturbed)
    assert sorted(file.parent.iterdir()) == [file, undisturbed]


def test_ctrl_c_keeps_the_parsing_and_leaves_no_half_made_file(tmp_path, monkeypatch, select):
    monkeypatch.setattr(extraction, "BATCH_CHARS", 40)
    parsed, extract = [], links.extract

    def interrupted_once(stretch, *arguments):
        parsed.append(stretch.sentences[0])
        if len(parsed) == 4:
            raise KeyboardInterrupt
        return extract(stretch, *arguments)

    monkeypatch.setattr(links, "extract", interrupted_once)
    file = tmp_path / "new.db"
    with pytest.raises(KeyboardInterrupt):
        build(file, NEW, workers=1)
    assert not file.exists()
    summary = build(file, NEW, workers=1)
    assert parsed == [f"Storm {n} caused a flood." for n in (0, 1, 2, 3, 3, 4, 5)]
    assert summary.notes[-1].endswith("not parsed again: 3.")
    assert select(file, "SELECT count(*) FROM causal_links WHERE effect = 'flood'") == [(6,)]
    assert list(tmp_path.iterdir()) == [file]


def test_a_dead_worker_is_reported():
    with local_pool(2) as pool, pytest.raises(WhybaseError, match="A worker died"):
        list(pool.map(os._exit, [1, 1]))


def test_a_full_disk_changes_nothing(file):
    before = file.read_bytes()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before), limits[1]))
    try:
        with pytest.raises(WhybaseError, match="disk"):
            build(file, [" ".join(f"w{n}" for n in range(3000))], workers=1, parse=False)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert check(file, workers=1).ok
    assert file.read_bytes() == before


def test_a_second_writer_gets_a_plain_message(file):
    with workspace(file), pytest.raises(WhybaseError, match="Another whybase is writing"):
        build(file, NEW, parse=False)


def test_a_reader_waits_for_the_whole_change(file):
    seen = []

    def read():
        with KnowledgeBase.open(file) as kb:
            seen.extend(kb.sql("SELECT count(*) AS n FROM notes"))

    reader = threading.Thread(target=read)
    with writing(file, brief=True) as store:
        store.connection.execute("CREATE TABLE notes AS SELECT 1")
        reader.start()
        time.sleep(0.4)
        store.connection.execute("INSERT INTO notes VALUES (2)")
    reader.join()
    assert seen == [{"n": 2}]


def test_an_unrelated_database_is_refused_and_unchanged(tmp_path, select):
    path = tmp_path / "theirs.db"
    select(path, "CREATE TABLE documents (name)")
    before = path.read_bytes()
    with pytest.raises(WhybaseError, match="not a whybase knowledge base"):
        build(path, NEW, parse=False)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("documents", [[], ["", " \n ... "]])
def test_an_empty_corpus_makes_no_file(tmp_path, documents):
    with pytest.raises(WhybaseError, match=r"(?i)no text"):
        build(tmp_path / "new.db", documents, workers=1)
    assert list(tmp_path.iterdir()) == []


def test_a_missing_model_makes_no_file(tmp_path, monkeypatch):
    def missing(extractor):
        raise WhybaseError("no model")

    monkeypatch.setattr(sys.modules["whybase.ingest.workers.setup"], "prepare", missing)
    with pytest.raises(WhybaseError, match="no model"):
        build(tmp_path / "new.db", NEW)
    assert list(tmp_path.iterdir()) == []


def test_no_command_overwrites_a_file(original, file):
    before = file.read_bytes()
    for overwrite in (lambda: merge(file, [original]), lambda: pack(original, file)):
        with pytest.raises(WhybaseError, match="already exists"):
            overwrite()
    assert file.read_bytes() == before


def test_a_write_protected_file_is_refused_before_any_text_is_read(file, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # no mode stops root
    stages = []
    with pytest.raises(WhybaseError, match="cannot be written"):
        build(file, NEW, workers=1, progress=stages.append)
    assert (stages, list(file.parent.iterdir())) == ([], [file])


def test_the_shared_starter_cannot_be_changed():
    with pytest.raises(WhybaseError, match="shared starter"), writing(starter_path()):
        pass


def test_a_column_that_the_user_added_stops_neither_check_nor_pack(file, select):
    select(file, "ALTER TABLE documents ADD COLUMN mine")
    assert check(file, workers=1).ok
    pack(file, file.with_name("packed.db"))
    assert select(file.with_name("packed.db"), "SELECT count(*) FROM documents") == [(1,)]


def test_a_trigger_on_our_tables_never_runs(file, select):
    select(file, "CREATE TRIGGER trap AFTER INSERT ON Words BEGIN DELETE FROM documents; END")
    with pytest.raises(WhybaseError, match="trigger, trap"):
        build(file, NEW, parse=False)


@pytest.mark.parametrize(
    ("damage", "report"),
    [
        ("UPDATE words SET count = 9 WHERE word = 'famine'", "sum of its forms"),
        ("UPDATE sentences SET text = 'Drought led to plenty.'", "table forms does not agree"),
        ("DELETE FROM window_pairs WHERE word1 = 0", "table window_pairs does not agree"),
        ("UPDATE causal_pairs SET count = 2", "table causal_pairs does not agree"),
        ("UPDATE causal_claims SET effect_end = 99", "outside its sentence"),
        ("UPDATE documents SET metadata = '5'", "not a JSON object"),
        ("UPDATE settings SET value = '7' WHERE name = 'layers'", "setting layers is 7"),
    ],
)
def test_check_finds_counts_that_disagree(file, select, damage, report):
    select(file, damage)
    summary = check(file, workers=1)
    assert not summary.ok
    assert report in " ".join(summary.problems)
