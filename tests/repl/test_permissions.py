"""Nothing made from a file is more open than that file is."""

import os
import shutil
import stat

import pytest

from whybase.ingest import build, remove

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")

MAKERS = {
    "out.db": ["pack {} out.db", "pack {} out.db --no-text", "merge out.db {} {open}"],
    "out.html": ["-k {} report leak -o out.html"],
    "out.csv": ["-k {} export -o out.csv"],
}


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture(autouse=True)
def usual_umask(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("modes") / "open.db"
    build(path, [{"id": "a", "text": "Frost caused the leak."}], workers=1)
    path.chmod(0o644)
    return path


@pytest.fixture
def file(original, tmp_path):
    return shutil.copy(original, tmp_path / "kb.db")


@pytest.mark.parametrize(
    ("made", "line"), [(made, line) for made, lines in MAKERS.items() for line in lines]
)
def test_what_is_made_from_a_private_file_is_private(whybase, original, file, made, line):
    file.chmod(0o600)
    assert whybase(*(word.format(file, open=original) for word in line.split())).status == 0
    assert mode(file.with_name(made)) == 0o600


@pytest.mark.parametrize(
    ("given", "made"), [(0o600, 0o600), (0o400, 0o600), (0o640, 0o640), (0o666, 0o644)]
)
def test_a_new_knowledge_base_is_no_more_open_than_its_sources(tmp_path, given, made):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text("Rain fell.")
    (tmp_path / "b.txt").chmod(given)
    build("kb.db", tmp_path, parse=False, workers=1)
    assert mode(tmp_path / "kb.db") == made


def test_an_open_page_that_is_written_over_is_closed(whybase, file):
    page = file.with_name("page.html")
    page.write_text("old")
    file.chmod(0o640)
    whybase("-k", file, "report", "leak", "-o", page, "--force")
    assert mode(page) == 0o640


@pytest.mark.parametrize("may_change_group", [True, False])
def test_another_group_gains_nothing(whybase, file, monkeypatch, may_change_group):
    groups = {12345} if os.geteuid() == 0 else set(os.getgroups()) - {file.stat().st_gid}
    if not groups:
        pytest.skip("needs a second group")
    os.chown(file, -1, min(groups))
    file.chmod(0o640)
    if not may_change_group:
        monkeypatch.setattr(os, "chown", lambda *_: None)
    whybase("-k", file, "export", "-o", "out.csv")
    made = file.with_name("out.csv")
    expected = (0o640, True) if may_change_group else (0o600, False)
    assert (mode(made), made.stat().st_gid in groups) == expected


def test_an_interrupted_build_is_private_and_remove_clears_it(file):
    def interrupt(progress):
        if progress.stage == "Saving":
            seen.update(map(mode, folder.iterdir()))
            raise KeyboardInterrupt

    folder, seen = file.with_name("kb.db.building"), set()
    edited = [{"id": "a", "text": "Zorblat caused the leak."}]
    with pytest.raises(KeyboardInterrupt):
        build(file, edited, workers=1, progress=interrupt)
    assert (mode(folder), seen) == (0o700, {0o600})
    assert any(b"zorblat" in path.read_bytes() for path in folder.iterdir())
    remove(file, "a", workers=1)
    assert not folder.exists()
