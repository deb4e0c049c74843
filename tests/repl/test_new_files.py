import sqlite3
from contextlib import closing

import pytest

from whybase.errors import WhybaseError
from whybase.repl.output.new_files import new_file


def test_a_file_is_replaced_only_when_asked_and_stays_as_private(tmp_path):
    path = tmp_path / "page.html"
    path.write_text("old")
    path.chmod(0o600)
    with pytest.raises(WhybaseError, match="--force"), new_file(path, []):
        pytest.fail("the work began")
    with new_file(path, [], force=True) as file:
        file.write("new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)
    assert list(tmp_path.iterdir()) == [path]


def test_an_interruption_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "page.html"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), new_file(path, [], force=True) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    path = tmp_path / "page.html"
    with pytest.raises(WhybaseError, match="already exists"), new_file(path, []):
        path.write_text("theirs")
    assert path.read_text() == "theirs"


def test_a_database_is_never_replaced(tmp_path):
    path = tmp_path / "reports.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE t (a)")
    with pytest.raises(WhybaseError, match="is a database"), new_file(path, [], force=True):
        pass


@pytest.mark.parametrize(("name", "message"), [("", "is a folder"), ("no/x.csv", "its folder")])
def test_a_bad_place_is_explained(tmp_path, name, message):
    with pytest.raises(WhybaseError, match=message), new_file(tmp_path / name, []):
        pass
