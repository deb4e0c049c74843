"""Trends and comparisons, in Python and as commands, on one file whose counts are known."""

import csv

import pytest
from scipy import stats

from whybase import WhybaseError
from whybase.repl.views.trend_lines import sparkline

YEARS = [2015, 2016, 2017, 2019, 2020, 2021, 2022, 2023]
# Of the 40 documents of each year.
COUNTS = {
    "Rust": [1, 3, 5, 7, 9, 11, 13, 15],
    "Frost": [4, 4, 4, 4, 4, 4, 4, 4],
    "Hail": [0, 0, 0, 0, 0, 0, 0, 20],
}
LINKS = {f"{cause} caused a leak.": f"{cause} > a leak" for cause in [*COUNTS, "Mud"]}


@pytest.fixture(scope="module")
def kb(build_kb):
    documents = [{"id": "undated", "text": "Mud caused a leak."}]
    for at, year in enumerate(YEARS):
        texts = [f"{cause} caused a leak." for cause in COUNTS for _ in range(COUNTS[cause][at])]
        for number, text in enumerate((texts + ["The shift was quiet."] * 40)[:40]):
            fields = {"date": f"{year}-{number % 12 + 1:02}-15", "crew": "A; B" if number else "B"}
            documents.append({"id": f"{year}-{number}", "text": text, **fields})
    return build_kb(documents, links=LINKS)


@pytest.fixture(scope="module")
def wordy(build_kb):
    """Long reports name rust at 50% and short ones never. The new form's are mostly long."""
    padding = " The shift was quiet." * 3
    texts = [f"Rust caused a leak.{padding}", f"Mud filled the pit.{padding}", "It was quiet."]
    documents = [
        {"id": f"{year}-{kind}-{number}", "year": year, "text": texts[kind]}
        for year, counts in {2020: (2, 2, 36), 2021: (18, 18, 4)}.items()
        for kind, count in enumerate(counts)
        for number in range(count)
    ]
    return build_kb(documents, links={texts[0]: "Rust > a leak"})


def test_a_steady_rise_is_a_trend_and_a_spike_is_not(kb):
    found = kb.causes("leak", by="year(date)")
    assert [group.value for group in found.groups] == [*map(str, YEARS), None]
    assert [group.rate for group in found.groups[:2]] == [5 / 40, 7 / 40]
    assert [(t.phrase, t.kind, t.direction, t.peak, t.shift) for t in found.trends[1:]] == [
        ("rust", "answer", "rising", None, None),
        ("frost", "answer", None, None, None),
        ("hail", "answer", None, "2023", None),
        ("mud", "answer", None, None, None),
    ]
    whole, rust, frost, _, mud = found.trends
    assert (whole.phrase, whole.kind) == ("leak", "mentions")
    assert whole.documents == (5, 7, 9, 0, 11, 13, 15, 17, 39)
    assert rust.periods == tuple(map(str, range(2015, 2024)))
    assert rust.rates == (0.025, 0.075, 0.125, None, 0.175, 0.225, 0.275, 0.325, 0.375)
    assert (rust.halves, frost.p, sum(mud.documents)) == ((0.1, 0.3), 1, 0)
    assert found.notes == ("The trends leave out the documents that have no date: 1.",)


def test_p_grows_with_the_number_of_rows(kb):
    few, many = (kb.causes("leak", limit, by="year(date)").trends[1].p for limit in (1, 4))
    assert many == pytest.approx(few * 5 / 2)


def test_an_overview_follows_its_events_and_its_causes(kb):
    trends = kb.overview(limit=2, by="year(date)").trends
    assert [(trend.phrase, trend.kind) for trend in trends] == [
        ("any cause", "explained"),
        ("leak", "event"),
        ("rust", "cause"),
        ("frost", "cause"),
    ]


def test_a_long_time_series_is_never_cut(build_kb):
    days = [f"{2000 + n // 12}-{n % 12 + 1:02}-01" for n in range(110)]
    kb = build_kb([{"text": "It rained.", "date": day} for day in days], parse=False)
    assert [g.value for g in kb.before("rain", by="month(date)").groups] == [d[:7] for d in days]
    assert [g.value for g in kb.before("rain", by="date").groups] == days


def test_a_filter_that_leaves_nothing_leaves_no_trend(kb):
    found = kb.causes("leak", where="date < 2000", by="year(date)")
    assert (found.groups, found.trends) == ((), ())


def test_overlapping_groups_are_noted(kb):
    found = kb.causes("leak", by="crew")
    sizes = [(group.value, group.coverage.documents) for group in found.groups]
    assert (sizes, found.trends) == ([("A", 312), ("B", 320), (None, 1)], ())
    assert found.notes[0].startswith("The groups overlap") and "312" in found.notes[0]


def test_two_periods_give_no_trend_and_longer_reports_a_warning(wordy):
    found = wordy.causes(by="year")
    assert [(t.direction, t.p) for t in found.trends] == [(None, None)] * 2
    assert "no trend can be tested" in found.notes[0]
    assert found.notes[1].startswith("The later documents are 3.4 times as long")


