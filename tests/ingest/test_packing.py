import pytest

from whybase import KnowledgeBase, WhybaseError
from whybase.ingest import Budget, build, check, merge, pack, remove
from whybase.ingest.storage.workspace import writing


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    path = tmp_path_factory.mktemp("pack") / "full.db"
    text = "The prolonged severe drought of that year led to famine. Zorblat met the mayor."
    documents = [
        {"id": "case-417", "text": text, "by": "Wibblesworth"},
        {"text": "Rain, rain, mud."},
    ]
    build(path, documents, workers=1)
    with writing(path) as store:
        store.connection.execute("CREATE TABLE quotes AS SELECT text FROM sentences")
    return path


def test_by_default_the_evidence_stays(full, tmp_path, select):
    pack(full, tmp_path / "out.db")
    assert select(tmp_path / "out.db", "SELECT text FROM sentences") == [
        ("The prolonged severe drought of that year led to famine.",)
    ]
    with KnowledgeBase.open(tmp_path / "out.db") as kb:
        assert kb.causes("famine").answers[0].evidence[0].document == "case-417"
    assert select(tmp_path / "out.db", "SELECT count(*) FROM postings") == [(0,)]
    assert select(tmp_path / "out.db", "SELECT count(*) FROM quotes") == [(3,)]
    assert check(tmp_path / "out.db").ok


def test_no_text_leaves_no_sentence_span_or_field_in_the_bytes(full, tmp_path):
    summary = pack(full, tmp_path / "out.db", text=False, min_documents=1)
    data = (tmp_path / "out.db").read_bytes().lower()
    secrets = [b"led to famine", b"of that year", b"zorblat", b"case-417", b"wibblesworth"]
    assert all(secret in full.read_bytes().lower() for secret in secrets)
    assert not [secret for secret in secrets if secret in data]
    assert summary.notes == ["Left out your own quotes, which may hold text."]
    with KnowledgeBase.open(tmp_path / "out.db") as kb:
        assert "drought" in kb.causes("famine").answers[0].phrase


def test_the_most_telling_pairs_stay_with_their_scores(full, tmp_path, select):
    pack(full, tmp_path / "out.db", budget=Budget(window_pairs=1))
    kept = select(tmp_path / "out.db", "SELECT * FROM cooccurrences")
    assert [row[:3] for row in kept] == [("rain", "mud", 2)]
    assert kept == select(full, "SELECT * FROM cooccurrences WHERE count > 1")


def test_words_can_be_left_out(full, tmp_path, select):
    pack(full, tmp_path / "out.db", text=False, min_documents=1, leave_out=["famine"])
    for query in [
        "SELECT * FROM word_counts WHERE word = 'famine'",
        "SELECT * FROM cooccurrences WHERE word2 = 'famine'",
        "SELECT * FROM causal_pairs WHERE effect = 'famine'",
    ]:
        assert select(full, query)
        assert not select(tmp_path / "out.db", query)


def test_a_packed_file_refuses_what_needs_a_recount(full, tmp_path):
    packed = tmp_path / "packed.db"
    pack(full, packed)
    before = packed.read_bytes()
    for change in [
        lambda: build(packed, ["Snow fell."], parse=False),
        lambda: remove(packed, ["case-417"]),
        lambda: merge(tmp_path / "merged.db", [full, packed]),
    ]:
        with pytest.raises(WhybaseError, match="is packed"):
            change()
    assert packed.read_bytes() == before
    assert list(tmp_path.iterdir()) == [packed]
