"""Shows rows of any shape: as a table or as records in a terminal, and tab-separated in a pipe."""

import sys
from collections.abc import Sequence
from itertools import chain, islice

from rich.table import Table
from rich.text import Text

from whybase.printable import printable
from whybase.repl.output import terminal
from whybase.repl.output.result import Rows

# Nobody scrolls further than this, and a view of a large file has tens of millions of rows.
TERMINAL_ROWS = 200
_TERMINAL_CELL_CHARACTERS = 2000
# Text folded into a narrower column than this is hard to read.
_READABLE_WIDTH = 24
_ONE_LINE = str.maketrans({"\t": "\\t", "\n": "\\n"})


def show(rows: Rows) -> None:
    if not rows.columns:
        return
    if sys.stdout.isatty():
        _show_in_terminal(rows)
        return
    for row in chain([rows.columns], rows.values):
        print("\t".join(printable(_text(value)).translate(_ONE_LINE) for value in row))


def _show_in_terminal(rows: Rows) -> None:
    values = list(islice(rows.values, TERMINAL_ROWS + 1))
    cells = [[_cell(value) for value in row] for row in values[:TERMINAL_ROWS]]
    widths = [max(map(len, column)) for column in zip(rows.columns, *cells, strict=True)]
    if sum(min(width, _READABLE_WIDTH) + 2 for width in widths) <= terminal.console().width:
        terminal.show(_table(rows.columns, cells, values, widths))
    else:
        for row in cells:
            names = (Text(name, terminal.QUIET) for name in rows.columns)
            terminal.show(terminal.table(["", ""], zip(names, row, strict=True), header=False), "")
    if len(values) > TERMINAL_ROWS:
        terminal.note(f"The first {TERMINAL_ROWS} rows. --csv, --json or a pipe gives them all.")
    else:
        terminal.note(terminal.counted(len(values), "row"))


def _table(
    columns: Sequence[str], cells: list[list[Text]], values: list[Sequence], widths: list[int]
) -> Table:
    table = terminal.table(columns, cells)
    for index, column in enumerate(table.columns):
        column.no_wrap = widths[index] <= _READABLE_WIDTH
        if any(isinstance(row[index], int | float) for row in values):
            column.justify = "right"
    return table


def _cell(value: object) -> Text:
    if isinstance(value, float):  # four decimal places or, if it is small, three figures
        return Text(str(round(value, 4) if abs(value) >= 0.01 else float(f"{value:.3g}")))
    if isinstance(value, bytes) and len(value) > _READABLE_WIDTH:
        return Text(terminal.counted(len(value), "byte"), terminal.QUIET)
    text = Text(printable(_text(value)), terminal.QUIET if value is None else "")
    text.truncate(_TERMINAL_CELL_CHARACTERS, overflow="ellipsis")
    return text


def _text(value: object) -> str:
    return "NULL" if value is None else value.hex() if isinstance(value, bytes) else str(value)
