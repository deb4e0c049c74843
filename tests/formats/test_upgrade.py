"""An upgraded file is a fresh build, with everything that its owner added."""

import json
import shutil
import signal
import subprocess
import sys

import pytest

from whybase import KnowledgeBase, schema
from whybase.ingest import build, check, links, merge, remove, upgrade
from whybase.ingest.workers import extraction

READ_PARTS = ("text", "links", *schema.DERIVED_PARTS)

# Upgrades a file, and kills itself at the given report of progress or SQL statement on the file.
KILLED_UPGRADE = """
import itertools, os, signal, sys
from whybase.ingest import upgrade
from whybase.ingest.storage import saving
moments = itertools.count()
def tick(*_):
    if next(moments) == int(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)
saving._LAST_WRITE_KIB = 5  # so that pages reach the file before the commit
overwrite = saving._overwrite
class Copy:
    def __init__(self, copy):
        self.backup = lambda file: copy.backup(file, pages=200, progress=tick)
def in_steps(file, copy):
    file.set_trace_callback(lambda sql: sql.startswith("SELECT") or tick())
    overwrite(file, Copy(copy))
saving._overwrite = in_steps
upgrade(sys.argv[1], workers=1, progress=tick)
print(next(moments))
"""


@pytest.mark.parametrize("kind", ["built", "no-parse"])
def test_an_upgraded_file_equals_a_fresh_build(released, reports, contents, kind, monkeypatch):
    path, fresh = released(kind), reports.with_name("fresh.db")
    summary = upgrade(path, workers=1)
    assert (summary.format_before, summary.format) == (1, schema.FORMAT_VERSION)
    assert summary.documents == 5
    # The fresh file inherits the same cut lexicons and imports the same pairs.
    monkeypatch.setattr(sys.modules["whybase.ingest.build"], "starter_path", lambda: path)
    build(fresh, reports, parse=kind == "built", workers=1)
    upgraded, built = contents(path, *READ_PARTS), contents(fresh, *READ_PARTS)
    del upgraded["imported_stems"], built["imported_stems"]
    assert upgraded == built
    with KnowledgeBase.open(path) as old, KnowledgeBase.open(fresh) as new:
        assert old.info().settings == new.info().settings
    again = build(path, reports, parse=kind == "built", workers=1)
    assert (again.added, again.unchanged) == (0, 5)
    assert "upgrade" not in " ".join(again.notes)


@pytest.mark.parametrize("has_ids", [True, False])
def test_a_source_with_other_column_names_is_not_added_again(released, reports, has_ids):
    numbered = """UPDATE document_sources SET row = document_id;
                  UPDATE documents SET name = 'reports.jsonl:' || id"""
    path = released("no-parse", "" if has_ids else numbered)
    untouched = shutil.copy(path, path.with_name("untouched.db"))
    upgrade(path, workers=1)
    assert merge(path.with_name("both.db"), [untouched, path], workers=1) == 5
    records = [json.loads(line) for line in reports.read_text(encoding="utf-8").splitlines()]
    for record in records:
        record["narrative"] = record.pop("text")
        if not has_ids:
            del record["id"]
    reports.write_text("\n".join(map(json.dumps, records)))
    again = build(path, reports, parse=False, workers=1)
    assert (again.added, again.unchanged, again.documents) == (0, 5, 5)


def test_stored_text_is_cleaned_and_split_again(released, rows):
    marked_up = "<p>Frost didn&#39;t come.</p><p>Rain fell</p>"
    path = released("no-parse", f"UPDATE sentences SET text = '{marked_up}' WHERE id = 1")
    for _ in range(2):
        upgrade(path, workers=1)
        first = rows(path, "SELECT text FROM sentences WHERE id <= 2")
        assert first == [("Frost didn't come.",), ("Rain fell",)]
        assert rows(path, "SELECT original FROM documents")[0][0].startswith(marked_up)


def test_lost_line_breaks_return_in_quotations_and_else_from_the_source(released, reports, rows):
    texts = {
        "mill": "Noted.\n\nOn 4 May, Al wrote:\n> Rain fell.\n> It > 5 mm.",
        "barn": "Notes\nIt fell.",
    }
    script = """
        DELETE FROM sentences WHERE document_id <= 2; DELETE FROM temporal_claims;
        INSERT INTO sentences VALUES (1, 1, 0, 'Noted.'), (5, 2, 0, 'Notes It fell.'),
            (2, 1, 1, 'On 4 May, Al wrote: > Rain fell. > It > 5 mm.');
        UPDATE documents SET title = NULL, metadata = '{}' WHERE id <= 2"""
    path = released("no-parse", script)
    query = """SELECT text FROM sentences JOIN documents d ON d.id = document_id
               WHERE name IN ('mill', 'barn') ORDER BY text"""
    upgrade(path, workers=1)
    assert rows(path, query) == [("Noted.",), ("Notes It fell.",)]
    reports.write_text("\n".join(json.dumps({"id": id_, "text": texts[id_]}) for id_ in texts))
    again = build(path, reports, parse=False, workers=1)
    assert (again.added, again.replaced, again.documents) == (0, 0, 5)
    assert rows(path, query) == [("It fell.",), ("Noted.",), ("Notes",)]


