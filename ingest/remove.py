"""`remove`: takes documents out of a knowledge base, text and all, and keeps them out."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path
from textwrap import shorten

from whybase.database.connection import open_as_stored
from whybase.database.outdated import upgrade_advice
from whybase.errors import WhybaseError
from whybase.ingest.identity.ledger import Choices, Ledger
from whybase.ingest.identity.source_records import SourceRecords
from whybase.ingest.identity.versions import Version, with_text
from whybase.ingest.recount import recount, refuse_packed
from whybase.ingest.storage.workspace import workspace
from whybase.ingest.workers.pool import local_pool
from whybase.ingest.workers.progress import Watcher, unwatched

_MAX_LISTED = 5
_OPENING_CHARS = 50


def remove(
    path: str | Path,
    names: str | Iterable[str] | None = None,
    *,
    source: str | Path | None = None,
    every_match: bool = False,
    workers: int | None = None,
    progress: Watcher | None = None,
) -> int:
    """Remove the documents with these names, or else those of `source`. Returns how many went.

    A name that several documents share needs their `source`, or `every_match`. So does a document
    of `source` that another source holds too.
    """
    if names is None and source is None:
        raise WhybaseError("There is nothing to remove. Name the documents, or their source.")
    path, names = Path(path), [names] if isinstance(names, str) else names
    open_as_stored(path).close()
    with (
        workspace(path) as space,
        space.transaction(rederive=False) as store,
        local_pool(workers) as pool,
    ):
        refuse_packed(store)
        ledger = Ledger(store, SourceRecords(store, path), Choices())
        labels = None if source is None else _labels(ledger, source, path)
        if names is None:
            chosen = set(_read_from(ledger, labels or set(), every_match))
        else:
            chosen = {v for name in names for v in _named(ledger, str(name), labels, every_match)}
        ledger.remove(chosen)
        ledger.save(store)
        recount(store, pool, progress or unwatched)
        note = upgrade_advice(store)
        space.discard_checkpoints()  # an interrupted build may have kept their phrases
    if note:
        logging.getLogger("whybase").warning(note)
    return len(chosen)


def _labels(ledger: Ledger, source: str | Path, path: Path) -> set[str]:
    """The sources meant. A file stands for its tables too, and a folder for all that is in it."""
    location, records = Path(source).resolve(), ledger.records
    known = {label for version in ledger.stored.values() for label in version.places}
    for wanted in (records.former_label(location), records.label(location), str(source)):
        if found := {label for label in known if wanted in (label, label.rpartition(":")[0])}:
            return found
    if found := {label for label in known if records.lies_within(label, location)}:
        return found
    listed = ", ".join(sorted(known)[:_MAX_LISTED]) + (" and more" * (len(known) > _MAX_LISTED))
    raise WhybaseError(
        f"{path} has no document from {source}, so nothing was removed. Its sources are: {listed}."
    )


def _named(ledger: Ledger, name: str, labels: set[str] | None, every_match: bool) -> list[Version]:
    """The documents that a name means. NAME#2 is the second of those that share a name."""
    found = _with_name(ledger, name, labels)
    if not found and (numbered := re.fullmatch(r"(.+)#([1-9]\d{0,8})", name)):
        found = _with_name(ledger, numbered[1], labels)[int(numbered[2]) - 1 :][:1]
    if not found:
        where = "" if labels is None else f" from {min(labels)}"
        raise WhybaseError(
            f'There is no document "{name}"{where}, so nothing was removed. '
            "List them with: select name from documents"
        )
    if len(found) > 1 and not every_match:
        sources = ", ".join(sorted({label for version in found for label in version.places}))
        listed = ", ".join(
            f'"{name}#{number}" ({shorten(version.text, _OPENING_CHARS, placeholder="...")})'
            for number, version in enumerate(found[:_MAX_LISTED], 1)
        )
        raise WhybaseError(
            f'{len(found)} documents are named "{name}" (from {sources}), so nothing was removed. '
            f"Choose one with --source or by its number, or remove them all with --all: {listed}."
        )
    return found


def _with_name(ledger: Ledger, name: str, labels: set[str] | None) -> list[Version]:
    found = (version for version in with_text(ledger.versions.named(name)) if version.name == name)
    return [version for version in found if labels is None or labels.intersection(version.places)]


def _read_from(ledger: Ledger, labels: set[str], every_match: bool) -> list[Version]:
    """The documents of these sources: without `every_match`, those that no other holds too."""
    found = [v for v in ledger.stored.values() if not labels.isdisjoint(v.places)]
    shared = {version for version in found if not (every_match or labels >= version.places.keys())}
    if shared:
        logging.getLogger("whybase").warning(
            f"Documents that another source holds too, kept: {len(shared):,}. "
            "To remove them as well, pass --all."
        )
    return [version for version in found if version not in shared]
