"""Rebuilds everything that is derived. Adding, removing and merging all end here."""

from whybase import schema
from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.ingest.counting.choice_tables import derive_associations
from whybase.ingest.counting.corpus import read_corpus
from whybase.ingest.counting.link_totals import indexing_links
from whybase.ingest.counting.marker_pairs import count_markers
from whybase.ingest.counting.positions import index_positions
from whybase.ingest.counting.windows import count_windows, min_window_count, store_words
from whybase.ingest.fields.retyping import type_fields
from whybase.ingest.storage.rows import save_settings
from whybase.ingest.storage.user_columns import user_columns_kept
from whybase.ingest.workers.pool import Pool, local_pool
from whybase.ingest.workers.progress import Progress, Watcher, unwatched
from whybase.schema import versions


def recount(
    store: Store, pool: Pool, watch: Watcher = unwatched, *, rarest_pair: int | None = None
) -> None:
    """Window pairs rarer than `rarest_pair` are dropped. By default the corpus's size sets it."""
    derived = schema.tables(*schema.DERIVED_PARTS)
    with user_columns_kept(store, derived):
        for table in derived:
            store.connection.execute(f"DELETE FROM main.{table}")
        store.forget()
        _derive(store, pool, watch, rarest_pair)


def _derive(store: Store, pool: Pool, watch: Watcher, rarest_pair: int | None) -> None:
    layers = ["counts", "markers", "positions", "sentences"]
    if store.value("SELECT max(parsed) FROM documents"):
        layers.append("links")
    # Runs are spilled beside the file: the system's temporary folder may be held in memory.
    with read_corpus(store, pool, store.path.parent, watch) as corpus:
        save_settings(
            store,
            layers=sorted(layers),
            documents=store.value("SELECT count(*) FROM documents"),
            sentences=store.value("SELECT count(*) FROM sentences"),
            tokens=corpus.tokens,
            min_window_count=rarest_pair or min_window_count(corpus.tokens),
            analyser_version=versions.ANALYSER,
        )
        store_words(store, corpus)
        with indexing_links(store, pool):
            type_fields(store)
            # The commonest words' positions take much memory, so they go while grouping has little.
            index_positions(store, corpus, pool)
            count_windows(store, corpus, pool)
            count_markers(store, corpus, pool)
            watch(Progress("Summing links", 0, None))
            derive_associations(store, pool)
            store.connection.execute(schema.FILL_LOGARITHMS)


def recount_locally(store: Store) -> None:
    """Bring the counts up to date after a change to what they are derived from."""
    refuse_packed(store)
    with local_pool() as pool:
        recount(store, pool)


def refuse_packed(store: Store) -> None:
    if store.setting("packed"):
        raise WhybaseError(
            f"{store.path} is packed, so it lacks the text to recount. "
            "Change the file that it was packed from, and pack that again."
        )
