"""Other programs read a file while it changes, copy it, and open it on other machines."""

import shutil
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from filelock import FileLock

from whybase import KnowledgeBase, WhybaseError, schema
from whybase.database.connection import address
from whybase.ingest import build, pack, write_sql
from whybase.ingest.storage import saving, workspace

COUNT = "SELECT count(*) FROM documents"


@pytest.fixture(scope="module")
def original(build_kb):
    return build_kb(["Rain fell because the wind dropped."] * 2, parse=False).path


@pytest.fixture
def file(original, tmp_path):
    return shutil.copy(original, tmp_path / "live.db")


def add(path, text="Snow fell.", **options):
    return build(path, [{"id": text, "text": text}], parse=False, workers=1, **options)


def read_only(path, query=COUNT):
    """As the sqlite3 shell does: it waits for no lock, and cannot play back a journal."""
    with closing(sqlite3.connect(address(path, "ro"), uri=True, timeout=0)) as connection:
        return connection.execute(query).fetchone()[0]


def test_a_file_that_is_copied_over_gives_its_new_state(file, tmp_path):
    live, new = file, shutil.copy(file, tmp_path / "new.db")
    # As many changes to each, so that SQLite's own counter cannot tell them apart.
    add(live, "Snow fell.")
    add(new, "Hail fell.")
    with KnowledgeBase.open(live) as kb:
        assert kb.find("hail").count == 0
        shutil.copyfile(new, live)
        assert kb.find("hail").count == 1


def test_a_file_that_is_deleted_and_rebuilt_gives_its_new_state(file, monkeypatch):
    monkeypatch.chdir(file.parent)
    with KnowledgeBase.open(file.name) as kb:
        monkeypatch.chdir("..")
        assert kb.find("rain").count == 2
        file.unlink()
        with pytest.raises(WhybaseError, match="does not exist"):
            kb.find("rain")
        add(file)
        assert (kb.find("rain").count, kb.find("snow").count) == (0, 1)


def test_other_readers_answer_while_a_build_waits_for_a_paused_one(file):
    saving_began = threading.Event()

    def watch(progress):
        if progress.stage == "Saving":
            saving_began.set()

    writer = threading.Thread(target=add, args=[file], kwargs={"progress": watch})
    with KnowledgeBase.open(file) as paused:
        _, rows = paused.stream_sql("SELECT * FROM dictionary")
        writer.start()
        try:
            assert saving_began.wait(60)
            time.sleep(0.5)
            with KnowledgeBase.open(file) as other:
                assert other.info().documents == 2
        finally:
            list(rows)
            writer.join()
    assert read_only(file) == 3


def test_a_file_in_wal_mode_is_saved_under_an_open_reader(file, select, monkeypatch):
    monkeypatch.setattr("whybase.database.connection.WAIT_SECONDS", 1)
    select(file, "PRAGMA journal_mode = WAL")
    with KnowledgeBase.open(file) as kb:
        assert kb.find("snow").count == 0
        add(file)
        assert kb.find("snow").count == 1


def test_the_file_is_untouched_and_readable_until_it_is_saved(file, original):
    seen = []

    def watch(progress):
        seen.append((progress.stage, read_only(file), file.stat().st_mtime_ns))

    before = file.stat().st_mtime_ns
    with closing(sqlite3.connect(file)) as other:
        assert other.execute(COUNT).fetchall() == [(2,)]
        add(file, progress=watch)
        assert other.execute(COUNT).fetchall() == [(3,)]
    assert seen[-1][0] == "Saving"
    assert {state[1:] for state in seen} == {(2, before)}


def test_what_another_program_writes_meanwhile_is_not_overwritten(file, monkeypatch, select):
    def begin_late(connection):
        if connection.execute("PRAGMA database_list").fetchone()["file"] == str(file):
            select(file, "CREATE TABLE theirs (note)")
        begin(connection)

    begin = saving.begin
    monkeypatch.setattr(saving, "begin", begin_late)
    with pytest.raises(WhybaseError, match="Another program has just changed"):
        add(file)
    assert read_only(file, "SELECT count(*) FROM theirs") == 0


