"""Draws evidence: a sentence with its cause and effect highlighted."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.console import Console, ConsoleOptions
from rich.text import Text

from whybase.repl.output.terminal import CAUSE, EFFECT, QUIET

if TYPE_CHECKING:
    from whybase.answers import Evidence

# Wrapping at spaces wastes about this much of each line.
_RAGGED_CHARS = 6


@dataclass(frozen=True)
class Excerpt:
    """As much of a sentence as fits two lines, and always the whole of both ends of its link."""

    evidence: Evidence

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        item = self.evidence
        source = item.document if item.kind == "sequence" else f"{item.document} · {item.kind}"
        first, last = _around_link(item, 2 * (options.max_width - _RAGGED_CHARS) - len(source))
        yield Text.assemble(
            "…" * (first > 0),
            highlighted(item)[first:last],
            "…" * (last < len(item.sentence)),
            (f"  {source}", QUIET),
        )


def _around_link(item: Evidence, room: int) -> tuple[int, int]:
    """The span of both ends, and of as many whole words beside them as fit `room` characters."""
    spans = [span for span in (item.cause_span, item.effect_span) if span]
    start, end = min(start for start, _ in spans), max(end for _, end in spans)
    spare = max(room - (end - start), 0)
    # Each side gets half of what is spare, and whatever the other side cannot use.
    before = min(start, max(spare // 2, spare - (len(item.sentence) - end)))
    first = item.sentence.find(" ", start - before - 1) + 1 if before < start else 0
    last = end + spare - before
    if last < len(item.sentence):
        last = item.sentence.rfind(" ", 0, last + 1)
    return min(first, start), max(last, end)


def highlighted(item: Evidence) -> Text:
    text = Text(item.sentence)
    text.stylize(EFFECT, *item.effect_span)
    if item.cause_span:
        text.stylize(CAUSE, *item.cause_span)
    return text
