"""Derives and packs the tables that `choose` reads."""

import json
from functools import cache

from whybase.choice.clauses import Clause
from whybase.database.store import Store
from whybase.ingest.counting.causal_words import count_causal_words
from whybase.ingest.storage.workspace import copy_tables, insert_rows, save_settings
from whybase.ingest.vectors.event_clusters import cluster_events
from whybase.ingest.vectors.word_vectors import spread_polarity

# Compressed, a vector takes as much room as this many rows of small integers.
_ROWS_PER_VECTOR = 45
# Vectors do more for general questions than causal pairs do.
_VECTOR_SHARE = 0.875
_OF_WORDS = "WHERE word_id IN (SELECT {})"


def derive_associations(store: Store) -> None:
    """Runs after the words, their vectors and `temporal_pairs` are stored."""
    spread_polarity(store)
    count_causal_words(store)
    cluster_events(store)
    _index_imported_pairs(store)


def pack_associations(store: Store, max_rows: int) -> None:
    """Copy the commonest words' vectors and the strongest causal pairs from `full`.

    Event clusters stay behind: their only model needs the positional index.
    """
    vectors = store.connection.execute(
        """
        INSERT INTO main.word_vectors SELECT * FROM (
            SELECT v.* FROM full.word_vectors v JOIN main.words ON id = word_id
            ORDER BY count DESC, id LIMIT ?)
        ORDER BY word_id""",
        [int(max_rows * _VECTOR_SHARE / _ROWS_PER_VECTOR)],
    ).rowcount
    copy_tables(store, "full", ["connotations"], _OF_WORDS.format("word_id FROM main.word_vectors"))
    copy_tables(store, "full", ["causal_word_totals"], _OF_WORDS.format("id FROM main.words"))
    room = max_rows - vectors * _ROWS_PER_VECTOR
    pairs = store.connection.execute(
        """
        INSERT INTO main.causal_word_pairs SELECT * FROM (
            SELECT cause, effect, count FROM full.causal_word_pairs
            CROSS JOIN main.causal_word_totals c ON c.word_id = cause
            CROSS JOIN main.causal_word_totals e ON e.word_id = effect
            ORDER BY count * ln(1.0 * count * :total / c.as_cause / e.as_effect) DESC, cause, effect
            LIMIT :rows)
        ORDER BY cause, effect""",
        {"total": store.setting("causal_words"), "rows": room},
    ).rowcount
    if pairs == room:
        save_settings(store, weak_causal_pairs_dropped=True)
    copy_tables(store, "full", ["imported_stems"])


def _index_imported_pairs(store: Store) -> None:
    @cache
    def stems(phrase: str) -> list[str]:
        return sorted(Clause(store, phrase).stems)

    rows = []
    for source, cause, effect in store.rows("SELECT source, cause, effect FROM imported_pairs"):
        if stems(cause) and stems(effect):
            lists = json.dumps(stems(cause)), json.dumps(stems(effect))
            rows.append((stems(cause)[0], stems(effect)[0], *lists, source, cause, effect))
    insert_rows(store, "imported_stems", sorted(rows))