def test_a_half_written_copy_is_refused_and_a_whole_one_is_not(file, tmp_path, monkeypatch):
    states = []

    def seal_and_note(connection, tables, **options):
        seal(connection, tables, **options)
        connection.execute("COMMIT")
        states.append(Path(connection.execute("PRAGMA database_list").fetchone()[2]).read_bytes())
        connection.execute("BEGIN")

    seal = saving.seal
    monkeypatch.setattr(saving, "seal", seal_and_note)
    add(file)
    new, old = states
    copy, page = tmp_path / "copy.db", 4096
    changed = [
        at for at in range(page, len(new), page) if old[at : at + page] != new[at : at + page]
    ]
    for end in changed[1::4]:  # SQLite writes the first page last, and the others in order
        copy.write_bytes(old[:page] + new[page:end] + old[end:])
        with pytest.raises(WhybaseError, match=r"half-written|damaged"):
            KnowledgeBase.open(copy)
    assert len(changed) > 10
    copy.write_bytes(old[: 2 * page] + new[2 * page :])  # the writer overtook the copying
    with pytest.raises(WhybaseError, match="half-written"):
        KnowledgeBase.open(copy)
    for whole, documents in [(old, 2), (new, 3)]:
        copy.write_bytes(whole)
        pack(copy, packed := tmp_path / f"{documents}.db")
        write_sql(copy, "CREATE TABLE notes (note)")
        for path in (copy, packed):
            with KnowledgeBase.open(path) as kb:
                assert (kb.info().documents, kb.setting("being_saved")) == (documents, None)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\share\my reports.db", "file:////server/share/my%20reports.db?mode=rw"),
        (r"Z:\reports.db", "file:///Z:/reports.db?mode=rw"),
    ],
)
def test_a_windows_path_has_no_host_in_its_uri(path, uri):
    assert address(PureWindowsPath(path), "rw") == uri


def test_sqlite_takes_the_uri_of_a_share(file):
    share = PureWindowsPath(f"/{file}")  # //FOLDER/..., which here is the same file
    assert share.as_uri().startswith(f"file://{file.parts[1]}/")
    assert read_only(share) == 2


def test_the_workspace_goes_where_a_held_lock_cannot_be_deleted(file, monkeypatch):
    unlink = Path.unlink

    def as_windows_does(path, **options):
        if path.name == "lock":
            raise PermissionError
        unlink(path, **options)

    class WindowsLock(FileLock):
        def _release(self):
            super()._release()
            unlink(Path(self.lock_file), missing_ok=True)

    monkeypatch.setattr(Path, "unlink", as_windows_does)
    monkeypatch.setattr(workspace, "FileLock", WindowsLock)
    add(file)
    assert list(file.parent.iterdir()) == [file]


def test_the_views_need_no_function_that_sqlite_may_lack(file):
    everywhere = {"substr", "min", "max", "group_concat", "ifnull", "coalesce", "count", "iif"}
    called = set()

    def note(action, _, name, *rest):
        if action == sqlite3.SQLITE_FUNCTION:
            called.add(name)
        return sqlite3.SQLITE_OK

    with closing(sqlite3.connect(file)) as connection:
        connection.set_authorizer(note)
        for view in schema.views():
            connection.execute(f"SELECT * FROM {view}").fetchall()
    assert "substr" in called
    assert called - everywhere == set()


def test_an_sqlite_that_is_too_old_is_named_as_the_cause(file, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.31.1")
    with pytest.raises(WhybaseError, match=r"needs SQLite 3\.34 or later.*has 3\.31\.1"):
        KnowledgeBase.open(file)


def test_sql_that_only_a_later_sqlite_reads_is_not_blamed_on_damage(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("""
            CREATE VIEW mine AS SELECT 1; PRAGMA writable_schema = ON;
            UPDATE sqlite_master SET sql = sql || ' =>> 2' WHERE name = 'mine'""")
    with pytest.raises(WhybaseError, match=r"cannot read.*mine.*later SQLite"):
        KnowledgeBase.open(file)
