"""Draws a line of phrases, each with its number of documents."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.console import Console, ConsoleOptions
from rich.text import Text

from whybase.repl.output.terminal import QUIET

if TYPE_CHECKING:
    from whybase.answers import Answer
    from whybase.answers.results import Tally


@dataclass(frozen=True)
class Tallies:
    """Phrases with their numbers of documents: as many as fit one line, and at least one."""

    lead: str
    entries: Sequence[Tally | Answer]
    style: str = QUIET

    def text(self, count: int | None = None) -> Text:
        listed = (
            Text.assemble(
                (entry.phrase, self.style),
                (f" {entry.documents:,}{' thin' * getattr(entry, 'thin', False)}", QUIET),
            )
            for entry in self.entries[:count]
        )
        text = Text.assemble((self.lead, QUIET), Text(" · ", QUIET).join(listed))
        return text.append(" …" if count and count < len(self.entries) else "", QUIET)

    def fitted(self, width: int) -> Text:
        shorter = (self.text(count) for count in range(len(self.entries), 1, -1))
        return next((text for text in shorter if text.cell_len <= width), self.text(1))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        yield self.fitted(options.max_width)
