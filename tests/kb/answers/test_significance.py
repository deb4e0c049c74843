import numpy as np
import pytest
from scipy import stats

from whybase.answers.rates.significance import (
    block_starts,
    excess_within_strata,
    fisher_p,
    holm,
    normal_p,
    slope,
    student_p,
    wilson_interval,
)


def test_fishers_test_and_wilsons_interval_agree_with_scipy():
    random = np.random.default_rng(1)
    cases = [((0, 0), (5, 5)), ((5, 5), (5, 5)), ((5, 0), (5, 5)), ((2, 8), (10, 10))]
    for _ in range(100):
        sizes = (10 ** random.uniform(0, 5, 2)).astype(int)
        cases.append((random.binomial(sizes, random.uniform() ** 3).tolist(), sizes.tolist()))
    for (a, b), (m, n) in cases:
        expected = stats.fisher_exact([[a, m - a], [b, n - b]]).pvalue
        assert fisher_p((a, b), (m, n)) == pytest.approx(expected, rel=1e-6)
        interval = stats.binomtest(a, m).proportion_ci(method="wilson")
        assert wilson_interval(a, m) == pytest.approx(tuple(interval))


@pytest.mark.parametrize("value", [0, 0.3, 2, 4.5, 12])
def test_the_tails_agree_with_scipy(value):
    assert normal_p(value) == pytest.approx(2 * stats.norm.sf(value))
    for freedom in range(1, 15):
        assert student_p(value, freedom) == pytest.approx(2 * stats.t.sf(value, freedom))


def test_holms_correction():
    assert holm([0.04, 0.01, 0.6, 0.011]) == pytest.approx([0.08, 0.04, 0.6, 0.04])
    assert (holm([0.7, 0.9]), holm([])) == ([1, 1], [])


def test_strata_remove_a_difference_that_only_their_mix_makes():
    # Both groups have 10% in one stratum and 50% in the other, but 46% and 14% in all.
    counts, sizes = np.array([[1, 45], [9, 5]]), np.array([[10, 90], [90, 10]])
    assert excess_within_strata(counts, sizes) == pytest.approx(0)
    pooled = excess_within_strata(counts.sum(1, keepdims=True), sizes.sum(1, keepdims=True))
    chi_square = stats.chi2_contingency([[46, 54], [14, 86]], correction=False).statistic
    assert pooled**2 == pytest.approx(chi_square * 199 / 200)


def test_small_periods_join_their_neighbours():
    assert block_starts(np.array([1, 0, 2, 50, 50, 50, 3])) == [0, 4, 5]
    assert block_starts(np.full(48, 10)) == list(range(0, 48, 3))
    assert slope(np.array([0, 5, 90]), np.array([1, 100, 100])) is None


def test_a_perfect_line_is_only_as_sure_as_its_counts():
    # Times -1, 0, 1: the excess is 2, less a half, and its variance 0.1 * 0.9 * 20.
    found = slope(np.array([0, 1, 2]), np.full(3, 10))
    assert found == (True, pytest.approx(2 * stats.norm.sf(1.5 / 1.8**0.5)))


@pytest.mark.parametrize(
    "counts", [[2, 7, 11, 16], [2, 5, 13, 16], [2, 7, 7, 14, 16], [2, 6, 6, 12, 11, 16]]
)
def test_a_plain_rise_in_a_few_years_is_found_among_the_21_rows_of_an_overview(counts):
    rise, fall = (slope(np.array(counts[::way]), np.full(len(counts), 40)) for way in (1, -1))
    assert (rise.is_rising, fall.is_rising, fall.p) == (True, False, pytest.approx(rise.p))
    assert 21 * rise.p < 0.05


def wandering(periods, memory):
    """Rates around 5% that differ widely from period to period, and may stay high a while."""

    def rates(random):
        noise = random.normal(size=periods)
        for at in range(1, periods):
            noise[at] = memory * noise[at - 1] + (1 - memory**2) ** 0.5 * noise[at]
        return (0.05 * np.exp(noise / 2)).clip(max=1)

    return rates


def share_found(sizes, rates, below):
    random, sizes, runs = np.random.default_rng(2), np.array(sizes), 400
    found = (
        slope(random.binomial(sizes, rates(random) if callable(rates) else rates), sizes)
        for _ in range(runs)
    )
    return sum(each.p < below for each in found) / runs


# docs/trends.md gives the figures of these simulations.
FALSE_ALARMS = {
    "flat": ([200] * 12, 0.05, 0.05),
    "flat, few periods": ([40] * 4, 0.2, 0.05),
    "rare": ([50] * 12, 0.005, 0.05),
    "uneven": ([1000] * 12, wandering(12, 0), 0.07),
    "uneven, few periods": ([1000] * 4, wandering(4, 0), 0.15),
    "uneven, small": ([200] * 6, wandering(6, 0), 0.12),
    "uneven, growing": ([10, 20, 50, 100, 400, 1000, 3000, 3000], wandering(8, 0), 0.12),
    "a spike at the end": ([500] * 12, [0.03] * 11 + [0.3], 0.03),
    "a spike in few documents": ([40] * 5, [0.03] * 4 + [0.3], 0.14),
    "clumps of months": ([100] * 120, wandering(120, 0.7), 0.08),
    "clumps of years": ([1000] * 12, wandering(12, 0.5), 0.18),
}
POWER = {
    "trebles in 12": ([200] * 12, np.linspace(0.05, 0.15, 12), 0.9),
    "trebles in 8": ([200] * 8, np.linspace(0.05, 0.15, 8), 0.85),
    "trebles in 5": ([200] * 5, np.linspace(0.05, 0.15, 5), 0.75),
    "5% to 40% in 4": ([40] * 4, np.linspace(0.05, 0.4, 4), 0.75),
    "5% to 40% in 6": ([40] * 6, np.linspace(0.05, 0.4, 6), 0.9),
    "halves in 12": ([500] * 12, np.linspace(0.1, 0.05, 12), 0.9),
    "takes off": ([200] * 10, np.geomspace(0.01, 0.3, 10), 0.9),
}


@pytest.mark.parametrize("case", FALSE_ALARMS)
def test_what_is_no_trend_is_seldom_called_one(case):
    sizes, rates, most = FALSE_ALARMS[case]
    assert share_found(sizes, rates, 0.05) <= most


@pytest.mark.parametrize("case", POWER)
def test_a_trend_is_found_as_one_of_ten_rows(case):
    sizes, rates, least = POWER[case]
    assert share_found(sizes, rates, 0.05 / 10) >= least
