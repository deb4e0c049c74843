"""Follows rows over time, and says which rise or fall beyond chance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from whybase.answers.rates.lengths import length_ratio
from whybase.answers.rates.periods import Division
from whybase.answers.rates.significance import (
    ALPHA,
    MIN_BLOCKS,
    block_starts,
    fisher_p,
    holm,
    slope,
)
from whybase.answers.results import Trend
from whybase.database.integer_arrays import Integers, among, concatenated, distinct
from whybase.database.store import Store

# In a large file, chance is ruled out for a rise too slight to be called a peak.
_PEAK_RATIO = 2
_MIN_PEAK_DOCUMENTS = 3


class Series(NamedTuple):
    phrase: str
    kind: str
    documents: Integers  # ascending


def trends_of(
    store: Store, division: Division, rows: Sequence[Series]
) -> tuple[tuple[Trend, ...], list[str]]:
    """A trend for each row, and notes on how far to trust them."""
    periods = division.periods
    if not periods or not rows:
        return (), []
    members = [division.groups.get(period, np.empty(0, np.int64)) for period in periods]
    sizes = np.array([len(ids) for ids in members])
    dated = concatenated(members)
    period_of = np.repeat(np.arange(len(periods)), sizes)
    tallies = [
        np.bincount(period_of[among(dated, row.documents)], minlength=len(periods)) for row in rows
    ]
    slopes = [slope(counts, sizes) for counts in tallies]
    ps = holm([found.p if found else 1 for found in slopes])
    middle = _middle(sizes)
    trends = []
    for row, counts, found, p in zip(rows, tallies, slopes, ps, strict=True):
        direction = ("rising" if found.is_rising else "falling") if found and p < ALPHA else None
        peak = None if direction else _peak(counts, sizes, len(rows))
        pairs = zip(counts.tolist(), sizes.tolist(), strict=True)
        trends.append(
            Trend(
                phrase=row.phrase,
                kind=row.kind,
                periods=periods,
                documents=tuple(counts.tolist()),
                rates=tuple(count / size if size else None for count, size in pairs),
                halves=_halves(counts, sizes, middle),
                direction=direction,
                p=p if found else None,
                peak=None if peak is None else periods[peak],
                shift=None if direction else _shift(counts, sizes, middle, peak, len(rows)),
            )
        )
    return tuple(trends), _notes(store, division, sizes, dated)


def _middle(sizes: Integers) -> int:
    """The first period of the later half of the documents; 0 if there is only one."""
    return int(abs(2 * sizes.cumsum()[:-1] - sizes.sum()).argmin()) + 1 if len(sizes) > 1 else 0


def _halves(counts: Integers, sizes: Integers, middle: int) -> tuple[float, float] | None:
    """The rate before the period `middle`, and from it on."""
    if not middle:
        return None
    earlier, later = np.add.reduceat(counts, [0, middle]) / np.add.reduceat(sizes, [0, middle])
    return float(earlier), float(later)


def _peak(counts: Integers, sizes: Integers, rows: int) -> int | None:
    """The period that stands highest above all the others, if that is beyond chance."""
    total, size, periods = int(counts.sum()), int(sizes.sum()), np.count_nonzero(sizes)
    is_high = counts * (size - sizes) >= _PEAK_RATIO * (total - counts) * sizes
    ps = {
        at: fisher_p((counts[at], total - counts[at]), (sizes[at], size - sizes[at]))
        for at in np.flatnonzero(is_high & (counts >= _MIN_PEAK_DOCUMENTS)).tolist()
    }
    best = min(ps, key=ps.__getitem__, default=None)
    return best if best is not None and ps[best] * periods * rows < ALPHA else None


def _shift(
    counts: Integers, sizes: Integers, middle: int, peak: int | None, rows: int
) -> str | None:
    """How the later half differs from the earlier, if that is beyond chance."""
    if not middle:
        return None
    kept = np.arange(len(sizes)) != peak
    counts, sizes = (np.add.reduceat(each * kept, [0, middle]) for each in (counts, sizes))
    if fisher_p(counts.tolist(), sizes.tolist()) * rows >= ALPHA:
        return None
    return "higher" if counts[1] * sizes[0] > counts[0] * sizes[1] else "lower"


def _notes(store: Store, division: Division, sizes: Integers, dated: Integers) -> list[str]:
    notes = []
    if undated := len(distinct(concatenated(division.groups.values()))) - len(distinct(dated)):
        notes.append(f"The trends leave out the documents that have no date: {undated:,}.")
    if len(block_starts(sizes)) < MIN_BLOCKS:
        notes.append(
            "The documents fall in so few periods that no trend can be tested. "
            "Use shorter periods, or `compare` two of them."
        )
    # The outer thirds, since halves would hide half of a steady drift.
    ends, third = sizes.cumsum(), len(dated) / 3
    early = dated[: ends[np.searchsorted(ends, third)]]
    late = dated[(ends - sizes)[np.searchsorted(ends, 2 * third, "right")] :]
    if ratio := length_ratio(store, late, early):
        longer, shorter, way = (
            ("later", "earlier", "rise") if ratio > 1 else ("earlier", "later", "fall")
        )
        notes.append(
            f"The {longer} documents are {max(ratio, 1 / ratio):.1f} times as long as the "
            f"{shorter}. A longer text names more, so every rate may {way} for that reason alone."
        )
    return notes
