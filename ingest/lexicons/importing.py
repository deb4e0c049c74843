"""Imports a lexicon into a file: all of it, with its credit, or nothing."""

from dataclasses import dataclass
from pathlib import Path

from whybase import schema
from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.ingest.lexicons.kinds import KINDS, Kind
from whybase.ingest.recount import recount_locally, refuse_packed
from whybase.ingest.sources.log import ReadLog
from whybase.ingest.sources.nltk_data import nltk_package
from whybase.ingest.storage.workspace import writing


@dataclass(frozen=True)
class LexiconSummary:
    name: str
    entries: int
    replaced: bool  # an earlier import under the same name
    skipped: int
    notes: list[str]


def import_lexicon(
    path: str | Path, kind: str, source: str | Path | None = None, *, name: str | None = None
) -> LexiconSummary:
    """Import `source` into the knowledge base at `path`. `name` keeps sets of pairs apart."""
    refresh = _kind(kind).refresh
    with writing(path) as store:
        if refresh is recount_locally:
            refuse_packed(store)  # before the work, not after it
        summary = store_lexicon(store, kind, source, name=name)
        if refresh:
            refresh(store)
    return summary


def store_lexicon(
    store: Store, kind: str, source: str | Path | None = None, *, name: str | None = None
) -> LexiconSummary:
    """Import a lexicon inside the caller's transaction, leaving derived tables as they are."""
    how, kind, log = _kind(kind), kind.lower(), ReadLog()
    if name and not how.is_pairs:
        raise WhybaseError(f"A file holds one {kind} lexicon, so it takes no --name.")
    source = _located(how, kind, source, log)
    file_name = source.name.encode(errors="replace").decode()
    name = name or (file_name.partition(".")[0] if kind == "pairs" else "") or kind
    earlier = "imported_pairs WHERE source" if how.is_pairs else "lexicons WHERE name"
    replaced = bool(store.value(f"SELECT 1 FROM {earlier} = ?", [name]))

    entries = how.load(store, source, name, log)
    skipped = log.skipped.total()
    if entries == 0 or skipped > entries:
        problem = f"{file_name} has {'few' if entries else 'no'} {kind} entries."
        advice = "Nothing was imported. Check the file and the KIND."
        raise WhybaseError(" ".join([problem, *log.lines(), advice]))
    credit = how.credit.format(file=file_name)
    if how.is_pairs:
        row = [f"pairs: {name}", credit, how.licence]
        insert = "INSERT OR REPLACE INTO credits (name, credit, licence) VALUES (?, ?, ?)"
        store.connection.execute(insert, row)
    else:
        insert = f"INSERT OR REPLACE INTO {schema.with_columns('lexicons')} VALUES (?, ?, ?, ?)"
        store.connection.execute(insert, [name, credit, how.licence, entries])
    store.forget()
    return LexiconSummary(name, entries, replaced, skipped, log.notes + log.lines())


def _kind(kind: str) -> Kind:
    if kind.lower() not in KINDS:
        raise WhybaseError(f'There is no lexicon kind "{kind}". Choose from: {", ".join(KINDS)}.')
    return KINDS[kind.lower()]


def _located(how: Kind, kind: str, source: str | Path | None, log: ReadLog) -> Path:
    if source is not None:
        if str(source) != "-" and not Path(source).exists():
            raise WhybaseError(f"{source} does not exist. Check the name.")
        return Path(source)
    if how.nltk_package is None:
        raise WhybaseError(f"Name your copy of the file: whybase lexicon FILE {kind} PATH")
    return nltk_package(*how.nltk_package, log)
