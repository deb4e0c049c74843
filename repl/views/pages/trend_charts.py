"""Lays out a page's trends: a small chart for each row, with a bar for each period."""

from dataclasses import dataclass
from statistics import median

from whybase.answers.results import Answer, Answers, Overview, Trend

# One document in a period of two is a rate of 50%. So a period with less than this share of the
# usual number of documents is drawn pale, and does not set the scale.
_SPARSE = 0.2
_BAR_WIDTH = 0.8
# With no row to draw, the question itself needs this many documents to be worth a chart.
_MIN_DOCUMENTS = 3


@dataclass(frozen=True)
class Chart:
    trend: Trend
    label: str
    kind: str  # the CSS class that colours it
    anchor: str | None  # the id of the row that holds its sentences
    bars: str  # SVG paths, in a box that is 100 high and as wide as there are periods
    pale_bars: str


@dataclass(frozen=True)
class Charts:
    by: str
    periods: tuple[str, ...]
    sizes: list[int]  # the documents of each period
    size_bars: str
    whole: Chart  # the question itself
    rows: list[Chart]

    @property
    def tested(self) -> bool:
        return any(chart.trend.p is not None for chart in (self.whole, *self.rows))


def trend_charts(found: Answers | Overview) -> Charts | None:
    """None unless the documents were divided in time. Thin answers get no chart."""
    if not found.trends or len(found.trends[0].periods) < 2:
        return None
    whole, periods = found.trends[0], found.trends[0].periods
    size_of = {group.value: group.coverage.documents for group in found.groups}
    sizes = [size_of.get(period, 0) for period in periods]
    fewest = _SPARSE * median(filter(None, sizes))

    def chart(trend: Trend, label: str, kind: str, anchor: str | None) -> Chart:
        rated = list(zip(trend.rates, sizes, strict=True))
        solid = [(rate or 0) if size >= fewest else 0 for rate, size in rated]
        pale = [(rate or 0) if size < fewest else 0 for rate, size in rated]
        top = max(solid) or max(pale)
        return Chart(trend, label, kind, anchor, _bars(solid, top), _bars(pale, top))

    firm = _firm_rows(found)
    rows = [
        chart(trend, trend.phrase, *firm[trend.kind, trend.phrase])
        for trend in found.trends[1:]
        if (trend.kind, trend.phrase) in firm
    ]
    if not rows and sum(whole.documents) < _MIN_DOCUMENTS:
        return None
    label = "documents that mention it" if whole.kind == "mentions" else "a cause was found"
    return Charts(
        by=found.by or "",
        periods=periods,
        sizes=sizes,
        size_bars=_bars(sizes, max(sizes)),
        whole=chart(whole, label, "unknown", None),
        rows=rows,
    )


def _firm_rows(found: Answers | Overview) -> dict[tuple[str, str], tuple[str, str]]:
    """The colour and the anchor of each row that is not thin, by its trend's kind and phrase."""
    parts: list[tuple[str, str, str, tuple[Answer, ...]]]
    if isinstance(found, Overview):
        events = tuple(event.support for event in found.events)
        parts = [("event", "effects", "event", events), ("cause", "causes", "causes", found.causes)]
    else:
        parts = [
            ("answer", "causes", "causes", found.answers),
            ("sequence", "sequence", "causes-sequence", found.sequence),
        ]
    return {
        (kind, answer.phrase): (colour, f"{prefix}-{at}")
        for kind, colour, prefix, answers in parts
        for at, answer in enumerate(answers, 1)
        if not answer.thin
    }


def _bars(values: list[float] | list[int], top: float) -> str:
    """An SVG path with a bar for each value. One of `top` or more has the full height."""
    heights = {at: min(100 * value / top, 100) for at, value in enumerate(values) if value}
    return "".join(
        f"M{at + (1 - _BAR_WIDTH) / 2:.1f} 100v-{height:.0f}h{_BAR_WIDTH}V100z"
        for at, height in heights.items()
    )
