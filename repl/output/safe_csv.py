"""Writes CSV in which users' text stays text when a spreadsheet opens it."""

import csv
import io
import os
import re
import stat
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from whybase.errors import WhybaseError
from whybase.printable import printable
from whybase.repl.output.new_files import new_file
from whybase.repl.output.result import Rows

# The openings that OWASP lists under "CSV injection", full-width forms included.
_FORMULA = re.compile(r"\t|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?\d+(?:\.\d+)?")


def write_csv(file: TextIO, columns: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    # Without the mark, Excel misreads UTF-8. A program at the end of a pipe does not expect one.
    if _is_an_empty_file(file):
        file.write("\ufeff")
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows(map(_cell, row) for row in rows)


def save_csv(path: Path, rows: Rows, origin: Path, *, force: bool) -> None:
    """Write a new file. A name such as "causes.xlsx" is refused: no spreadsheet would open it."""
    if path.suffix.lower() not in ("", ".csv", ".txt"):
        raise WhybaseError(f"This writes CSV, so name the file {path.with_suffix('.csv')}.")
    with new_file(path, [origin], force=force) as file:
        write_csv(file, rows.columns, rows.values)


def _is_an_empty_file(file: TextIO) -> bool:
    file.flush()
    try:
        status = os.fstat(file.fileno())
    except io.UnsupportedOperation:
        return False
    return stat.S_ISREG(status.st_mode) and not status.st_size


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value.hex() if isinstance(value, bytes) else value
    if value[:1].isalnum() and value.isprintable():  # as nearly all are, and quicker to tell
        return value
    text = printable(value.replace("\r\n", "\n"))
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
