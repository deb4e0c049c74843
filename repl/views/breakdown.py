"""Draws what `--by` adds to an answer or an overview."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.text import Text

from whybase.answers import Answers
from whybase.repl.output import terminal
from whybase.repl.output.terminal import CAUSE, EFFECT, HEADING, QUIET, share
from whybase.repl.views.trend_lines import trend_lines

if TYPE_CHECKING:
    from whybase.answers import Group, Overview


def breakdown(result: Answers | Overview) -> Iterator[RenderableType]:
    """Each group's size, coverage and commonest answer, and any trends. Nothing without `--by`."""
    if not result.groups:
        return
    is_story, heading, style = False, "commonest event", CAUSE
    if isinstance(result, Answers):
        is_story = bool(result.sequence) and result.is_story
        looks_back = result.question in ("causes", "before")
        side, style = ("before", CAUSE) if looks_back else ("after", EFFECT)
        heading = f"commonest just {side}" if is_story else "commonest answer"
    groups = {group.value: group for group in result.groups}
    periods = result.trends[0].periods if result.trends else ()
    rows = [
        _cells(groups[value], heading, is_story) if value in groups else {"": value, "documents": 0}
        for value in dict.fromkeys([*periods, *groups])
    ]
    columns = [name for name in rows[0] if any(row.get(name) is not None for row in rows)]
    yield ""
    yield Text(f"By {result.by}", HEADING)
    yield terminal.table(columns, ([row.get(name) for name in columns] for row in rows))
    if periods:
        sizes = [groups[value].coverage.documents if value in groups else 0 for value in periods]
        yield from trend_lines(result.trends, sizes, style)


def _cells(group: Group, heading: str, is_story: bool) -> dict[str, object]:
    coverage = group.coverage
    tallies = group.sequence if is_story else group.answers
    best = max(tallies, key=lambda tally: tally.documents, default=None)
    return {
        "": "(none)" if group.value is None else group.value,
        "documents": coverage.documents,
        "mention it": _with_share(coverage.mentions, coverage.documents),
        "answer found": _with_share(coverage.explained, coverage.documents),
        "unknown": coverage.unknown,
        heading: f"{best.phrase} ({best.documents:,})" if best and best.documents else None,
    }


def _with_share(part: int | None, whole: int) -> Text | None:
    if part is None:
        return None
    return Text.assemble(f"{part:,}", (f"{share(part, whole):>5}", QUIET), justify="right")
