"""Draws the result of `sketch`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from whybase.repl.output.terminal import HEADING, QUIET, counted, heading
from whybase.repl.views.answer_scope import THIN_LEGEND, coverage_lines, nothing_found, thin_warning
from whybase.repl.views.ranked_answers import WORDINGS

if TYPE_CHECKING:
    from whybase.answers import Answer, Sketch

# Two panes side by side fill 80 columns.
_PANE_PHRASE_COLUMNS = 28
_PANES = {
    "causes": "Causes",
    "effects": "Effects",
    "before": "Just before (sequence)",
    "after": "Just after (sequence)",
}


def numbered(result: Sketch) -> list[tuple[str, Answer]]:
    """Each row that `why N` can name, with a title for its evidence."""
    rows = []
    for name in _PANES:
        wording = WORDINGS[name]
        arrow = "→" if wording.side else "then"
        rows += [(wording.link(result.word, a.phrase, arrow), a) for a in getattr(result, name)]
    return rows


def view(result: Sketch) -> Iterator[RenderableType]:
    facts = [result.pos] if result.pos and result.count else []
    if result.count is not None:
        facts.append(f"seen {counted(result.count, 'time')}")
    yield heading(result.word, " · ".join(facts))
    yield from coverage_lines(result.coverage, "a cause", "before")

    rows = [answer for _, answer in numbered(result)]
    yield from thin_warning(rows)
    panes, number = [], 1
    for name, title in _PANES.items():
        answers = getattr(result, name)
        panes.append(_pane(title, answers, number, WORDINGS[name].style))
        number += len(answers)
    if rows:
        for left, right in (panes[:2], panes[2:]):
            pair = Table.grid(padding=(0, 3))
            pair.add_row(left, right)
            yield from ("", pair)
    else:
        yield from nothing_found(result)
    if any(answer.thin for answer in rows):
        yield from ("", Text(THIN_LEGEND, QUIET))
    if result.collocates:
        company = [Text.assemble(c.word, (f"\xa0{c.count:,}", QUIET)) for c in result.collocates]
        yield from (
            "",
            Text("Often followed by", HEADING),
            Padding.indent(Text("  ").join(company), 3),
        )
    if result.polarity:
        scores = ", ".join(f"{score:+.2f} ({name})" for name, score in result.polarity.items())
        yield from ("", Text.assemble(("Polarity", HEADING), f"  {scores}"))


def _pane(title: str, answers: Sequence[Answer], first_number: int, style: str) -> Table:
    pane = Table(box=None, padding=0, header_style=HEADING)
    pane.add_column(width=3, style=QUIET)
    pane.add_column(title, width=_PANE_PHRASE_COLUMNS, overflow="fold")
    pane.add_column(Text("docs", "not bold dim"), width=7, justify="right")
    for number, answer in enumerate(answers, first_number):
        documents = Text.assemble(("thin " * answer.thin, QUIET), f"{answer.documents:,}")
        pane.add_row(f"{number:>2}", Text(answer.phrase, style), documents)
    if not answers:
        pane.add_row("", Text("none found", QUIET))
    return pane
