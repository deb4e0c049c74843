"""Draws the result of `compare`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from whybase.repl.output import terminal
from whybase.repl.output.terminal import CAUSE, HEADING, QUIET, counted, p_value, percent, share
from whybase.repl.views.answer_scope import counted_as_lines, no_evidence
from whybase.repl.views.highlighting import Excerpt

if TYPE_CHECKING:
    from whybase.answers import Answer, Comparison, Difference

_CHANCE = "Could be chance"
_HEADINGS = ("Commoner in A, beyond chance", "Commoner in B, beyond chance", _CHANCE)


def numbered(result: Comparison) -> list[tuple[str, Answer]]:
    """Each row that `why N` can name, with a title for its evidence."""
    titles = []
    for row in _in_order(result):
        sides = (_higher(row), 1 - _higher(row))
        parts = (f"{row.statements[at]:,} from {'AB'[at]}" for at in sides if row.statements[at])
        effect = f" → {result.phrase}" if result.phrase else ""
        titles.append((f"{row.phrase}{effect}: {', then '.join(parts)}", row.support))
    return titles


def view(result: Comparison) -> Iterator[RenderableType]:
    subject = "Stated causes" if result.stated_only else "Causes"
    yield Text(f"{subject}{f' of {result.phrase}' * bool(result.phrase)}, compared", HEADING)
    for letter, condition, coverage in zip(
        "AB", (result.where, result.against or "the rest"), result.coverage, strict=True
    ):
        figures = [counted(coverage.documents, "document")]
        for label, count in (
            ("mentioned in", coverage.mentions),
            ("a cause found in", coverage.explained),
        ):
            if count is not None:
                figures.append(f"{label} {count:,} ({share(count, coverage.documents)})")
        yield Text.assemble((f"  {letter}  ", HEADING), condition)
        yield Padding.indent(Text("; ".join(figures), QUIET), 5)
    yield from counted_as_lines(result, result.exact)
    if not result.answers:
        yield ""
        yield no_evidence(result.suggestions)
        return
    yield from _rows(result)
    yield ""
    yield _verdict(result)
    if result.suggestions:
        yield f"Not counted here: {', '.join(result.suggestions)}."


def _rows(result: Comparison) -> Iterator[RenderableType]:
    rows, heading = _in_order(result), None
    most = max(rate for row in rows for rate in row.rates)
    for number, row in enumerate(rows, 1):
        if heading != _heading(row):
            heading = _heading(row)
            yield ""
            yield Text(heading, HEADING)
        marks = ["thin"] * row.thin + ["length may explain it"] * row.length_may_explain
        yield Text.assemble(
            (f"{number:>2}  ", QUIET),
            (row.phrase, CAUSE if row.beyond_chance else ""),
            (f"  {p_value(row.p)}{''.join(f' · {mark}' for mark in marks)}", QUIET),
        )
        for side in (0, 1):
            yield _rate_line(row, side, most)
        if row.beyond_chance and row.support.evidence:
            yield Padding.indent(Excerpt(row.support.evidence[0]), 4)


def _rate_line(row: Difference, side: int, most: float) -> Text:
    low, high = map(percent, row.intervals[side])
    style = terminal.unbold(CAUSE) if row.beyond_chance else QUIET
    return Text.assemble(
        (f"    {'AB'[side]} ", QUIET),
        terminal.bar(row.rates[side] / most, style=style),
        f"{percent(row.rates[side]):>7}",
        (f"  ({low} to {high})".ljust(21), QUIET),
        counted(row.documents[side], "document"),
    )


def _verdict(result: Comparison) -> Text:
    if not result.tested:
        return Text("No cause is in enough documents to be tested.")
    tested = f"of the {counted(result.tested, 'cause')} tested"
    unlisted = result.differing > len(result.answers)
    return Text.assemble(
        f"Beyond chance: {result.differing or 'none'} {tested}.",
        f" For them all, pass --limit {result.differing}." * unlisted,
        (" Brackets hold 95% intervals, and p allows for the number tested.", QUIET),
    )


def _in_order(result: Comparison) -> list[Difference]:
    return sorted(result.answers, key=lambda row: _HEADINGS.index(_heading(row)))


def _heading(row: Difference) -> str:
    return _HEADINGS[_higher(row)] if row.beyond_chance else _CHANCE


def _higher(row: Difference) -> int:
    """The side with the higher rate: 0 for group A, and 1 for B."""
    return int(row.rates[1] > row.rates[0])
