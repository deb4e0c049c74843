"""Groups events, whose own temporal links are too sparse (Goodwin et al., section 2.1)."""

import math
import warnings
from collections.abc import Hashable
from functools import partial

import numpy as np

from whybase.database.store import Store
from whybase.database.vectors import Vector, decode_vector
from whybase.ingest.storage.rows import insert_columns, insert_rows
from whybase.ingest.vectors.word_vectors import fitted
from whybase.ingest.workers.pool import Pool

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
    SELECT events.event, brown.cluster, word_vectors.vector FROM events
    LEFT JOIN brown_clusters brown ON brown.word = events.event
    LEFT JOIN words ON words.word = events.event
    LEFT JOIN word_vectors ON word_id = words.id
    ORDER BY events.event"""


def cluster_events(store: Store, pool: Pool) -> None:
    """Refill `event_clusters` and `cluster_pairs`, from Brown clusters if the file has them."""
    store.connection.execute("DELETE FROM event_clusters")
    store.connection.execute("DELETE FROM cluster_pairs")
    if not store.value("SELECT 1 FROM temporal_pairs"):
        return
    events = store.rows(_EVENTS)
    if store.value("SELECT 1 FROM brown_clusters"):
        groups = {event: cluster for event, cluster, _ in events if cluster is not None}
    elif store.setting("packed"):
        groups = {}  # the starter gets its clusters as it is unpacked: quickly, and alike anywhere
    else:
        vectors = {event: decode_vector(blob) for event, _, blob in events if blob}
        groups = pool.run(partial(_k_means, vectors))
    numbers: dict[Hashable, int] = {}
    clusters = {
        event: numbers.setdefault(groups.get(event, event), len(numbers)) for event, _, _ in events
    }
    insert_rows(store, "event_clusters", clusters.items())
    _sum_links(store, clusters, len(numbers))


def _k_means(vectors: dict[str, Vector]) -> dict[str, int]:
    if not vectors:
        return {}
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    clusters = math.ceil(len(vectors) / _EVENTS_PER_CLUSTER)
    model = KMeans(clusters, init="random", n_init=1, max_iter=_ITERATIONS, random_state=0)
    # It warns if equal vectors leave a cluster empty, which does no harm.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return dict(
            zip(vectors, fitted(model, list(vectors.values())).labels_.tolist(), strict=True)
        )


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
