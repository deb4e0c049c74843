"""Turns records into documents: rows of a table, JSON objects, Python's dicts and strings."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from whybase.ingest.sources.document import UNTYPED, Document
from whybase.ingest.sources.layout import Layout, choose_layout
from whybase.ingest.sources.log import ReadLog
from whybase.ingest.sources.nested_fields import Field, as_text, take
from whybase.ingest.sources.options import Wanted
from whybase.ingest.sources.profile import Profile
from whybase.ingest.sources.stated_causes import with_stated_causes

# Enough to see a field that few records fill, and to stop early when each record is a book.
SAMPLE_RECORDS = 1_000
_SAMPLE_CHARS = 2_000_000
# pandas turns a column of ids with gaps into floats, and saves 17 as 17.0.
_FLOATED_ID = re.compile(r"^(\d+)\.0$")


class Record(NamedTuple):
    row: int
    value: Any  # a mapping of fields, or just the text


def numbered(values: Iterable[Any]) -> Iterator[Record]:
    return (Record(row, value) for row, value in enumerate(values, 1))


class Records:
    """A stream of records from one table, of which the first are looked at in advance.

    `notation` is as in Document, and `index` as in Profile.
    """

    def __init__(
        self,
        source: str,
        label: str,
        records: Iterable[Record],
        *,
        notation: tuple[str, ...] = (),
        index: str | None = None,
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
        mappings = [value for _, value in self.sample if isinstance(value, Mapping)]
        self.profile = Profile(label, mappings, index)

    def documents(self, wanted: Wanted, log: ReadLog) -> Iterator[Document]:
        layout = choose_layout(self.profile, wanted, log) if self.profile.records else None
        if layout:
            log.tables.setdefault(self.source, layout.described(self.profile))
        for row, value in chain(self.sample, self._rest):
            place = f"{self.label}:{row}"
            if isinstance(value, str):
                yield Document(self.source, place, None, value, {}, row)
            elif isinstance(value, Mapping):
                layout = layout or choose_layout(Profile(self.label, [value]), wanted, log)
                document = self._document(value, layout, place, row)
                yield document._replace(record=value, notation=self._notation + wanted.notation)
            else:
                log.skip("neither text nor a record", place)

    def _document(
        self, record: Mapping[str, Any], layout: Layout, place: str, row: int
    ) -> Document:
        fields = dict(record)

        def taken(field: Field | None) -> Any:
            nonlocal fields
            value, fields = _taken(fields, field, layout)
            return value

        name = _FLOATED_ID.sub(r"\1", _scalar(taken(layout.id)))
        stated = (layout.cause, layout.effect)
        # Unlike the text, these stay among the fields, to filter and group by.
        cause, effect = (as_text(_taken(fields, field, layout)[0]) for field in stated)
        text = as_text([taken(field) for field in layout.text if field not in stated])
        title = _scalar(taken(layout.title))
        if layout.cause:
            text = with_stated_causes(cause, effect or title, text)
        if UNTYPED in self._notation:
            fields = {column: cell for column, cell in fields.items() if cell != ""}
        return Document(self.source, name or place, title, text, fields, None if name else row)


def _taken(fields: dict[str, Any], field: Field | None, layout: Layout) -> tuple[Any, Any]:
    """A field's value, and the other fields."""
    if field in layout.cuts:
        cut = layout.cuts[field]
        return cut.joined(fields), {k: v for k, v in fields.items() if k not in cut.columns}
    return take(fields, field) if field else (None, fields)


def _scalar(value: object) -> str:
    """A value as text, which is empty if the value is missing."""
    is_missing = value is None or (isinstance(value, float) and math.isnan(value))
    return "" if is_missing else str(value).strip()
