"""Draws trends: a sparkline for each row, and what is rising or falling."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from statistics import median
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from whybase.repl.output import terminal
from whybase.repl.output.terminal import CAUSE, EFFECT, HEADING, QUIET, counted, p_value, percent

if TYPE_CHECKING:
    from whybase.answers import Trend

# With a phrase and its figures, this fits 80 columns.
_SPARK_COLUMNS = 26
_LEVELS = "▁▂▃▄▅▆▇█"
_GAP = "·"
# One document of two is 50%, and would flatten the rest of the line. So a mark with less than this
# share of the usual number of documents does not set the scale.
_SPARSE = 0.1
# Below this, one document moves a rate by over 3 points.
_FEW_DOCUMENTS = 30
_SUFFIXES = {"mentions": " (mentioned)", "explained": " (found)", "sequence": " (sequence)"}
_HEADINGS = {"event": "Events", "cause": "Causes"}


def trend_lines(
    trends: Sequence[Trend], sizes: Sequence[int], style: str
) -> Iterator[RenderableType]:
    """`sizes` has the documents of each period, and `style` colours an answer."""
    periods = trends[0].periods
    if len(periods) < 2:
        return
    step = math.ceil(len(periods) / _SPARK_COLUMNS)
    rows: list[list[object]] = []
    styles = {"event": EFFECT, "cause": CAUSE, "answer": style, "sequence": style}
    for before, trend in zip([None, *trends], trends, strict=False):
        if trend.kind in _HEADINGS and before and before.kind != trend.kind:
            rows.append([Text(_HEADINGS[trend.kind], QUIET), *[None] * 4])
        colour = styles.get(trend.kind, "")
        ends = (Text(percent(trend.rates[at] or 0), justify="right") for at in (0, -1))
        line = Text(sparkline(trend.documents, sizes, step), terminal.unbold(colour))
        verdict = Text(trend.direction, HEADING) if trend.direction else None
        rows.append([Text(_name(trend), colour), line, *ends, verdict])
    table = terminal.table(["", "", periods[0], periods[-1], ""], rows)
    for column in table.columns[1:]:
        column.no_wrap = True
    key = ["share of each period's documents", "each line on its own scale"]
    key += [f"{step} periods to a mark"] * (step > 1) + [f"{_GAP} no documents"] * (0 in sizes)
    yield ""
    yield terminal.heading("Trends", "; ".join(key))
    yield table
    for period, size in ((periods[0], sizes[0]), (periods[-1], sizes[-1])):
        if size < _FEW_DOCUMENTS:
            yield Text(f"The rates for {period} rest on {counted(size, 'document')}.", QUIET)
    yield ""
    yield from _findings(trends, sizes)


def sparkline(counts: Sequence[int], sizes: Sequence[int], step: int = 1) -> str:
    """A mark for each `step` periods, from 0 up to the highest rate. Only 0 has the lowest mark."""
    starts = range(0, len(sizes), step)
    marks = [(sum(counts[at : at + step]), sum(sizes[at : at + step])) for at in starts]
    least = _SPARSE * median(size for _, size in marks if size)
    top = max(count / size for count, size in marks if size >= least) or 1

    def mark(count: int, size: int) -> str:
        level = round(min(count / size / top, 1) * (len(_LEVELS) - 1))
        return _LEVELS[max(level, count > 0)]

    return "".join(mark(count, size) if size else _GAP for count, size in marks)


def _findings(trends: Sequence[Trend], sizes: Sequence[int]) -> Iterator[RenderableType]:
    yield from _moving("Rising beyond chance", [t for t in trends if t.direction == "rising"])
    yield from _moving("Falling beyond chance", [t for t in trends if t.direction == "falling"])
    if trends[0].p is None:
        yield "Too few periods to tell a trend from chance."
    elif not any(trend.direction for trend in trends):
        yield "Nothing is steadily rising or falling beyond chance."
    yield from _moving("Changed, but not shown to be steady", [t for t in trends if t.shift])
    if peaks := [trend for trend in trends if trend.peak]:
        yield Text("No steady trend, but one period stands out", HEADING)
    for trend in peaks:
        at = trend.periods.index(trend.peak)
        others = (sum(trend.documents) - trend.documents[at]) / (sum(sizes) - sizes[at])
        rates = f"{percent(trend.rates[at] or 0)} in {trend.peak}, {percent(others)} otherwise"
        yield Padding.indent(Text(f"{_full_name(trend)}: {rates}"), 2)


def _moving(heading: str, trends: Sequence[Trend]) -> Iterator[RenderableType]:
    if trends:
        yield terminal.heading(heading, "earlier half → later half")
    for trend in trends:
        change = " → ".join(map(percent, trend.halves or ()))
        p = f" ({p_value(trend.p or 0)})" if trend.direction else ""
        yield Padding.indent(Text(f"{_full_name(trend)}: {change}{p}"), 2)


def _name(trend: Trend) -> str:
    return trend.phrase + _SUFFIXES.get(trend.kind, "")


def _full_name(trend: Trend) -> str:
    """An overview may list one group both as an event and as a cause."""
    return _name(trend) + f" ({trend.kind})" * (trend.kind in _HEADINGS)
