"""What the readers of line-by-line lexicons share."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from whybase.database.store import Store
from whybase.english.tokens import fold
from whybase.ingest.sources.decoding import head_text, lines
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.tables.csv_rows import find_separator, split_line
from whybase.ingest.storage.rows import insert_rows

_REMARKS = ("# ", "```")


def entries(
    file: Input, entry: re.Pattern[str], layout: str, *, has_preamble: bool = False
) -> Iterator[re.Match[str]]:
    """Match each line. One that does not fit is logged, unless it is a heading or the preamble."""
    separator, started = find_separator(head_text(file)), False
    for number, line in enumerate(lines(file), 1):
        line = line.strip(" \t\0\x1a")
        if match := entry.fullmatch(line) or entry.fullmatch(_as_published(line, separator)):
            started = True
            yield match
        elif line and not line.startswith(_REMARKS) and (started or not has_preamble):
            file.log.skip(f"not {layout}", file.place(number))


def _as_published(line: str, separator: str) -> str:
    """Undo the quotes and separators that a spreadsheet program adds on saving."""
    return "\t".join(split_line(line, separator)).strip()


def spelling(word: str) -> str:
    """A word or phrase as the tables hold it. Lexicons join phrases with underscores."""
    return " ".join(fold(word).replace("_", " ").replace("\0", " ").split())


def replace_rows(
    store: Store, table: str, rows: Iterable[tuple[Any, ...]], lexicon: str | None = None
) -> int:
    """Put these rows in place of the lexicon's old ones, or of the whole table's."""
    if lexicon:
        store.connection.execute(f"DELETE FROM {table} WHERE lexicon = ?", [lexicon])
    else:
        store.connection.execute(f"DELETE FROM {table}")
    ordered = sorted(rows)
    insert_rows(store, table, ordered)
    return len(ordered)
