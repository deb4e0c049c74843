"""What cleaning takes out is kept for `show`, and for nothing else."""

import pytest

from whybase import KnowledgeBase, ingest

REPLY = "Thanks, we will order one.\n\nOn 4 March, Pat <pat@example.com> wrote:\n> Zinc was worn."
MAILS = [
    {"id": "a", "text": "The belt\nwas worn."},
    {"id": "b", "text": REPLY},
    {"id": "c", "text": "Caused by zinc: No"},
]


@pytest.fixture
def path(tmp_path):
    ingest.build(tmp_path / "a.db", MAILS, parse=False, workers=1)
    return tmp_path / "a.db"


def shown(path):
    with KnowledgeBase.open(path) as kb:
        documents = [document for name in "abc" for document in kb.show(name)]
        assert not kb.store.rows("SELECT * FROM word_counts WHERE word = 'zinc'")
    return [([sentence.text for sentence in d.sentences], d.original) for d in documents]


def test_the_original_is_kept_only_where_something_was_taken_out(path):
    expected = [
        (["The belt was worn."], None),
        (["Thanks, we will order one."], REPLY),
        ([], "Caused by zinc: No"),
    ]
    assert shown(path) == expected
    ingest.upgrade(path, workers=1)
    assert shown(path) == expected
    assert ingest.check(path, workers=1).ok


def test_the_original_leaves_with_its_document_and_is_not_packed(path):
    assert b"pat@example" in path.read_bytes()
    ingest.pack(path, path.with_name("packed.db"))
    assert b"pat@example" not in path.with_name("packed.db").read_bytes()
    ingest.remove(path, ["b"], workers=1)
    assert b"pat@example" not in path.read_bytes()


def test_a_file_can_hold_only_documents_of_which_nothing_is_left(tmp_path):
    summary = ingest.build(tmp_path / "a.db", MAILS[2:], parse=False, workers=1)
    assert (summary.documents, summary.words) == (1, 0)