def test_sparklines():
    assert sparkline([0, 1, 0, 30, 70], [100, 100, 0, 100, 100]) == "▁▂·▄█"
    assert sparkline([1, 1, 3, 4], [10, 10, 10, 10], step=2) == "▃█"
    assert sparkline([3, 7, 1], [100, 100, 1]) == "▄██"


def test_trends_in_the_terminal_and_in_csv(whybase, kb):
    question = ["-k", kb.path, "causes", "leak", "--by", "year(date)"]
    lines = [" ".join(line.split()) for line in whybase(*question).out.splitlines()]
    assert {"2018 0", "rust ▂▂▃·▄▅▆▇█ 2.5% 38% rising"} <= set(lines)
    assert "hail: 50% in 2023, 0% otherwise" in lines
    assert any(line.startswith("rust: 10% → 30% (p") for line in lines)
    assert "Nothing is steadily rising" in whybase(*question, "--where", "date < 2019").out
    first = next(csv.DictReader(whybase(*question, "--csv").out.splitlines()))
    assert [first[name] for name in ("year(date)", "rust", "rust (rate)")] == ["2015", "1", "0.025"]


def test_compare_gives_rates_and_a_corrected_exact_test(kb):
    found = kb.compare("leak", where="date >= 2020", against="date < 2020")
    assert (found.sizes, found.tested, found.differing) == ((160, 160), 3, 2)
    assert [(d.phrase, d.documents, d.rates, d.beyond_chance) for d in found.answers] == [
        ("hail", (20, 0), (0.125, 0), True),
        ("rust", (48, 16), (0.3, 0.1), True),
        ("frost", (16, 16), (0.1, 0.1), False),
    ]
    raw = [stats.fisher_exact([[a, 160 - a], [b, 160 - b]]).pvalue for a, b in [(20, 0), (48, 16)]]
    assert [d.p for d in found.answers] == pytest.approx([3 * raw[0], 2 * raw[1], 1])
    assert "mentioned far more in the first group" in found.notes[0]


def test_the_evidence_of_the_group_with_the_higher_rate_comes_first(kb):
    rust = kb.compare(where="date < 2020", against="date >= 2020").answers[1]
    is_late = [item.document >= "2020" for item in kb.evidence(rust.support)]
    assert (rust.statements, is_late) == ((16, 48), [True] * 48 + [False] * 16)


def test_the_rest_has_the_undated_and_a_thin_cause_is_not_tested(kb):
    found = kb.compare(where="date >= 2020 -- lately")
    assert found.sizes == (160, 161) and "lack a value for the condition: 1." in found.notes[0]
    alone = kb.compare(where="date is null", without=["hail", "rust"])
    assert [(d.phrase, d.thin, d.p) for d in alone.answers] == [
        ("frost", False, 1),
        ("mud", True, 1),
    ]
    assert "a group of only 1" in alone.notes[0]


@pytest.mark.parametrize(
    ("where", "against", "sizes", "note"),
    [
        ("date = 2023", "date >= 2020", (40, 120), "(40) count only for --where"),
        ("date >= 2020", "date = 2023", (120, 40), "(40) count only for --against"),
        ("date <= 2020", "date >= 2020", (160, 120), "(40) are left out"),
    ],
)
def test_no_document_counts_on_both_sides(kb, where, against, sizes, note):
    found = kb.compare(where=where, against=against)
    assert found.sizes == sizes and note in found.notes[0]


@pytest.mark.parametrize(
    ("where", "against", "message"),
    [
        ("date = 2018", None, "No document meets the --where"),
        ("date = 2019", "date = 2018", "No document meets the --against"),
        ("date = 2019", "date = (", "--against cannot be read"),
        ("date > 2022", "date = 2023", "the same documents"),
        ("1", None, "Every document meets"),
        (" ", None, "--where needs a condition"),
    ],
)
def test_groups_that_cannot_be_compared_are_explained(kb, where, against, message):
    with pytest.raises(WhybaseError, match=message):
        kb.compare(where=where, against=against)


def test_a_difference_that_length_explains_is_marked(wordy):
    found = wordy.compare(where="year = 2021")
    (rust,) = found.answers
    assert (rust.documents, rust.beyond_chance, rust.length_may_explain) == ((18, 2), True, True)
    assert found.notes[0].startswith("The documents of the first group are 3.4 times as long")


def test_compare_as_a_command(whybase, kb):
    question = ["-k", kb.path, "compare", "--where", "date < 2020", "--against", "date >= 2020"]
    data = whybase(*question, "--json", "--limit", 1).json
    (hail,) = data["answers"]
    assert (data["sizes"], hail["documents"], hail["rates"]) == ([160, 160], [0, 20], [0, 0.125])
    out = whybase(*question, "--why-row", 2).out
    order = ["Commoner in B", "1  hail", "2  rust", "Could be chance", "3  frost", "2 of the 3"]
    assert sorted(order, key=out.index) == order and "rust: 48 from B, then 16 from A" in out
    rows = list(csv.DictReader(whybase(*question, "--csv").out.splitlines()))
    assert [(row["phrase"], row["rate_b"]) for row in rows] == [
        ("hail", "0.125"),
        ("rust", "0.3"),
        ("frost", "0.1"),
    ]
    assert "No evidence" in whybase(*question, "volcano").out
