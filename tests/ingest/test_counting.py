import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.collocations import BigramCollocationFinder

from whybase.database.postings import decode, positions
from whybase.english.tokens import tokenize
from whybase.ingest import build, check
from whybase.ingest.counting import corpus, runs, windows
from whybase.ingest.counting.positions import varints
from whybase.ingest.counting.tokenizing import SENTENCE_END, tokenize_batch
from whybase.ingest.workers import extraction
from whybase.ingest.workers.pool import Pool

NOUNS = ["rain", "mud", "sun", "heat", "river", "bridge"]


def pairs(kb):
    rows = kb.store.rows("SELECT word1, word2, count FROM cooccurrences")
    return {(first, second): count for first, second, count in rows}


def random_text(rng, sentences):
    words = [*NOUNS, "the", "of", "because", "but"]
    return " ".join(
        " ".join(rng.choices(words, k=rng.randint(1, 12))).capitalize() + "."
        for _ in range(sentences)
    )


def test_repeats_inside_a_window_all_count(build_kb):
    kb = build_kb(["rain rain mud rain"], parse=False)
    assert pairs(kb) == {("rain", "rain"): 3, ("rain", "mud"): 2, ("mud", "rain"): 1}


def test_marginals_come_from_the_pair_table(build_kb):
    kb = build_kb(["rain rain mud", "sun mud"], parse=False)
    # Of four pairs, rain opens three and sun one; rain closes one and mud three.
    rows = kb.sql("SELECT word1, word2, pmi FROM cooccurrences")
    assert {(row["word1"], row["word2"]): row["pmi"] for row in rows} == pytest.approx(
        {
            ("rain", "rain"): math.log(1 * 4 / (3 * 1)),
            ("rain", "mud"): math.log(2 * 4 / (3 * 3)),
            ("sun", "mud"): math.log(1 * 4 / (1 * 3)),
        }
    )


def test_no_pair_crosses_the_end_of_a_document(build_kb):
    kb = build_kb(["rain mud", "sun heat"], parse=False)
    assert pairs(kb) == {("rain", "mud"): 1, ("sun", "heat"): 1}
    assert kb.store.value("SELECT pmi FROM cooccurrences") == pytest.approx(math.log(2))


def test_window_counts_match_nltk_across_batches(build_kb, monkeypatch):
    monkeypatch.setattr(corpus, "BATCH_SENTENCES", 2)
    rng = random.Random(1)
    texts = [random_text(rng, 30) for _ in range(3)]
    expected = Counter()
    for text in texts:
        expected += BigramCollocationFinder.from_words(
            tokenize(text), windows.WINDOW_TOKENS
        ).ngram_fd
    content = {pair: count for pair, count in expected.items() if set(pair) <= set(NOUNS)}
    assert pairs(build_kb(texts, parse=False)) == content


def test_pruning_drops_rare_pairs_and_leaves_the_scores_of_the_rest(build_kb, monkeypatch):
    texts = ["rain mud", "rain mud", "sun heat"]
    monkeypatch.setattr(windows, "_PRUNING", [(math.inf, 2)])
    rows = build_kb(texts, parse=False).store.rows("SELECT * FROM cooccurrences")
    assert list(map(tuple, rows)) == [("rain", "mud", 2, pytest.approx(math.log(2 * 3 / 4)))]


def test_check_accepts_the_pruning_of_another_version(build_kb, monkeypatch):
    kb = build_kb(["rain mud", "rain mud", "sun heat"], parse=False)
    monkeypatch.setattr(windows, "_PRUNING", [(math.inf, 2)])
    assert check(kb.path, workers=1).problems == []


def test_forms_are_counted_under_their_lemma(build_kb):
    store = build_kb(["Floods flooded the ground. FLOODING!"], parse=False).store
    assert dict(store.rows("SELECT word, count FROM word_counts")) == {
        "flood": 3,
        "the": 1,
        "ground": 1,
    }


