"""Draws the result of `find`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.console import Console, ConsoleOptions, RenderableType
from rich.text import Text

from whybase.repl.output import terminal
from whybase.repl.output.terminal import CAUSE, QUIET, counted
from whybase.repl.views.answer_scope import no_evidence

if TYPE_CHECKING:
    from whybase.answers import Concordance
    from whybase.answers.concordance import Hit

# With less room than this for the text, or with piped output's endless line, nothing is aligned.
_ALIGNED_WIDTHS = range(40, 400)


def concordance_view(result: Concordance) -> Iterator[RenderableType]:
    if not result.hits:
        yield no_evidence(result.suggestions)
        return
    total = "too many sentences to count"
    if result.count is not None and result.documents is not None:
        total = f"{counted(result.count, 'hit')} in {counted(result.documents, 'document')}"
    shown = "" if len(result.hits) == result.count else f"; the first {len(result.hits):,} follow"
    yield terminal.heading(result.words, total + shown)
    yield _Lines(result.hits)


@dataclass(frozen=True)
class _Lines:
    """Hits with their words in one column, and as much on each side as there is room for."""

    hits: Sequence[Hit]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        name_width = max(len(hit.document) for hit in self.hits)
        room = options.max_width - name_width - 2
        for hit in self.hits:
            text = Text(hit.sentence)
            text.stylize(CAUSE, *hit.span)
            if room in _ALIGNED_WIDTHS:
                start, end = hit.span
                left = max(room - (end - start), 0) // 2
                lead = hit.sentence[:start]
                lead = lead.rjust(left) if len(lead) <= left else f"…{lead[len(lead) - left + 1 :]}"
                text = Text.assemble(lead, text[start:])
                text.truncate(room, overflow="ellipsis")
            yield Text.assemble((hit.document.ljust(name_width + 2), QUIET), text)
