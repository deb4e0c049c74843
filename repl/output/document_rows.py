"""Lays each document's causes and fields out flat, for a spreadsheet."""

from collections.abc import Sequence
from typing import Any

from whybase.answers.document_causes import DocumentCause
from whybase.database.user_sql import distinct_names
from whybase.repl.output.result import Rows

_COLUMNS = ("document", "cause", "effect", "kind", "document_id", "count_once")


def as_rows(found: Sequence[DocumentCause]) -> Rows:
    own = [*_COLUMNS, *["title"] * any(row.title for row in found)]
    # A pivot table ignores the case of its headings, and many sources have a "CAUSE".
    names = [f"{n} (field)" if n.lower() in own else n for n in (found[0].fields if found else ())]
    values = (
        [*(getattr(row, name) for name in own), *map(_cell, row.fields.values())] for row in found
    )
    return Rows(distinct_names([*own, *names]), values)


def _cell(value: Any) -> Any:
    return "; ".join(map(str, value)) if isinstance(value, list) else value
