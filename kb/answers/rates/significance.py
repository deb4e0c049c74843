"""Tells a difference in rates, or a trend in them, from chance. docs/trends.md has the method."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from whybase.database.integer_arrays import Integers

# The usual level. Each p is first corrected for the number of rows tested.
ALPHA = 0.05
_Z_95 = 1.959963984540054
# Few enough that a clump of a year, in ten years of months, falls into two or three of them.
_MAX_BLOCKS = 16
# A line passes through any two points.
MIN_BLOCKS = 3
# Above this, what is left around the line is a bend or a step more often than it is a clump.
_MAX_AUTOCORRELATION = 0.5
# The normal's top 1%: so often is a true line taken for one that strays.
_Z_MISFIT = 2.326
# By simulation, this passes nearly every steady rise, and few series that only end in a spike.
_MIN_Z_WITHOUT_AN_END = 1


class Slope(NamedTuple):
    is_rising: bool
    p: float


def wilson_interval(count: int, size: int) -> tuple[float, float]:
    """The 95% interval of a rate."""
    centre = count + _Z_95**2 / 2
    reach = _Z_95 * math.sqrt(count * (size - count) / size + _Z_95**2 / 4)
    low, high = ((centre + side) / (size + _Z_95**2) for side in (-reach, reach))
    return low if count else 0.0, high if count < size else 1.0


def fisher_p(counts: Sequence[int], sizes: Sequence[int]) -> float:
    """The two-sided p of Fisher's exact test that two groups have one rate."""
    total, (first, second) = sum(counts), sizes
    fewest = max(0, total - second)
    steps = np.arange(fewest, min(total, first), dtype=float)
    ratios = (first - steps) * (total - steps) / ((steps + 1) * (second - total + steps + 1))
    logs = np.concatenate([[0], np.log(ratios).cumsum()])
    weights = np.exp(logs - logs.max())
    is_as_rare = logs <= logs[counts[0] - fewest] + 1e-7  # a tie, but for rounding
    return min(float(weights[is_as_rare].sum() / weights.sum()), 1.0)


def holm(ps: Sequence[float]) -> list[float]:
    """Each p, corrected for how many there are."""
    order, corrected = np.argsort(ps), np.empty(len(ps))
    corrected[order] = np.maximum.accumulate(np.sort(ps) * np.arange(len(ps), 0, -1))
    return corrected.clip(max=1).tolist()


def excess_within_strata(counts: Sequence[Integers], sizes: Sequence[Integers]) -> float:
    """By how many standard errors the first group's count exceeds chance (Mantel and Haenszel).

    Each group has a count and a size in every stratum.
    """
    size, total = (sizes[0] + sizes[1]).astype(float), counts[0] + counts[1]
    share = sizes[0] / size.clip(1)
    variance = (share * (1 - share) * total * (size - total) / (size - 1).clip(1)).sum()
    return float((counts[0] - share * total).sum() / math.sqrt(variance)) if variance else 0.0


def normal_p(z: float) -> float:
    """The two-sided p of a standard normal `z`, but 1 for a `z` below 0."""
    return min(math.erfc(z / math.sqrt(2)), 1.0)


def student_p(t: float, freedom: int) -> float:
    """The two-sided p of Student's t, by the finite series for whole degrees of freedom."""
    angle, is_odd = math.atan(abs(t) / math.sqrt(freedom)), freedom % 2
    series, term = 0.0, math.sin(angle) * (math.cos(angle) if is_odd else 1)
    for step in range(2 + is_odd, freedom + 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (step - 1) / step
    return max(1 - ((angle + series) * 2 / math.pi if is_odd else series), 0.0)


def block_starts(sizes: Integers) -> list[int]:
    """Where each run of periods begins, if they are joined until none is a small part of all."""
    starts, held, least = [0], 0, sizes.sum() / _MAX_BLOCKS
    for following, size in enumerate(sizes.tolist(), 1):
        held += size
        if held >= least:
            starts.append(following)
            held = 0
    return starts[:-1]  # the last few join the block before them


def slope(counts: Integers, sizes: Integers) -> Slope | None:
    """Which way the rate goes over periods in time order, if they are enough to tell.

    A trend must stand out from the chance in its counts. If the rates stray from a line by more
    than chance, or one end makes all the slope, it must stand out from that scatter too.
    """
    starts = block_starts(sizes)
    if len(starts) < MIN_BLOCKS:
        return None
    counts, sizes = np.add.reduceat(counts, starts), np.add.reduceat(sizes, starts)
    z = _trend_z(counts, sizes)
    p, way = normal_p(abs(z)), np.sign(z)
    without_an_end = min(way * _trend_z(counts[kept], sizes[kept]) for kept in np.s_[1:, :-1])
    if z and not (without_an_end >= _MIN_Z_WITHOUT_AN_END and _fits_a_line(counts, sizes)):
        steadiness = way * _steadiness(counts / sizes, sizes)
        p = max(p, student_p(max(steadiness, 0), len(sizes) - 2))
    return Slope(z > 0, p)


def _trend_z(counts: Integers, sizes: Integers) -> float:
    """Cochran and Armitage's test, with half a step taken off for the sake of small counts."""
    times, rate = _centred(np.arange(len(sizes)), sizes), counts.sum() / sizes.sum()
    excess = float(times @ counts)
    if abs(excess) <= 0.5:
        return 0.0
    return (excess - math.copysign(0.5, excess)) / math.sqrt(rate * (1 - rate) * (sizes @ times**2))


def _fits_a_line(counts: Integers, sizes: Integers) -> bool:
    """Whether chance explains the scatter about the line, by a chi-square test."""
    # With Anscombe's additions, a height's variance is a quarter over its size.
    _, residuals, _ = _line((counts + 3 / 8) / (sizes + 3 / 4), sizes)
    freedom = len(sizes) - 2
    # The chi-square's quantile, after Wilson and Hilferty.
    most = freedom * (1 - 2 / (9 * freedom) + _Z_MISFIT * math.sqrt(2 / (9 * freedom))) ** 3
    return bool(4 * residuals @ residuals <= most)


def _steadiness(rates: np.ndarray, sizes: Integers) -> float:
    """Student's t for the slope of a line through the rates, less what clumping would give it."""
    # The weights lie between those for pure chance (the sizes) and those for periods that really
    # differ (all alike).
    rise, residuals, spread = _line(rates, np.sqrt(sizes))
    scatter = max(residuals @ residuals, 1e-18)
    clumping = np.clip(residuals[1:] @ residuals[:-1] / scatter, 0, _MAX_AUTOCORRELATION)
    variance = scatter / (len(rates) - 2) / spread * (1 + clumping) / (1 - clumping)
    return float(rise / math.sqrt(variance))


def _line(rates: np.ndarray, weights: np.ndarray) -> tuple[float, np.ndarray, float]:
    """The slope of the best line, its weighted residuals, and the times' sum of squares."""
    # On this scale, chance scatters a high rate no more than a low one.
    heights = _centred(np.arcsin(np.sqrt(rates)), weights)
    times = _centred(np.arange(len(rates)), weights)
    spread = weights @ times**2
    rise = weights @ (times * heights) / spread
    return rise, np.sqrt(weights) * (heights - rise * times), spread


def _centred(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return values - np.average(values, weights=weights)
