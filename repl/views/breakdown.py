"""Draws what `--by` adds to an answer or an overview, and gives its rows for `--csv`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.text import Text

from whybase.answers import Answers
from whybase.repl.output import terminal
from whybase.repl.output.result import Rows
from whybase.repl.output.terminal import HEADING, QUIET, share

if TYPE_CHECKING:
    from whybase.answers import Overview


def breakdown(result: Answers | Overview) -> Iterator[RenderableType]:
    """Each group's size, its coverage and its commonest answer. Nothing without `--by`."""
    if not result.groups:
        return
    is_story, heading = False, "commonest event"
    if isinstance(result, Answers):
        is_story = bool(result.sequence) and result.is_story
        side = "before" if result.question == "causes" else "after"
        heading = f"commonest just {side}" if is_story else "commonest answer"
    rows = []
    for group in result.groups:
        coverage = group.coverage
        tallies = group.sequence if is_story else group.answers
        best = max(tallies, key=lambda tally: tally.documents, default=None)
        mentions = coverage.mentions
        rows.append(
            {
                "": "(none)" if group.value is None else group.value,
                "documents": coverage.documents,
                "mention it": None
                if mentions is None
                else _with_share(mentions, coverage.documents),
                "explained": coverage.explained,
                "unknown": coverage.unknown,
                heading: f"{best.phrase} ({best.documents:,})" if best and best.documents else None,
            }
        )
    columns = [name for name in rows[0] if any(row[name] is not None for row in rows)]
    yield ""
    yield Text(f"By {result.by}", HEADING)
    yield terminal.table(columns, ([row[name] for name in columns] for row in rows))


def group_rows(result: Answers | Overview) -> Rows:
    figures = ["documents", "mentions", "explained", "unknown", "in_sequence"]
    rows = [
        [
            group.value,
            *(getattr(group.coverage, figure) for figure in figures),
            *(tally.documents for tally in group.answers + group.sequence),
        ]
        for group in result.groups
    ]
    if isinstance(result, Answers):
        phrases = [answer.phrase for answer in result.answers]
        phrases += [f"{answer.phrase} (sequence)" for answer in result.sequence]
    else:
        phrases = [event.phrase for event in result.events]
    return Rows([str(result.by), *figures, *phrases], rows)


def _with_share(part: int, whole: int) -> Text:
    return Text.assemble(f"{part:,}", (f"{share(part, whole):>5}", QUIET), justify="right")
