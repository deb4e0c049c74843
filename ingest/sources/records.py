"""Turns records into documents: rows of a table, JSON objects, Python's dicts and strings."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from whybase.ingest.sources.cleaning import PART_BREAK
from whybase.ingest.sources.document import UNTYPED, Document
from whybase.ingest.sources.log import ReadLog
from whybase.ingest.sources.options import Wanted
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

    `notation` is as in Document.
    """

    def __init__(
        self, source: str, label: str, records: Iterable[Record], *, notation: tuple[str, ...] = ()
    ) -> None:
        self.source = source
        self.label = label
        self._notation = notation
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
                document = self._document(dict(value), layout, place, row)
                yield document._replace(record=value, notation=self._notation + wanted.notation)
            else:
                log.skip("neither text nor a record", place)

    def _document(self, fields: dict[str, Any], layout: Layout, place: str, row: int) -> Document:
        name = _FLOATED_ID.sub(r"\1", _scalar(_take(fields, layout.id)))
        texts = [as_text(_take(fields, field)) for field in layout.text]
        title = _scalar(_take(fields, layout.title))
        text = PART_BREAK.join(filter(None, texts))
        if UNTYPED in self._notation:
            fields = {column: cell for column, cell in fields.items() if cell != ""}
        return Document(self.source, name or place, title, text, fields, None if name else row)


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
