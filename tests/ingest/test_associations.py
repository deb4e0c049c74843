import random

import numpy as np
import pytest

from whybase import schema
from whybase.database.vectors import decode_vector
from whybase.ingest.counting import causal_words
from whybase.ingest.vectors import event_clusters, word_vectors

TOPICS = {
    "food": "bread cheese soup onion butter apple bake chew swallow eat happy delicious",
    "war": "sword rifle soldier cannon fort army invade shoot kill attack cruel terrible",
    "sea": "boat sailor harbor wave anchor whale swim drown float sink wet deep",
}


@pytest.fixture(scope="module")
def texts():
    draw = random.Random(0)
    bags = [" ".join(draw.sample(words.split(), 7)) for words in [*TOPICS.values()] * 60]
    claims = ["The cannon caused a wave.", "Onion soup caused thirst.", "A whale caused a wave."]
    return [*bags, *claims, "He swam after he ate.", "They drowned after they chewed."]


@pytest.fixture(autouse=True)
def few_words_suffice(monkeypatch):
    monkeypatch.setattr(word_vectors, "MIN_WORDS", 20)
    monkeypatch.setattr(word_vectors, "DIMENSIONS", 2)
    monkeypatch.setattr(event_clusters, "_EVENTS_PER_CLUSTER", 2)


def test_vectors_clusters_and_connotations_follow_the_topics(build_kb, texts):
    kb = build_kb(texts)
    rows = kb.store.rows("SELECT word, vector FROM word_vectors JOIN words ON id = word_id")
    matrix = np.array([decode_vector(row["vector"]) for row in rows])
    topics = np.array([[row["word"] in words.split() for words in TOPICS.values()] for row in rows])
    assert np.array_equal(matrix @ matrix.T > 0.5, topics @ topics.T)

    query = "SELECT hundredths FROM connotations JOIN words ON id = word_id WHERE word = ?"
    assert kb.store.value(query, ["rifle"]) < 0 < kb.store.value(query, ["cheese"])
    cluster = dict(map(tuple, kb.store.rows("SELECT * FROM event_clusters")))
    assert cluster["eat"] == cluster["chew"] != cluster["kill"]


def test_tables_do_not_depend_on_document_order_or_batch_size(build_kb, texts, monkeypatch):
    first = build_kb(texts)
    monkeypatch.setattr(causal_words, "_LINKS_PER_BATCH", 2)
    second = build_kb(texts[::-1])
    for table in set(schema.tables("associations")) - {"imported_stems"}:
        assert first.sql(f"SELECT * FROM {table}") == second.sql(f"SELECT * FROM {table}") != []
