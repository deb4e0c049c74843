"""What a file remembers of its sources: where each lies, and how it was read."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from whybase.database.store import Store
from whybase.ingest.identity.format_1 import presumed_text_fields
from whybase.ingest.identity.hashes import digest
from whybase.ingest.identity.versions import Version
from whybase.ingest.sources import ReadOptions
from whybase.ingest.sources.document import NLTK_PREFIX
from whybase.ingest.sources.log import Columns
from whybase.ingest.sources.options import Wanted
from whybase.ingest.storage.rows import insert_rows

# The share of the narrower one's columns that two exports of one kind have: three of four will do.
_LIKE_COLUMNS = 0.7


@dataclass
class _Record:
    location: str | None
    columns: list[str] = field(default_factory=list)
    options: ReadOptions = field(default_factory=ReadOptions)


class SourceRecords:
    """A source is given by its absolute path, and labelled by its path from the file's folder."""

    def __init__(self, store: Store, file: Path, given: ReadOptions | None = None) -> None:
        self.recalled: set[ReadOptions] = set()  # what was used, though it was not given
        self._store = store
        self._by_columns: dict[tuple[str, ...], ReadOptions] = {}  # what `_recall` returned
        self._given = given or ReadOptions()
        self._folder = file.resolve().parent
        self._records: dict[str, _Record] = {}
        self._labels: dict[str | None, str] = {}  # by location
        self._moved: dict[str, str] = {}  # from a former label to the present one
        self._files: dict[str, Path | None] = {}
        self.include(store, "main", file)

    def include(self, store: Store, database: str, file: Path) -> None:
        """Take over the records of `file`, which is attached as `database`."""
        for label, location, columns, options in store.rows(
            f"SELECT source, location, columns, options FROM {database}.sources ORDER BY id"
        ):
            record = _Record(location, json.loads(columns), ReadOptions(**json.loads(options)))
            self._add(self.rebased(label, file), record)

    def label(self, source: str | Path) -> str:
        """A source's path from the file's folder, so that the two can move together."""
        path = Path(source)
        if not path.is_absolute():
            return str(source)
        if path.anchor != self._folder.anchor:
            return path.as_posix()
        return Path(os.path.relpath(path, self._folder)).as_posix()

    def rebased(self, label: str, file: Path) -> str:
        """Our label for what another file calls `label`."""
        return self.label(file.resolve().parent / label) if is_file_label(label) else label

    def former_label(self, source: str | Path) -> str:
        """The label that it has in the file, which differs if the file has moved since."""
        return self._labels.get(digest(str(source))) or self.label(source)

    def relabel(self, label: str) -> str:
        return self._moved.get(label, label)

    def file_of(self, source: str) -> Path | None:
        """Where a source or a label lies, if it is a file or FILE:TABLE that is there."""
        if source not in self._files:
            paths = (self._folder / path for path in (source, source.rsplit(":", 1)[0]))
            found = filter(os.path.isfile, paths if is_file_label(source) else ())
            self._files[source] = next(found, None)
        return self._files[source]

    def has_vanished(self, label: str) -> bool:
        return is_file_label(label) and not self.file_of(label)

    def lies_within(self, label: str, folder: Path) -> bool:
        path = Path(os.path.normpath(self._folder / label))
        return is_file_label(label) and path.is_relative_to(folder)

    def options(self, source: str) -> Wanted:
        """The options that were given, with the others as they were when it was last read."""
        record = self._records.get(self.former_label(source))
        earlier = record.options if record and is_file_label(source) else ReadOptions()
        recall = partial(self._recall, source)
        return Wanted(**self._given.over(earlier).given(), recall=recall)

    def note(self, tables: Mapping[str, Columns | None]) -> None:
        """Record the sources that have just been read."""
        noted = {}
        for source, table in tables.items():
            noted[source] = record = _Record(digest(source) if is_file_label(source) else None)
            if table:
                recalled = self._by_columns.get(tuple(table.all), ReadOptions())
                record.columns = table.all
                record.options = self.options(source).over(recalled).within(table.all)
                if record.options != self._given.within(table.all):
                    self.recalled.add(record.options)
        for source in noted:
            if (former := self.former_label(source)) != self.label(source):
                self._moved[former] = self.label(source)
                self._records.pop(former, None)
        for source, record in noted.items():
            self._add(self.label(source), record)

    def save(self, store: Store, versions: Iterable[Version]) -> None:
        """Write the records. A source with no documents left is kept only if it has options."""
        in_use = {label for version in versions for label in version.places}
        store.connection.execute("DELETE FROM main.sources")
        rows = (
            (None, label, r.location, json.dumps(r.columns), json.dumps(r.options.given()))
            for label, r in self._records.items()
            if label in in_use or r.options.given()
        )
        insert_rows(store, "main.sources", rows)

    def _recall(
        self, source: str, columns: Sequence[str], rows: Sequence[Mapping[str, Any]]
    ) -> ReadOptions:
        options = self._options_of_likest_table(set(columns))
        if not options.text_fields:
            presumed = presumed_text_fields(self._store, self.former_label(source), rows)
            options = replace(options, text_fields=presumed)
        self._by_columns[tuple(columns)] = options
        return options

    def _options_of_likest_table(self, now: set[str]) -> ReadOptions:
        """The field options of the table whose columns are most like `now`; the latest, if tied."""

        def shared(record: _Record, total: int) -> float:
            return len(now.intersection(record.columns)) / max(total, 1)

        alike = [
            record
            for record in reversed(self._records.values())
            if shared(record, min(len(record.columns), len(now))) >= _LIKE_COLUMNS
            and record.options.within(now) == record.options
        ]
        if not alike:
            return ReadOptions()
        likest = max(alike, key=lambda record: shared(record, len(now.union(record.columns))))
        return replace(likest.options, header_row=None, date_order=None, decimal_mark=None)

    def _add(self, label: str, record: _Record) -> None:
        self._records.pop(label, None)  # the latest comes last
        self._records[label] = record
        self._labels[record.location] = label


def is_file_label(label: str) -> bool:
    return not label.startswith(("<", NLTK_PREFIX))
