"""Rows of CSV or TSV, whatever the separator, with a broken quote confined to its own line."""

import csv
import re
from collections import Counter, deque
from collections.abc import Collection, Iterator
from itertools import islice

from whybase.ingest.sources.decoding import head_text, lines
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.limits import MAX_RECORD_CHARS
from whybase.ingest.sources.tables.column_names import FAMILIAR_NAMES, name_key
from whybase.ingest.sources.tables.cut_text import trimmed
from whybase.ingest.sources.tables.headers import SAMPLE_ROWS, Row, as_table, is_name

# In order of preference: where two fit equally, the one that is rarer in prose is meant.
SEPARATORS = "\t;|,"
_ONE_COLUMN = "\x1f"  # a separator that no text has
# Leaves room for a title, or for a last row that the sample cuts short.
_EVEN_SHARE = 0.75
# Each open quote is followed to the next one, so this bounds the work to seconds.
_MAX_LINES_REREAD = 10_000_000
_HEADER_CHARS = 20_000
# Below a title, the column names are looked for in this many rows that have a separator.
_HEADER_ROWS = 5
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)


def delimited_rows(file: Input) -> Iterator[Row]:
    """Every row, empty ones too, numbered as a spreadsheet would show them."""
    head = head_text(file)
    source = _Rewindable(lines(file))
    if hint := _EXCEL_HINT.match(head):
        next(source)
    separator = hint[1] if hint else find_separator(head)
    # A piece of a cut narrative may start with the space between two words.
    keep_spaces = _may_have_cut_text(head, separator)
    reader = _reader(source, separator, strict=True, keep_spaces=keep_spaces)
    number = width = lines_reread = 0
    while True:
        number += 1
        source.taken.clear()
        try:
            cells = next(reader)
            if separator == "\t" and _are_whole_rows(source.taken, width):
                raise csv.Error
            width = len(cells) or width
        except StopIteration:
            return
        except csv.Error:
            if (lines_reread := lines_reread + len(source.taken) - 1) > _MAX_LINES_REREAD:
                problem = f"has many quotes that never close, as in row {number:,}. Save it again"
                raise file.unreadable(problem) from None
            cells = _split_leniently(source.rewind_to_second(), separator, width)
            # Most TSV files do not quote, so a quote in a whole row is just text.
            if separator != "\t" or len(cells) != width:
                file.log.repair("a stray quotation mark", file.place(number))
        yield Row(number, list(map(trimmed, cells)))


def find_separator(head: str) -> str:
    """The separator that gives most rows the same number of cells."""
    samples = {separator: _sample_rows(head, separator) for separator in SEPARATORS}
    separator = max(SEPARATORS, key=lambda separator: _evenness(samples[separator]))
    return _ONE_COLUMN if _is_punctuation(separator, samples[separator], head) else separator


def looks_delimited(head: str, expected: Collection[str]) -> bool:
    """Whether text that may as well be prose is a table: even rows under a row of names."""
    rows = _sample_rows(head, find_separator(head))
    table = as_table((Row(line, cells) for line, cells in enumerate(rows)), expected)
    if table.header is None or len(rows) < 2:
        return False
    keys = {name_key(name) for name in table.names}
    if keys.intersection(map(name_key, expected)):
        return True
    names = table.header.cells
    # Prose has a space after its commas, and seldom the same number of them on every line.
    is_tight = any(separator.join(names[:2]) in head for separator in SEPARATORS)
    is_even = sum(len(row) == len(names) for row in rows) >= _EVEN_SHARE * len(rows)
    is_telling = len(names) > 2 or (len(names) == 2 and bool(keys & FAMILIAR_NAMES))
    return is_tight and is_even and is_telling and all(names[1:])


def split_line(line: str, separator: str) -> list[str]:
    return next(_reader(iter([line]), separator, strict=False))


def _may_have_cut_text(head: str, separator: str) -> bool:
    """Whether two neighbouring columns have names such as NARR1 and NARR2."""
    pattern = rf'\b([^\W\d]+ ?0?)1"?{re.escape(separator)}"?(?:\1)2'
    return bool(re.search(pattern, head[:_HEADER_CHARS]))


def _sample_rows(head: str, separator: str) -> list[list[str]]:
    rows = _reader(iter(re.findall(r".*\n|.+", head)), separator, strict=False)
    return list(islice((row for row in rows if "".join(row).strip()), SAMPLE_ROWS))


def _is_punctuation(separator: str, rows: list[list[str]], head: str) -> bool:
    """Whether the separator is only punctuation, in the text of a table with one column.

    A lone first cell may name that column, or be a title above several.
    """
    split = [row for row in rows if len(row) > 1]
    if not split or len(rows[0]) > 1:
        return not split
    if not any(all(map(is_name, filter(None, row))) for row in split[:_HEADER_ROWS]):
        return True
    always_spaced = head.count(separator) == head.count(separator + " ")
    is_ragged = 2 * len(split) <= len(rows) or _evenness(rows[rows.index(split[0]) :]) < 1
    return always_spaced and (is_ragged or name_key(rows[0][0]) in FAMILIAR_NAMES)


def _evenness(rows: list[list[str]]) -> float:
    """The share of rows that have the commonest number of cells, other than one."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values()) / len(rows) if widths else 0


def _reader(
    source: Iterator[str], separator: str, *, strict: bool, keep_spaces: bool = False
) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARS))
    return csv.reader(source, delimiter=separator, skipinitialspace=not keep_spaces, strict=strict)


def _are_whole_rows(taken: list[str], width: int) -> bool:
    """Whether what looked like one quoted cell over several lines is several unquoted TSV rows."""
    return len(taken) > 1 and width > 1 and all(line.count("\t") == width - 1 for line in taken)


def _split_leniently(line: str, separator: str, width: int) -> list[str]:
    as_typed = line.split(separator)
    if len(as_typed) == width or separator == "\t":
        return as_typed
    return split_line(line, separator)


class _Rewindable:
    """Lines for the csv module, which can be handed back when a quote never closes."""

    def __init__(self, source: Iterator[str]) -> None:
        self._source = source
        self._returned: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        line = self._returned.popleft() if self._returned else next(self._source)
        self.taken.append(line)
        return line + "\n"

    def rewind_to_second(self) -> str:
        """Return the first line taken, and read the others again."""
        self._returned.extendleft(reversed(self.taken[1:]))
        return self.taken[0]
