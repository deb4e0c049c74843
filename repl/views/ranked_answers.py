"""Draws the result of `causes`, `effects`, `before` and `after`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType
from rich.padding import Padding
from rich.text import Text

from whybase.repl.output import terminal
from whybase.repl.output.result import Result
from whybase.repl.output.terminal import CAUSE, EFFECT, HEADING, QUIET, bar
from whybase.repl.views.answer_scope import (
    THIN_LEGEND,
    conditions,
    counted_as_lines,
    coverage_lines,
    nearby_lines,
    nothing_found,
    thin_warning,
)
from whybase.repl.views.breakdown import breakdown
from whybase.repl.views.highlighting import Excerpt
from whybase.repl.views.why import why_for

if TYPE_CHECKING:
    from whybase.answers import Answer, Answers
    from whybase.knowledge_base import KnowledgeBase

# Any wider, and the eye loses the way from a phrase to its bar.
_WIDEST_LINE = 110
_BAR_COLUMNS = 14
_NEGATED_ROWS = 3
# One document reaches 0.4 and two 0.6; only several patterns can pass 0.8.
_SUPPORT_MARKS = (0.0, 0.5, 0.8)


class Wording(NamedTuple):
    """How one of the four questions is worded and coloured."""

    heading: str
    sought: str
    style: str
    side: str = ""  # of the sequence that is shown beside a causal answer

    def link(self, asked: str, answer: str, arrow: str) -> str:
        ends = (answer, asked) if self.style == CAUSE else (asked, answer)
        return f" {arrow} ".join(ends)


_ANYTHING = "anything"
_ORDER_ONLY = "a sequence, not a stated cause"
WORDINGS = {
    "causes": Wording("Causes", "a cause", CAUSE, "before"),
    "effects": Wording("Effects", "an effect", EFFECT, "after"),
    "before": Wording(f"Just before: {_ORDER_ONLY}", "what came before", CAUSE),
    "after": Wording(f"Just after: {_ORDER_ONLY}", "what came after", EFFECT),
}


class Section(NamedTuple):
    kind: str
    heading: str
    arrow: str
    answers: Sequence[Answer]


def answers_result(kb: KnowledgeBase, found: Answers, limit: int) -> Result:
    parts = _sections(found, limit)
    why = why_for(kb, _numbered(found, parts))
    return Result(found, _view(found, parts), found.rows(), why, found.notes)


def _sections(result: Answers, limit: int) -> list[Section]:
    """What is shown, in the order in which it is numbered."""
    wording = WORDINGS[result.question]
    if not wording.side:
        return [Section("sequence", wording.heading, "then", result.answers)]
    sequence = result.sequence if result.is_story else result.sequence[: (limit + 1) // 2]
    heading = f"Stated {result.question}" if result.stated_only else wording.heading
    return [
        Section("causal", heading, "→", result.answers),
        Section("unknown", "Said to be unknown", "→", [result.unknown] if result.unknown else []),
        Section("sequence", WORDINGS[wording.side].heading, "then", sequence),
        Section(
            "negated", "Denied: said not to be so", "did not cause", result.negated[:_NEGATED_ROWS]
        ),
    ]


def _numbered(result: Answers, parts: list[Section]) -> list[tuple[str, Answer]]:
    """Each row that `why N` can name, with a title for its evidence."""
    link = WORDINGS[result.question].link
    return [
        (link(asked, answer.phrase, part.arrow), answer)
        for part in parts
        for _, asked, answer in _tree(result.phrase or _ANYTHING, part.answers)
    ]


def _view(result: Answers, parts: list[Section]) -> Iterator[RenderableType]:
    wording = WORDINGS[result.question]
    narrowed = conditions(result.where, False, result.exact, result.without)
    yield Text.assemble((result.title, HEADING), narrowed)
    yield from coverage_lines(result.coverage, wording.sought, wording.side)
    yield from counted_as_lines(result, result.exact)
    rows = [answer for _, answer in _numbered(result, parts)]
    if not (rows or result.imported):
        yield ""
        yield from nothing_found(result)
    yield from nearby_lines(result, wording.style)
    if not result.imported:
        yield from thin_warning(rows if result.is_story else result.answers)
    yield from _ranking(parts, wording.style, result.stated_only)
    if any(answer.thin for answer in rows):
        yield from ("", Text(THIN_LEGEND, QUIET))
    yield from _imported(result, wording.style)
    yield from breakdown(result)


def _ranking(parts: list[Section], style: str, stated_only: bool) -> Iterator[RenderableType]:
    rows = [list(_tree("", part.answers)) for part in parts]
    most = max((answer.documents for part in rows for _, _, answer in part), default=0)
    number = 0
    for part, part_rows in zip(parts, rows, strict=True):
        has_kinds = part.kind == "causal" and not stated_only
        if part_rows:
            columns = f"documents  support{'  stated implied' * has_kinds}"
            yield ""
            yield _Line(Text(part.heading, HEADING), Text(columns, QUIET))
        colour = style if part.kind in ("causal", "sequence") else HEADING
        for level, _, answer in part_rows:
            number += 1
            branch = "  " * (level - 1) + ("← " if style == CAUSE else "→ ") if level else ""
            label = Text.assemble((f"{number:>2}  {branch}", QUIET), (answer.phrase, colour))
            others = [wording for wording in answer.wordings if wording != answer.phrase]
            kinds = f"{answer.stated:>8,}{answer.implied:>8,}" if has_kinds else ""
            yield _Line(label, _figures(answer, most, colour).append(kinds, QUIET), others)
            if answer.evidence and not level:
                yield Padding.indent(Excerpt(answer.evidence[0]), 4)


def _figures(answer: Answer, most: int, style: str) -> Text:
    marks = "".join("●" if answer.confidence > mark else "○" for mark in _SUPPORT_MARKS)
    drawn = bar(answer.documents / most, _BAR_COLUMNS, terminal.unbold(style))
    return Text.assemble(
        drawn, f"{answer.documents:>7,}", (f"  {'thin' if answer.thin else marks:<7}", QUIET)
    )


@dataclass(frozen=True)
class _Line:
    """A label at the left and figures at the right, with as many other wordings as fit between."""

    label: Text
    figures: Text
    wordings: Sequence[str] = ()

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        room = min(options.max_width, _WIDEST_LINE) - self.figures.cell_len - 1
        label = self.label.copy()
        if label.cell_len > room:
            yield label
            label = Text()
        for count in range(len(self.wordings) if label else 0, 0, -1):
            others = f"  ({', '.join(self.wordings[:count])})"
            if label.cell_len + cell_len(others) <= room:
                label.append(others, QUIET)
                break
        yield Text.assemble(label, " " * (room + 1 - label.cell_len), self.figures)


def _tree(
    asked: str, answers: Sequence[Answer], level: int = 0
) -> Iterator[tuple[int, str, Answer]]:
    """Each answer and then its own, with its depth and the phrase that it answers."""
    for answer in answers:
        yield level, asked, answer
        yield from _tree(answer.phrase, answer.answers, level + 1)


def _imported(result: Answers, style: str) -> Iterator[RenderableType]:
    for source in dict.fromkeys(answer.source for answer in result.imported):
        rows = [(Text(a.phrase, style), a.count) for a in result.imported if a.source == source]
        yield ""
        yield Text(f"Imported from {source}", HEADING)
        yield Padding.indent(terminal.table(["", "count"], rows, header=False), 4)
