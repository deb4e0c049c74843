"""The one shape in which every command hands back its result."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rich.console import RenderableType

from whybase.errors import WhybaseError
from whybase.repl.output.terminal import counted
from whybase.tabular import Rows

# Given the N of `why N`, or None, yields blocks of evidence, which are shown a page at a time.
# It may be lazy, but must hold no cursor open between blocks: that would block a build.
Why = Callable[[int | None], Iterable[RenderableType]]


@dataclass(frozen=True)
class Result:
    data: Any  # for --json: dataclasses, named tuples, dicts, lists, or Rows
    # For people: blocks to show (a generator runs only if they are), or a function that streams.
    view: Iterable[RenderableType] | Callable[[], None]
    rows: Rows | None = None  # for --csv
    why: Why | None = None
    notes: Sequence[str] = ()  # for stderr, in every format
    failed: bool = False  # shown as usual, but the exit status is 1
    sql: Why | None = None  # for `why --sql`


def check_row(row: int, rows: int) -> None:
    """Refuse `why N` for a row that the answer lacks."""
    if row and not rows:
        raise WhybaseError("The answer has no rows, so there is no evidence to show.")
    if row > rows:
        raise WhybaseError(f"The answer has {counted(rows, 'row')}. Pick one.")
