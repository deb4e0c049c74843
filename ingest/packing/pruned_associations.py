"""What a packed file keeps of the tables that `choose` reads."""

from whybase import schema
from whybase.database.store import Store
from whybase.ingest.storage.rows import copy_tables, save_settings
from whybase.ingest.vectors.event_clusters import cluster_events
from whybase.ingest.workers.pool import Pool

# Compressed, a vector takes as much room as this many rows of small integers.
_ROWS_PER_VECTOR = 45
# Vectors do more for general questions than causal pairs do.
_VECTOR_SHARE = 0.875


def pack_associations(store: Store, max_rows: int) -> None:
    """Copy the commonest words' vectors and the strongest causal pairs from `full`.

    Events are counted anew, from the temporal pairs that were kept.
    """
    vectors = store.connection.execute(
        """
        INSERT INTO main.word_vectors SELECT * FROM (
            SELECT word_id, vector FROM full.word_vectors v JOIN main.words ON id = word_id
            ORDER BY count DESC, id LIMIT ?)
        ORDER BY word_id""",
        [int(max_rows * _VECTOR_SHARE / _ROWS_PER_VECTOR)],
    ).rowcount
    with_vectors = "WHERE word_id IN (SELECT word_id FROM main.word_vectors)"
    copy_tables(store, "full", ["connotations"], with_vectors)
    of_kept_words = "WHERE word_id IN (SELECT id FROM main.words)"
    copy_tables(store, "full", ["causal_word_totals"], of_kept_words)
    room = max_rows - vectors * _ROWS_PER_VECTOR
    pairs = store.connection.execute(
        """
        INSERT INTO main.causal_word_pairs SELECT * FROM (
            SELECT cause, effect, count, implied FROM full.causal_word_pairs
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
    cluster_events(store, Pool())
    store.connection.execute(schema.FILL_LOGARITHMS)