def test_check_reports_an_old_file_whose_fields_are_damaged(released):
    summary = check(released("built", "UPDATE documents SET metadata = '{'"), workers=1)
    assert summary.problems == ["A document's metadata is not a JSON object."]


def test_what_the_user_added_survives(released, rows, contents):
    added = [f"ALTER TABLE {table} ADD COLUMN mine;" for table in ("documents", "words")]
    path = released(
        "built",
        f"""{"".join(added)}
        UPDATE documents SET mine = 'seen' WHERE name = 'barn';
        UPDATE words SET mine = 'wet' WHERE word = 'rain';
        ALTER TABLE sentences ADD COLUMN "my mark" INTEGER NOT NULL DEFAULT 0;
        UPDATE sentences SET "my mark" = 1 WHERE document_id = 2 AND text LIKE 'The river%'""",
    )
    remove(path, "mill", workers=1)
    kept = contents(path, "lexicons", "imports", "models")
    documents = rows(path, "SELECT id, name, title, metadata, mine FROM documents")
    upgrade(path, workers=1)
    assert contents(path, "lexicons", "imports", "models") == kept
    assert rows(path, "SELECT id, name, title, metadata, mine FROM documents") == documents
    assert rows(path, "SELECT word, mine FROM words WHERE mine NOT NULL") == [("rain", "wet")]
    assert rows(path, 'SELECT id, document_id FROM sentences WHERE "my mark"') == [(1, 2)]
    assert rows(path, "SELECT * FROM notes") == [("mill", "Check the wheel.")]
    assert sorted(rows(path, "SELECT * FROM floods")) == [("barn",), ("café",)]
    names = {name for (name,) in rows(path, "SELECT name FROM sqlite_master WHERE sql NOT NULL")}
    own = {"notes", "notes_by_note", "sentences_by_document", "floods"}
    assert names - schema.objects().keys() == own
    assert check(path, workers=1).ok


def test_a_column_added_to_any_table_does_not_stop_an_upgrade(released, rows):
    path = released("no-parse")
    upgrade(path, keep_links=True)
    for table in schema.tables():
        rows(path, f"ALTER TABLE {table} ADD COLUMN mine")
    assert upgrade(path, workers=1).documents == 5


def test_a_mark_on_a_link_that_is_no_longer_found_is_set_aside(released, rows, caplog):
    path = released(
        "built",
        """ALTER TABLE temporal_claims ADD COLUMN verdict;
        UPDATE temporal_claims SET verdict = 'right' WHERE earlier = 'slip';
        UPDATE temporal_claims SET verdict = 'wrong', later = 'bloom' WHERE earlier = 'spread'""",
    )
    upgrade(path, workers=1)
    marked = "SELECT later, verdict FROM {} WHERE verdict NOT NULL"
    assert rows(path, marked.format("temporal_claims")) == [("break", "right")]
    assert rows(path, marked.format("old_temporal_claims_1")) == [("bloom", "wrong")]
    assert "kept in the table old_temporal_claims_1" in caplog.text


def test_documents_that_were_not_parsed_stay_so(released, rows):
    path = released()
    build(path, [{"id": "dam", "text": "A crack caused the leak."}], parse=False, workers=1)
    build(path, [{"id": "quay", "text": "A storm caused the delay."}], workers=1)
    upgrade(path, workers=1)
    linked = rows(path, "SELECT document, sentence FROM causal_links WHERE document_id > 5")
    assert linked == [("quay", "A storm caused the delay.")]
    assert check(path, workers=1).ok


@pytest.mark.parametrize("kind", ["packed", "no-text"])
def test_a_packed_file_is_only_migrated(released, kind, caplog):
    summary = upgrade(path := released(kind))
    assert (summary.documents, summary.causal_links) == (0, summary.causal_links_before)
    assert "is packed" in summary.notes[0]
    with KnowledgeBase.open(path) as kb:
        assert kb.info().format == schema.FORMAT_VERSION
    assert "upgrade" not in caplog.text


def test_an_interrupted_upgrade_resumes(released, monkeypatch):
    monkeypatch.setattr(extraction, "BATCH_CHARS", 100)
    path = released()
    before = path.read_bytes()

    def interrupt(progress):
        if progress.stage == "Saving":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        upgrade(path, workers=1, progress=interrupt)
    assert path.read_bytes() == before
    monkeypatch.setattr(links, "extract", None)  # nothing is extracted twice
    assert "taken from an interrupted upgrade" in upgrade(path, workers=1).notes[0]
    assert list(path.parent.iterdir()) == [path]


def test_a_kill_loses_nothing(released, contents, tmp_path):
    def run(path, moment):
        command = [sys.executable, "-c", KILLED_UPGRADE, path, str(moment)]
        return subprocess.run(command, stdout=subprocess.PIPE)

    old = released("no-parse")
    done = shutil.copy(old, tmp_path / "done.db")
    moments = int(run(done, -1).stdout)
    for moment in (1, moments - 4, moments - 1):  # reading, overwriting, and just after
        path = shutil.copy(old, tmp_path / f"{moment}.db")
        assert run(path, moment).returncode == -signal.SIGKILL
        with KnowledgeBase.open(path) as kb:
            assert kb.find("flood").count == 5
        upgrade(path, workers=1)
        assert contents(path, *READ_PARTS) == contents(done, *READ_PARTS)
    assert {path.suffix for path in tmp_path.iterdir()} == {".db"}
