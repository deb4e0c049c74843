"""`pack --no-text` keeps only what three documents share."""

import random
from collections import Counter

import pytest

from whybase import KnowledgeBase, WhybaseError, schema
from whybase.ingest import Budget, build, check, pack
from whybase.ingest.counting import corpus, marker_pairs
from whybase.ingest.storage.workspace import writing

PERSONNEL = [
    "Jane Doe's dismissal was caused by her addiction. " * 5,
    "John Roe's infection led to his resignation. He lives at 14 Elm Street.",
    *["Frost caused the leak."] * 3,
    "The leaks were mended.",
]
PAIRS = {
    "words": "SELECT word FROM word_counts",
    "windows": "SELECT word1, word2 FROM cooccurrences",
    "causal": "SELECT cause, effect FROM causal_pairs",
    "temporal": "SELECT earlier, later FROM temporal_pairs",
    "causal words": """SELECT c.word, e.word FROM causal_word_pairs
                       JOIN words c ON c.id = cause JOIN words e ON e.id = effect""",
    "markers": "SELECT marker, word1, word2 FROM marker_pairs",
}


@pytest.fixture(scope="module")
def personnel(build_kb):
    return build_kb(PERSONNEL).path


def test_what_one_document_says_goes_however_often_it_says_it(personnel, tmp_path, select):
    out = tmp_path / "out.db"
    assert "--min-documents 1" in pack(personnel, out, text=False).notes[0]
    assert select(out, "SELECT form, count FROM forms") == [
        *[("caused", 8), ("frost", 3), ("leak", 4), ("the", 4)]
    ]
    assert select(out, "SELECT phrase FROM concepts ORDER BY 1") == [("frost",), ("leak",)]
    with KnowledgeBase.open(out) as kb:
        assert [(one.phrase, one.documents) for one in kb.causes("leak").answers] == [("frost", 3)]
    assert check(out).ok


def test_the_number_can_be_lowered_for_public_text(personnel, tmp_path, select):
    pack(personnel, tmp_path / "out.db", text=False, min_documents=1)
    assert ("dismissal", "addiction") in select(tmp_path / "out.db", PAIRS["windows"])
    with pytest.raises(WhybaseError, match="Add --no-text"):
        pack(personnel, tmp_path / "text.db", min_documents=3)


def test_a_packed_file_cannot_tell_what_documents_share(personnel, tmp_path):
    pack(personnel, tmp_path / "text.db")
    with pytest.raises(WhybaseError, match="lacks the text to tell"):
        pack(tmp_path / "text.db", tmp_path / "out.db", text=False)
    pack(personnel, tmp_path / "shared.db", text=False)
    pack(tmp_path / "shared.db", tmp_path / "out.db", text=False)
    assert {path.name for path in tmp_path.iterdir()} == {"text.db", "shared.db", "out.db"}


def test_it_keeps_exactly_what_three_files_of_one_document_have(tmp_path, select, monkeypatch):
    rng = random.Random(0)
    things, events = ["frost", "rust", "heat", "wind"], ["broke", "fell", "burned"]

    def sentence():
        a, b, (x, y) = rng.choice(things), rng.choice(things), rng.sample(events, 2)
        forms = [f"The {a} caused the {b}.", f"It {x} because it {y}.", f"He {x} and then {y}."]
        return rng.choice(forms)

    # Each is said twice, since a pair seen once around a marker is not stored.
    texts = [" ".join([sentence() for _ in range(4)] * 2) for _ in range(7)]
    sharing = {name: Counter() for name in PAIRS}
    for number, text in enumerate(texts):
        build(tmp_path / f"{number}.db", [text], workers=1)
        for name, query in PAIRS.items():
            sharing[name].update(set(select(tmp_path / f"{number}.db", query)))
    build(tmp_path / "all.db", texts, workers=1)
    monkeypatch.setattr(corpus, "BATCH_SENTENCES", 3)  # so that documents span batches
    monkeypatch.setattr(marker_pairs, "PAIRS_PER_TASK", 3)
    for fewest in (2, 3):
        out = tmp_path / f"out{fewest}.db"
        pack(tmp_path / "all.db", out, text=False, min_documents=fewest)
        for name, query in PAIRS.items():
            shared = {row for row, count in sharing[name].items() if count >= fewest}
            assert set(select(out, query)) == shared, name
            assert shared or fewest == 3, name


def test_no_rare_word_stays_in_a_name_a_term_or_an_abbreviation(build_kb, tmp_path, select):
    links = {
        "Frost caused the leak.": "Frost > the leak",
        "Frost caused the zorblat leak.": "Frost > the zorblat leak",
        "Quillon frost caused seepage.": "Quillon frost > seepage",
        "A vexing wombat (VW) caused the leak.": "A vexing wombat > the leak",
    }
    texts = [*links, *["Frost caused the leak."] * 2]
    full = build_kb([{"id": n, "text": text} for n, text in enumerate(texts)], links=links).path
    with writing(full) as store:
        store.rows("INSERT OR REPLACE INTO abbreviations VALUES ('vw', 'vexing wombat')")
    pack(full, tmp_path / "out.db", text=False)

    def rare_words_in(path):
        queries = {table: f"SELECT * FROM {table}" for table in schema.tables("answers")}
        queries["near_terms"] = "SELECT near FROM near_terms"  # `term` is from the thesaurus
        rows = str([select(path, query) for query in queries.values()])
        return [word for word in ("zorblat", "quillon", "seep", "wombat", "'vw'") if word in rows]

    assert len(rare_words_in(full)) == 5
    assert rare_words_in(tmp_path / "out.db") == []
    assert select(tmp_path / "out.db", "SELECT name FROM concept_groups") == [("frost",), ("leak",)]
    assert b"zorblat" not in (tmp_path / "out.db").read_bytes()


@pytest.mark.parametrize(("copies", "kept"), [(4, "frost"), (80, "rust")])
def test_a_tight_budget_keeps_a_common_fact_but_not_boilerplate(build_kb, tmp_path, copies, kept):
    links = {"Frost caused the leak.": "Frost > leak"}
    links |= {f"{start} rust caused the stall.": "rust > stall" for start in ("So", "Then")}
    texts = [*links, *["Frost caused the leak."] * (copies - 1)]
    kb = build_kb([{"id": n, "text": text} for n, text in enumerate(texts)], links=links)
    pack(kb.path, tmp_path / "small.db", text=False, min_documents=1, budget=Budget(answers=4))
    with KnowledgeBase.open(tmp_path / "small.db") as small:
        assert [answer.phrase for answer in small.causes().answers] == [kept]