def test_positions_run_through_sentences_and_jump_between_documents(build_kb, monkeypatch):
    monkeypatch.setattr(corpus, "BATCH_SENTENCES", 1)
    store = build_kb(["Rain fell.\n\n§\n\nMore rain.", "No rain."], parse=False).store
    assert positions(store, "rain").tolist() == [0, 3, 205]
    assert dict(store.rows("SELECT * FROM sentence_positions")) == {0: 1, 2: 3, 204: 4}
    assert dict(store.rows("SELECT * FROM document_positions")) == {0: 1, 204: 2}


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE sentences SET text = replace(text, ' ', char(10))",
        "ALTER TABLE words ADD COLUMN score",
        "ALTER TABLE words ADD COLUMN vector",
        "ALTER TABLE sentences ADD COLUMN kind",
    ],
)
def test_a_recount_bears_what_users_change_with_sqlite(tmp_path, select, change):
    build(path := tmp_path / "kb.db", ["The belt slipped and broke."], parse=False, workers=1)
    select(path, change)
    assert build(path, ["Rain fell."], parse=False, workers=1).words == 7


def test_tables_do_not_depend_on_batches_workers_or_order(tmp_path, monkeypatch, public_tables):
    story = "The river rose. As a result, the bridge fell. Rain caused mud, so he slipped and fell."
    rng = random.Random(2)
    documents = [{"id": n, "text": f"{story} {random_text(rng, 4)}"} for n in range(3)]
    build(tmp_path / "whole.db", documents, workers=1)
    monkeypatch.setattr(extraction, "BATCH_CHARS", 10)
    monkeypatch.setattr(corpus, "BATCH_SENTENCES", 1)
    monkeypatch.setattr(runs, "BLOCK_ENTRIES", 8)
    monkeypatch.setattr(runs, "_SAMPLE_STEP", 2)
    build(tmp_path / "split.db", documents[::-1], workers=2)
    whole = public_tables(tmp_path / "whole.db")
    assert all(whole.values())
    assert public_tables(tmp_path / "split.db") == whole


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text("aBé1 ,.’'-—ﬁ_"), min_size=1, max_size=4))
def test_batch_tokenising_agrees_with_the_tokeniser_for_questions(sentences):
    batch = tokenize_batch(SENTENCE_END.join(sentences) + SENTENCE_END)
    expected = [tokenize(sentence) for sentence in sentences]
    assert [batch.forms[token] for token in batch.tokens] == [
        w for words in expected for w in words
    ]
    assert batch.lengths.tolist() == list(map(len, expected))


def test_pauses_are_marked_on_the_word_after_them():
    batch = tokenize_batch("If so, 1,000 left--fast" + SENTENCE_END)
    assert batch.paused.tolist() == [False, False, True, False, True]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    batches=st.lists(st.lists(st.integers(0, 30), max_size=60), max_size=5),
    key_space=st.sampled_from([31, 2**61]),  # the larger leaves two bits for a count
    unit=st.integers(1, 8),
)
def test_merged_runs_equal_a_counter(tmp_path_factory, batches, key_space, unit):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "BLOCK_ENTRIES", 4)
        patch.setattr(runs, "_SAMPLE_STEP", 2)
        made = (runs.make_run(np.array(batch, np.int64), key_space) for batch in batches)
        blocks = list(
            runs.merge_runs(
                made,
                key_space,
                tmp_path_factory.getbasetemp(),
                Pool(),
                lambda *block: block,
                unit=unit,
            )
        )
    merged = [pair for keys, counts in blocks for pair in zip(keys, counts, strict=True)]
    assert merged == sorted(Counter(key for batch in batches for key in batch).items())
    units = [group for keys, _ in blocks for group in set(keys // unit)]
    assert len(units) == len(set(units))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.integers(0, 2**40), min_size=1))
def test_varints_decode_to_running_totals(gaps):
    assert decode(varints(np.array(gaps))[0]).tolist() == np.cumsum(gaps).tolist()


def test_varints_are_leb128():
    assert varints(np.array([1, 300]))[0] == b"\x01\xac\x02"
