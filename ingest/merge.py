"""`merge`: joins knowledge bases into a new one, without parsing anything again."""

import logging
from collections.abc import Iterable
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from whybase import schema
from whybase.database.opening import reading
from whybase.database.outdated import upgrade_advice
from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.ingest.categories.merging import join_categories
from whybase.ingest.identity.format_1 import presume_moments
from whybase.ingest.identity.merging import Merger
from whybase.ingest.identity.removals import Removals
from whybase.ingest.identity.source_records import SourceRecords
from whybase.ingest.identity.stored_versions import load_versions, save_versions
from whybase.ingest.recount import recount, refuse_packed
from whybase.ingest.storage.documents import append_documents
from whybase.ingest.storage.extractor_settings import join_extractors
from whybase.ingest.storage.rows import save_settings
from whybase.ingest.storage.user_columns import user_columns
from whybase.ingest.storage.user_tables import conflicting_objects, copy_user_objects, same_rows
from whybase.ingest.storage.workspace import attached, refuse_existing, workspace
from whybase.ingest.workers.pool import local_pool
from whybase.ingest.workers.progress import Watcher, unwatched
from whybase.schema import versions

# A unit is the rows that must agree as a whole where both files have them: one model, one lexicon.
# This is the SQL that names a row's unit, in words for an error. `_unit` has the other tables.
_UNITS = {
    "credits": "'the credit for ' || name",
    "imported_pairs": "'the pairs imported as ' || source",
    "models": "'the ' || task || ' model ' || name",
    "model_weights": "'the ' || task || ' model ' || model",
    "lexicons": "'the lexicon ' || name",
}
_INHERITED = "json_extract(settings, '$.inherited') IS 1"


def merge(
    out: str | Path,
    files: Iterable[str | Path],
    *,
    workers: int | None = None,
    progress: Watcher | None = None,
) -> int:
    """Write the documents of `files` to the new file `out`, and return how many there are."""
    out, paths = Path(out), [Path(file) for file in files]
    refuse_existing(out)
    settings = _shared_settings(paths)
    with workspace(out) as space, local_pool(workers) as pool:
        with space.draft() as store:
            merger, records = Merger(Removals(store)), SourceRecords(store, out)
            for path in paths:
                with attached(store, path, "other", rederive=False):
                    _join_resources(store, path)
                    join_categories(store, "other", path)
                    _join_documents(store, path, merger, records)
            save_versions(store, merger.versions.all)
            merger.removals.save(store)
            records.save(store, merger.versions.all)
            save_settings(store, **settings)
            recount(store, pool, progress or unwatched)
            documents: int = store.setting("documents")
            note = upgrade_advice(Store(store.connection, out))
        space.publish(paths)
    if merger.kept_out:
        logging.getLogger("whybase").warning(
            f"Documents that one of the files had removed, kept out: {merger.kept_out:,}."
        )
    if note:
        logging.getLogger("whybase").warning(note)
    return documents


def _shared_settings(paths: list[Path]) -> dict[str, Any]:
    """The settings of the merged file. Refuses files that cannot be merged."""
    if not paths:
        raise WhybaseError("There is nothing to merge. Name the files to join.")
    settings: dict[str, Any] = {
        "built_with": version("whybase"),
        "extractor_version": versions.EXTRACTOR,
    }
    for path in paths:
        with reading(path, rederive=False) as store:
            refuse_packed(store)
            _refuse_added_columns(store)
            patterns = store.setting("marker_patterns")
            if settings.setdefault("marker_patterns", patterns) != patterns:
                raise WhybaseError(
                    f"{path} and {paths[0]} were built with different --marker-patterns. "
                    "Build onto one of them with the other's, and merge again."
                )
            if (extractor := store.setting("extractor_version")) != versions.EXTRACTOR:
                settings["extractor_version"] = extractor
            join_extractors(settings, store)
    return settings


def _refuse_added_columns(store: Store) -> None:
    if names := user_columns(store):
        raise WhybaseError(
            f"{store.path} has columns of your own, which a merge would lose: {', '.join(names)}. "
            "Move them to tables of your own, and merge again."
        )


def _join_resources(store: Store, path: Path) -> None:
    """Take over the lexicons, models, imports and users' objects that are new."""
    conflicts = {f"your table or view {name}" for name in conflicting_objects(store, "other")}
    _drop_outranked_models(store)
    for table in ["credits", *schema.tables("lexicons", "imports", "models")]:
        conflicts |= _join_table(store, table)
    inherited = store.rows(f"SELECT {_UNITS['models']} FROM other.models WHERE {_INHERITED}")
    if conflicts := conflicts - {name for (name,) in inherited}:
        raise WhybaseError(
            f"{path} differs from the files before it in {', '.join(sorted(conflicts))}. Nothing "
            "was merged. Make them the same in both, or rename or delete one with `sql --write`."
        )
    copy_user_objects(store, "other")


def _join_table(store: Store, table: str) -> set[str]:
    """Copy the units that are new, and return the names of those in which the two files differ."""
    unit = _unit(table)
    ours = f"SELECT {unit} FROM main.{table}"
    shared = f"SELECT quote({unit}), {unit} FROM other.{table} WHERE {unit} IN ({ours}) GROUP BY 1"
    conflicts = {
        name
        for literal, name in store.rows(shared)
        if not same_rows(store, "other", table, where=f"{unit} = {literal}")
    }
    store.connection.execute(
        f"INSERT INTO main.{table} SELECT * FROM other.{table} WHERE {unit} NOT IN ({ours})"
    )
    return conflicts


def _unit(table: str) -> str:
    if table in _UNITS:
        return _UNITS[table]
    by_lexicon = "lexicon" in schema.columns(table)
    return "'the lexicon ' || lexicon" if by_lexicon else f"'the {table} table'"


def _drop_outranked_models(store: Store) -> None:
    """A model that was only copied from a starter gives way to one that the user trained."""
    outranked = store.rows(
        f"SELECT task, name FROM main.models WHERE {_INHERITED}"
        f" INTERSECT SELECT task, name FROM other.models WHERE NOT ({_INHERITED})"
    )
    write = store.connection.executemany
    write("DELETE FROM main.models WHERE task = ? AND name = ?", outranked)
    write("DELETE FROM main.model_weights WHERE task = ? AND model = ?", outranked)


def _join_documents(store: Store, path: Path, merger: Merger, records: SourceRecords) -> None:
    """Copy them all. Those that the merger does not keep are deleted at the end."""
    offset = store.value("SELECT max(id) FROM main.documents") or 0
    append_documents(store, "other", id_offset=offset)
    records.include(store, "other", path)
    theirs = load_versions(store, cache(partial(records.rebased, file=path)), "other", offset)
    presume_moments(theirs, path)
    merger.join(theirs, Removals(store, "other"))
