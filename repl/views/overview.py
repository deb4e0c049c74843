"""Draws the result of `overview`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType
from rich.padding import Padding
from rich.text import Text

from whybase.repl.output.terminal import (
    CAUSE,
    EFFECT,
    HEADING,
    QUIET,
    bar,
    heading,
    pastable,
    unbold,
)
from whybase.repl.views.answer_scope import THIN_LEGEND, conditions, coverage_lines, thin_warning
from whybase.repl.views.breakdown import breakdown
from whybase.repl.views.tallies import Tallies

if TYPE_CHECKING:
    from whybase.answers import Answer, Event, Overview

_BAR_COLUMNS = 12
# Longer names get a line of their own, so that one of them does not push every bar away.
_WIDEST_NAME = 40
# The widest terminal in common use; piped output has no edge.
_WIDEST_LINE = 120
_GAP = 3


def numbered(result: Overview) -> list[tuple[str, Answer]]:
    """Each row that `why N` can name, with a title for its evidence."""
    return [
        *((f"anything → {event.phrase}", event.support) for event in result.events),
        *((f"{cause.phrase} → anything", cause) for cause in result.causes),
    ]


def view(result: Overview, line_for: Callable[[str], str]) -> Iterator[RenderableType]:
    """`line_for` gives what to type, in the REPL or in a shell, to run a command."""
    rows = [answer for _, answer in numbered(result)]
    yield Text.assemble(("Overview", HEADING), conditions(result.where, result.stated_only))
    yield from coverage_lines(result.coverage, "a cause")
    yield from thin_warning(rows)
    if not rows:
        yield from ("", "whybase found no causal link, so it has nothing to rank.")
    if result.events:
        yield from (
            "",
            heading("What happens most", "documents with a cause ← its leading causes"),
        )
        yield _Events(result.events)
    if result.causes:
        yield from ("", heading("The commonest causes, of anything", "documents"))
        yield _Causes(result.causes, len(result.events) + 1)
    if any(row.thin for row in [*rows, *(c for event in result.events for c in event.causes)]):
        yield from ("", Text(THIN_LEGEND, QUIET))
    yield from breakdown(result)
    if result.questions:
        yield from (
            "",
            heading("Ask next", "or open a row with `why N` (in a shell, --why-row N)"),
        )
        yield from (pastable(line_for(question)) for question in result.questions)


def _rows(answers: Sequence[Answer], first: int, style: str, bar_columns: int) -> list[list[Text]]:
    """Each answer's lines: its number, name, bar and count. All last lines are of one width."""
    most = max(answer.documents for answer in answers)
    name_width = max((n for a in answers if (n := cell_len(a.phrase)) <= _WIDEST_NAME), default=0)
    digits, any_thin = max(len(str(first + len(answers) - 1)), 2), any(a.thin for a in answers)
    rows = []
    for number, answer in enumerate(answers, first):
        lines = [Text.assemble((f"{number:>{digits}}  ", QUIET), (answer.phrase, style))]
        if cell_len(answer.phrase) > name_width:
            lines.append(Text())
        lines[-1].pad_right(digits + name_width + 4 - lines[-1].cell_len)
        if bar_columns:
            drawn = bar(answer.documents / most, bar_columns, unbold(style))
            lines[-1].append(drawn).append(" ")
        lines[-1].append(f"{answer.documents:,}".rjust(len(f"{most:,}")))
        lines[-1].append(" thin" if answer.thin else "     " * any_thin, QUIET)
        rows.append(lines)
    return rows


@dataclass(frozen=True)
class _Events:
    """Each event's causes stand beside it if all of them fit there, and else below it."""

    events: Sequence[Event]

    def __rich_console__(
        self, console: Console, options: ConsoleOptions
    ) -> Iterator[RenderableType]:
        rows = _rows([event.support for event in self.events], 1, EFFECT, _BAR_COLUMNS)
        causes = [Tallies("← ", event.causes, unbold(CAUSE)) for event in self.events]
        width = rows[0][-1].cell_len + 2 + max(each.text().cell_len for each in causes)
        for (*above, line), leading in zip(rows, causes, strict=True):
            yield from above
            if width <= options.max_width:
                yield Text.assemble(line, "  ", leading.text())
            else:
                yield from (line, Padding.indent(leading, 6))


@dataclass(frozen=True)
class _Causes:
    """In as many columns as fit, so that the events stay on the screen."""

    causes: Sequence[Answer]
    first_number: int

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        rows = _rows(self.causes, self.first_number, CAUSE, 0)
        lines = [line for row in rows for line in row]
        room = min(options.max_width, _WIDEST_LINE) + _GAP
        columns = max(room // (lines[-1].cell_len + _GAP), 1) if len(lines) == len(rows) else 1
        height = ceil(len(lines) / columns)
        yield from (Text(" " * _GAP).join(lines[top::height]) for top in range(height))
