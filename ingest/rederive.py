"""Derives again what another version of the analyser left in a file, so that questions meet it."""

from whybase import schema
from whybase.database.outdated import stale_parts
from whybase.database.store import Store
from whybase.ingest.counting.form_stems import fill_missing_stems
from whybase.ingest.counting.link_sums import reindex_sums
from whybase.ingest.counting.link_totals import indexing_links
from whybase.ingest.fields.retyping import retype
from whybase.ingest.recount import recount
from whybase.ingest.storage.rows import save_settings
from whybase.ingest.storage.user_columns import user_columns_kept
from whybase.ingest.vectors.event_clusters import cluster_events
from whybase.ingest.workers.pool import Pool
from whybase.schema import versions


def rederive(store: Store) -> None:
    """Derive the stale tables again, with no model and no workers.

    A packed file's word counts have to stay as they are.
    """
    stale = stale_parts(store.connection)
    if "words" in stale and not store.setting("packed"):
        recount(store, Pool())
        return
    if "fields" in stale:
        retype(store)
    if "phrases" in stale:
        index_phrases(store)
    fill_missing_stems(store)
    if not store.value("SELECT 1 FROM event_clusters"):  # as 0.1.0 packed its files
        cluster_events(store, Pool())
    made_by = {**versions.ANALYSER, "words": store.setting("analyser_version")["words"]}
    save_settings(store, analyser_version=made_by)


def index_phrases(store: Store) -> None:
    """Make the concepts and their groups again, from the stored links."""
    store.cache.clear()
    tables = list(schema.tables("answers"))
    if store.setting("packed"):
        tables.remove("abbreviations")  # learnt from text that is gone
    with user_columns_kept(store, tables):
        if "sentences" in store.layers:
            for table in tables:
                store.connection.execute(f"DELETE FROM main.{table}")
            with indexing_links(store, Pool()):
                pass  # there is nothing to count meanwhile
        else:
            reindex_sums(store)
