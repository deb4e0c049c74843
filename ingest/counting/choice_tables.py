"""Derives the tables that `choose` reads."""

import json
from functools import cache

from whybase.choice.clauses import Clause
from whybase.database.store import Store
from whybase.ingest.counting.causal_words import count_causal_words
from whybase.ingest.storage.rows import insert_rows
from whybase.ingest.vectors.event_clusters import cluster_events
from whybase.ingest.vectors.word_vectors import spread_polarity
from whybase.ingest.workers.pool import Pool


def derive_associations(store: Store, pool: Pool) -> None:
    """Runs after the words, their vectors and `temporal_pairs` are stored."""
    spread_polarity(store, pool)
    count_causal_words(store, pool)
    cluster_events(store, pool)
    _index_imported_pairs(store)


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
