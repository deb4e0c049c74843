"""`remove`: takes documents out of a knowledge base, text and all."""

from collections.abc import Iterable
from pathlib import Path

from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.ingest.recount import recount, refuse_packed
from whybase.ingest.storage.identity import source_label
from whybase.ingest.storage.inserts import delete_documents
from whybase.ingest.storage.workspace import writing
from whybase.ingest.workers.pool import local_pool
from whybase.ingest.workers.progress import Watcher, unwatched


def remove(
    path: str | Path,
    names: str | Iterable[str],
    *,
    source: str | Path | None = None,
    every_match: bool = False,
    workers: int | None = None,
    progress: Watcher | None = None,
) -> int:
    """Remove the documents with these names, and return how many went.

    A name that several documents share needs their `source`, or `every_match`.
    """
    names = [names] if isinstance(names, str) else names
    with writing(path) as store, local_pool(workers) as pool:
        refuse_packed(store)
        ids = {id_ for name in names for id_ in _named(store, str(name), source, every_match)}
        delete_documents(store, ids)
        recount(store, pool, progress or unwatched)
    return len(ids)


def _named(store: Store, name: str, source: str | Path | None, every_match: bool) -> set[int]:
    found = store.rows(
        "SELECT id, source FROM documents JOIN document_sources ON id = document_id WHERE name = ?",
        [name],
    )
    if source is not None:
        labels = {str(source), source_label(Path(source).resolve(), store.path)}
        found = [row for row in found if _is_among(row["source"], labels)]
    ids = {row["id"] for row in found}
    if not ids:
        where = "" if source is None else f" from {source}"
        raise WhybaseError(
            f'{store.path} has no document "{name}"{where}, so nothing was removed. '
            "List them with: select name from documents"
        )
    if len(ids) > 1 and not every_match:
        sources = ", ".join(sorted({row["source"] for row in found}))
        raise WhybaseError(
            f'{len(ids)} documents are named "{name}" (from {sources}), so nothing was removed. '
            "Choose one with --source, or remove them all with --all."
        )
    return ids


def _is_among(source: str, labels: set[str]) -> bool:
    """FILE stands for each FILE:TABLE too."""
    return source in labels or source.rpartition(":")[0] in labels
