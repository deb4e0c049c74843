"""Turns records into documents: rows of a table, JSON objects, Python's dicts and strings."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from whybase.ingest.sources.document import Document
from whybase.ingest.sources.log import ReadLog
from whybase.ingest.sources.options import Wanted
from whybase.ingest.sources.tables.cells import Column
from whybase.ingest.sources.tables.dates import dates
from whybase.ingest.sources.text_fields import Field, Layout, Profile, as_text

# Enough to see a field that few records fill, and to stop early when each record is a book.
SAMPLE_RECORDS = 1_000
_SAMPLE_CHARS = 2_000_000
# pandas turns a column of ids with gaps into floats, and saves 17 as 17.0.
_FLOATED_ID = re.compile(r"^(\d+)\.0$")


class Record(NamedTuple):
    row: int
    value: Any  # a mapping of fields, or just the text


class Records:
    """A stream of records from one table, of which the first are looked at in advance.

    In an `untyped` table every value is a string, whatever it means.
    """

    def __init__(
        self, source: str, label: str, records: Iterable[Record], *, untyped: bool = False
    ) -> None:
        self.source = source
        self.label = label
        self._untyped = untyped
        self._columns: dict[str, Column] = {}
        self._rest = iter(records)
        self.sample: list[Record] = []
        size = 0
        for record in self._rest:
            self.sample.append(record)
            values = record.value.values() if isinstance(record.value, Mapping) else [record.value]
            size += sum(len(value) for value in values if isinstance(value, str))
            if len(self.sample) == SAMPLE_RECORDS or size > _SAMPLE_CHARS:
                break
        self._mappings = [value for _, value in self.sample if isinstance(value, Mapping)]
        self.profile = Profile(label, self._mappings)

    def documents(self, wanted: Wanted, log: ReadLog) -> Iterator[Document]:
        layout = self.profile.layout(wanted, log) if self._mappings else None
        if layout:
            log.tables.setdefault(self.source, self.profile.described(layout))
        for row, value in chain(self.sample, self._rest):
            place = f"{self.label}:{row}"
            if isinstance(value, str):
                yield Document(self.source, place, None, value, {}, row)
            elif isinstance(value, Mapping):
                layout = layout or Profile(self.label, [value]).layout(wanted, log)
                document = self._document(dict(value), layout, place, row)._replace(record=value)
                yield document._replace(metadata=self._metadata(document.metadata, log))
            else:
                log.skip("neither text nor a record", place)

    def _document(self, fields: dict[str, Any], layout: Layout, place: str, row: int) -> Document:
        name = _FLOATED_ID.sub(r"\1", _scalar(_take(fields, layout.id)))
        texts = [as_text(_take(fields, field)) for field in layout.text]
        title = _scalar(_take(fields, layout.title))
        text = "\n\n".join(filter(None, texts))
        return Document(self.source, name or place, title, text, fields, None if name else row)

    def _metadata(self, fields: dict[str, Any], log: ReadLog) -> dict[str, Any]:
        metadata = {}
        for name, value in fields.items():
            if self._untyped and not value:
                continue
            if isinstance(value, str) and (self._untyped or dates(value) != (None, None)):
                column = self._column(name)
                if column.is_ambiguous(value):
                    log.note(
                        f'{self.label} has dates under "{name}", such as {value}, that could have '
                        "the day or the month first. They stay as written; save them as "
                        "YYYY-MM-DD to filter by them.",
                        topic=f"dates in {name}",
                    )
                value = column.value(value) if self._untyped else column.string(value)
            metadata[name] = value
        return metadata

    def _column(self, name: str) -> Column:
        if name not in self._columns:
            self._columns[name] = Column(str(name), (row.get(name) for row in self._mappings))
        return self._columns[name]


def _take(fields: dict[str, Any], field: Field | None) -> Any:
    """Remove a field and return its value. Nested mappings are copied: they may be the user's."""
    if field is None:
        return None
    for key in field[:-1]:
        if not isinstance(fields.get(key), Mapping):
            return None
        fields[key] = dict(fields[key])
        fields = fields[key]
    return fields.pop(field[-1], None)


def _scalar(value: object) -> str:
    is_missing = value is None or (isinstance(value, float) and math.isnan(value))
    return "" if is_missing else str(value).strip()
