"""Draws evidence: a sentence with its cause and effect highlighted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from whybase.errors import WhybaseError
from whybase.printable import printable
from whybase.repl.output.result import Why
from whybase.repl.output.terminal import CAUSE, EFFECT, HEADING, QUIET, counted

if TYPE_CHECKING:
    from whybase.answers import Answer, Evidence
    from whybase.answers.results import Tally
    from whybase.knowledge_base import KnowledgeBase

# Wrapping at spaces wastes about this much of each line.
_RAGGED_CHARS = 6
_FETCHED_AT_ONCE = 100


@dataclass(frozen=True)
class Excerpt:
    """As much of a sentence as fits two lines, and always the whole of both ends of its link."""

    evidence: Evidence

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        item = self.evidence
        source = item.document if item.kind == "sequence" else f"{item.document} · {item.kind}"
        room = 2 * (options.max_width - _RAGGED_CHARS) - len(source)
        spans = sorted(span for span in (item.cause_span, item.effect_span) if span)
        start, end = spans[0][0], max(end for _, end in spans)
        spare = max(room - (end - start), 0)
        before = min(start, max(spare // 2, spare - (len(item.sentence) - end)))
        first = item.sentence.find(" ", start - before - 1) + 1 if before < start else 0
        last = end + spare - before
        if last < len(item.sentence):
            last = item.sentence.rfind(" ", 0, last + 1)
        first, last = min(first, start), max(last, end)
        text = highlighted(item)[first:last]
        yield Text.assemble(
            "…" * (first > 0),
            text,
            "…" * (last < len(item.sentence)),
            (f"  {source}", QUIET),
        )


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


def highlighted(item: Evidence) -> Text:
    text = Text(item.sentence)
    text.stylize(EFFECT, *item.effect_span)
    if item.cause_span:
        text.stylize(CAUSE, *item.cause_span)
    return text


def indented(block: RenderableType, columns: int) -> Padding:
    return Padding(block, (0, 0, 0, columns), expand=False)


def why_for(kb: KnowledgeBase, rows: Sequence[tuple[str, Answer]]) -> Why:
    """`why N` pages through all that row N counts; `why` gives the clearest few of each row."""

    def why(row: int | None) -> Iterator[RenderableType]:
        if not rows:
            raise WhybaseError("The last question found no evidence.")
        if row is not None and not 1 <= row <= len(rows):
            raise WhybaseError(f"There is no row {row}. The rows run from 1 to {len(rows)}.")
        kb.evidence(rows[0][1], limit=0)  # refuses a file that has changed, or has no text
        return _overview(rows) if row is None else _pages(kb, row, *rows[row - 1])

    return why


def _overview(rows: Sequence[tuple[str, Answer]]) -> Iterator[RenderableType]:
    for number, (title, answer) in enumerate(rows, 1):
        quotes = (indented(_cited(item), 4) for item in answer.evidence)
        yield Group(_heading(number, title, answer), *quotes, "")


def _pages(kb: KnowledgeBase, row: int, title: str, answer: Answer) -> Iterator[RenderableType]:
    heading: list[RenderableType] = [_heading(row, title, answer)]
    if any(wording.phrase != answer.phrase for wording in answer.beneath):
        beneath = Tallies("Beneath it, in documents: ", answer.beneath, "")
        heading.append(indented(beneath.text(), 4))
    width = len(str(answer.count))
    for offset in range(0, answer.count, _FETCHED_AT_ONCE):
        for number, item in enumerate(kb.evidence(answer, offset, _FETCHED_AT_ONCE), offset + 1):
            quote = indented(_cited(item, f"{number:>{width}}/{answer.count} · "), 4)
            yield Group(*(heading if number == 1 else ()), "", quote)


def _heading(number: int, title: str, answer: Answer) -> Text:
    return Text.assemble(
        (f"{number:>2}  {title}", HEADING), (f"  {support(answer)}{' · thin' * answer.thin}", QUIET)
    )


def support(answer: Answer) -> str:
    """Such as "5 statements in 4 documents (3 stated, 2 implied), 1 hedged"."""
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
