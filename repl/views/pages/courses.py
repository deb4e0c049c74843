"""Lays out a page's trends: a small chart for each row, with a bar for each period."""

from dataclasses import dataclass
from statistics import median

from whybase.answers.results import Answer, Answers, Overview, Trend

# One document in a period of two is a rate of 50%. So a period with less than this share of the
# usual number of documents is drawn pale, and does not set the scale.
_SPARSE = 0.2
_BAR_WIDTH = 0.8


@dataclass(frozen=True)
class Course:
    trend: Trend
    label: str
    kind: str  # its colour
    anchor: str | None  # the id of the row that holds its sentences
    bars: str  # SVG paths, in a box that is 100 high and as wide as there are periods
    pale_bars: str


@dataclass(frozen=True)
class Courses:
    by: str
    periods: tuple[str, ...]
    sizes: list[int]  # the documents of each period
    size_bars: str
    whole: Course  # the question itself
    rows: list[Course]

    @property
    def tested(self) -> bool:
        return any(course.trend.p is not None for course in (self.whole, *self.rows))


def courses(found: Answers | Overview) -> Courses | None:
    """None unless the documents were divided in time. Thin answers get no chart."""
    if not found.trends or len(found.trends[0].periods) < 2:
        return None
    whole, periods = found.trends[0], found.trends[0].periods
    size_of = {group.value: group.coverage.documents for group in found.groups}
    sizes = [size_of.get(period, 0) for period in periods]
    fewest = _SPARSE * median(filter(None, sizes))

    def course(trend: Trend, label: str, kind: str, anchor: str | None) -> Course:
        rated = list(zip(trend.rates, sizes, strict=True))
        solid = [rate or 0 if size >= fewest else 0 for rate, size in rated]
        pale = [rate or 0 if size < fewest else 0 for rate, size in rated]
        top = max(solid) or max(pale)
        return Course(trend, label, kind, anchor, _bars(solid, top), _bars(pale, top))

    listed = _listed(found)
    rows = [
        course(trend, trend.phrase, *listed[trend.kind, trend.phrase])
        for trend in found.trends[1:]
        if (trend.kind, trend.phrase) in listed
    ]
    if not rows and sum(whole.documents) < 3:
        return None
    label = "documents that mention it" if whole.kind == "mentions" else "a cause was found"
    return Courses(
        by=found.by or "",
        periods=periods,
        sizes=sizes,
        size_bars=_bars(sizes, max(sizes)),
        whole=course(whole, label, "unknown", None),
        rows=rows,
    )


def _listed(found: Answers | Overview) -> dict[tuple[str, str], tuple[str, str]]:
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
    heights = {at: min(100 * value / top, 100) for at, value in enumerate(values) if value}
    return "".join(
        f"M{at + (1 - _BAR_WIDTH) / 2:.1f} 100v-{height:.0f}h{_BAR_WIDTH}V100z"
        for at, height in heights.items()
    )
