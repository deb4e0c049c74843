import os
import time

import pytest

from whybase.database.user_folder import cached_path

MONTH_AGO = time.time() - 30 * 24 * 3600


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WHYBASE_HOME", str(tmp_path))
    return tmp_path


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != "cache.lock")


def test_only_other_versions_that_are_disused_are_deleted(home):
    disused = ["starter-0000000a.db", "starter-0000000b.db", "starter-my-notes.db", "own.db"]
    for name in [*disused, "starter-0000000c.db"]:
        (home / name).touch()
    for name in disused:
        os.utime(home / name, (MONTH_AGO, MONTH_AGO))
    used = cached_path("starter-0000000a.db", None)
    assert names(home) == ["own.db", used.name, "starter-0000000c.db", "starter-my-notes.db"]
    assert used.stat().st_mtime == pytest.approx(MONTH_AGO, abs=2)
    cached_path("starter-0000000c.db", None)
    assert used.exists()


def test_a_disused_folder_and_what_a_kill_left_are_deleted(home):
    for name in ("reader-0a", "whybase-unfinished-x"):
        (home / name).mkdir()
        (home / name / "graph").touch()
        os.utime(home / name, (MONTH_AGO, MONTH_AGO))
    cached_path("reader-0b", lambda path: path.mkdir())
    assert names(home) == ["reader-0b"]
