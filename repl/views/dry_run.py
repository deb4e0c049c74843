"""What `build --dry-run` prints."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING

from whybase.repl.output.terminal import counted

if TYPE_CHECKING:
    from whybase.ingest import BuildSummary

_MAX_TABLES = 10
_MAX_CHARS = 400


def dry_run_view(summary: "BuildSummary", file: Path) -> Iterator[str]:
    assert summary.preview
    tables = summary.preview.tables
    for table in tables[:_MAX_TABLES]:
        yield table.source
        yield _line("text", ", ".join(table.text))
        yield _line("id", table.id or "none; name one with --id-field, so that edits replace")
        yield from [_line("title", table.title)] if table.title else []
        yield _line("fields", ", ".join(table.fields) or "none")
        yield ""
    if len(tables) > _MAX_TABLES:
        yield from [f"And {counted(len(tables) - _MAX_TABLES, 'more table')}.", ""]
    for document in summary.preview.documents:
        yield document.name
        yield from [_line("title", document.title)] if document.title else []
        yield _line("text", document.text)
        if document.fields:
            yield _line("fields", ", ".join(f"{k} = {v}" for k, v in document.fields.items()))
        yield ""
    yield (
        f"Would add {counted(summary.added, 'document')}, replace "
        f"{counted(summary.replaced, 'old version')} and skip {summary.unchanged:,} unchanged."
    )
    yield f"{file} would hold {counted(summary.documents, 'document')}. Nothing was written."


def _line(label: str, value: str) -> str:
    return f"  {label:<7} {shorten(value[: 2 * _MAX_CHARS], _MAX_CHARS, placeholder=' ...')}"
