"""Nothing that shapes a file changes without its version."""

from pathlib import Path
from runpy import run_path
from types import SimpleNamespace

import pytest

fingerprints = SimpleNamespace(**run_path(str(Path(__file__).with_name("fingerprints.py"))))


@pytest.mark.parametrize("name", fingerprints.FROZEN)
def test_a_version_stands_for_the_same_lists_and_tables(name):
    if fingerprints.record_of(name).read_text() != fingerprints.fingerprint(name):
        pytest.fail(fingerprints.what_to_do(name), pytrace=False)


def test_every_watched_file_exists():
    patterns = [pattern for watched, _ in fingerprints.SOURCES.values() for pattern in watched]
    assert [pattern for pattern in patterns if not any(fingerprints.ROOT.glob(pattern))] == []


def test_a_list_is_known_by_its_words_alone():
    def lists(source):
        return list(fingerprints.word_lists(source))

    assert lists('A = words("of to")') == lists('"""Joints."""\nB = {"to", "of"}') == [b"of to"]
    assert lists('A = {"loss": "lose"}') != lists('A = {"loss": "lose", "flood": "deluge"}')
