"""Groups events, whose own temporal links are too sparse (Goodwin et al., section 2.1)."""

from collections.abc import Hashable

import numpy as np

from whybase.database.store import Store
from whybase.ingest.storage.workspace import insert_columns, insert_rows
from whybase.ingest.vectors.word_vectors import Matrix, decode_vectors, unit_rows

# About as many as share one of Turian's 3,200 Brown clusters, among the common verbs.
_EVENTS_PER_CLUSTER = 5
_ITERATIONS = 4

# A question may hold any verb, so those without a link of their own get a cluster too.
_EVENTS = """
    WITH events(event) AS (
        SELECT earlier FROM temporal_pairs UNION SELECT later FROM temporal_pairs
        UNION SELECT word FROM words WHERE pos = 'verb' AND id IN (SELECT word_id FROM word_vectors)
        UNION SELECT word FROM brown_clusters JOIN dictionary ON form = word AND lemma = word
              WHERE pos = 'verb')
    SELECT event, brown.cluster, vector FROM events
    LEFT JOIN brown_clusters brown ON brown.word = event
    LEFT JOIN words ON words.word = event
    LEFT JOIN word_vectors ON word_id = words.id
    ORDER BY event"""


def cluster_events(store: Store) -> None:
    """Refill `event_clusters` and `cluster_pairs`, from Brown clusters if the file has them."""
    store.connection.execute("DELETE FROM event_clusters")
    store.connection.execute("DELETE FROM cluster_pairs")
    # The feature that reads them needs a full file's layers; pruned links would skew the sums.
    if store.setting("packed") or not store.value("SELECT 1 FROM temporal_pairs"):
        return
    events = store.rows(_EVENTS)
    if store.value("SELECT 1 FROM brown_clusters"):
        groups = {event: cluster for event, cluster, _ in events if cluster is not None}
    else:
        vectors = {event: vector for event, _, vector in events if vector}
        groups = dict(zip(vectors, _k_means(decode_vectors(vectors.values())), strict=True))
    numbers: dict[Hashable, int] = {}
    clusters = {
        event: numbers.setdefault(groups.get(event, event), len(numbers)) for event, _, _ in events
    }
    insert_rows(store, "event_clusters", clusters.items())
    _sum_links(store, clusters, len(numbers))


def _k_means(vectors: Matrix) -> list[int]:
    """Spherical and seeded. Importing scikit-learn's would take longer than a small recount."""
    if not len(vectors):
        return []
    centres = np.random.default_rng(0).permutation(vectors)[::_EVENTS_PER_CLUSTER].copy()
    for _ in range(_ITERATIONS):
        nearest = (vectors @ centres.T).argmax(axis=1)
        centres = np.zeros_like(centres)
        np.add.at(centres, nearest, vectors)
        unit_rows(centres)
    return nearest.tolist()


def _sum_links(store: Store, clusters: dict[str, int], size: int) -> None:
    links = store.connection.execute("SELECT earlier, later, count FROM temporal_pairs")
    keyed = np.array(
        [(clusters[earlier] * size + clusters[later], n) for earlier, later, n in links]
    )
    keys, places = np.unique(keyed[:, 0], return_inverse=True)
    counts = np.bincount(places, keyed[:, 1])
    earlier, later = np.divmod(keys, size)
    expected = np.bincount(earlier, counts)[earlier] * np.bincount(later, counts)[later]
    pmi = np.log(counts * counts.sum() / expected)
    insert_columns(store, "cluster_pairs", earlier, later, counts.astype(np.int64), pmi)
