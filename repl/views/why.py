"""Draws what `why` shows: the statements behind the rows of an answer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from whybase.errors import WhybaseError
from whybase.printable import printable
from whybase.repl.output.result import Why
from whybase.repl.output.terminal import QUIET, counted, heading
from whybase.repl.views.highlighting import highlighted
from whybase.repl.views.tallies import Tallies

if TYPE_CHECKING:
    from whybase.answers import Answer, Evidence
    from whybase.knowledge_base import KnowledgeBase

_FETCHED_AT_ONCE = 100


def why_for(kb: KnowledgeBase, rows: Sequence[tuple[str, Answer]]) -> Why:
    """`why N` pages through all that row N counts; `why` gives the clearest few of each row."""

    def why(row: int | None) -> Iterator[RenderableType]:
        if not rows:
            raise WhybaseError("The last question found no evidence.")
        if row is not None and not 1 <= row <= len(rows):
            raise WhybaseError(f"There is no row {row}. The rows run from 1 to {len(rows)}.")
        kb.evidence(rows[0][1], limit=0)  # refuses a file that has changed, or has no text
        return _every_row(rows) if row is None else _one_row(kb, row, *rows[row - 1])

    return why


def _every_row(rows: Sequence[tuple[str, Answer]]) -> Iterator[RenderableType]:
    for number, (title, answer) in enumerate(rows, 1):
        quotes = (Padding.indent(_cited(item), 4) for item in answer.evidence)
        yield Group(_heading(number, title, answer), *quotes, "")


def _one_row(kb: KnowledgeBase, row: int, title: str, answer: Answer) -> Iterator[RenderableType]:
    top: list[RenderableType] = [_heading(row, title, answer)]
    if any(wording.phrase != answer.phrase for wording in answer.beneath):
        beneath = Tallies("Beneath it, in documents: ", answer.beneath, "")
        top.append(Padding.indent(beneath.text(), 4))
    width = len(str(answer.count))
    for offset in range(0, answer.count, _FETCHED_AT_ONCE):
        for number, item in enumerate(kb.evidence(answer, offset, _FETCHED_AT_ONCE), offset + 1):
            quote = Padding.indent(_cited(item, f"{number:>{width}}/{answer.count} · "), 4)
            yield Group(*(top if number == 1 else ()), "", quote)


def _heading(number: int, title: str, answer: Answer) -> Text:
    return heading(f"{number:>2}  {title}", support(answer) + " · thin" * answer.thin)


def support(answer: Answer) -> str:
    """What an answer rests on: "5 statements in 4 documents (3 stated, 2 implied), 1 hedged"."""
    kinds = {"stated": answer.stated, "implied": answer.implied}
    each = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items() if count)
    text = f"{counted(answer.count, 'statement')} in {counted(answer.documents, 'document')}"
    return text + f" ({each})" * bool(each) + f", {answer.hedged:,} hedged" * bool(answer.hedged)


def how_told(kind: str, cue: str) -> str:
    return f"{kind}: {cue}" if cue else kind


def _cited(item: Evidence, prefix: str = "") -> Group:
    source = [
        printable(item.document),
        how_told(item.kind, item.pattern),
        *["hedged"] * item.hedged,
    ]
    return Group(highlighted(item), Text(prefix + " · ".join(source), QUIET))
