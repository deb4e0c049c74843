import pytest

from whybase import WhybaseError
from whybase.answers.filters.conditions import documents_met_and_unknown, documents_where
from whybase.answers.filters.ordering import documents_by

COLUMNS = {
    "id": ["a", "b", "c", "d"],
    "text": ["A helicopter fell. It rained.", "It rained.", "It rained.", "It rained."],
    "year": ["2009", 2010, "2011.0", "unknown"],
    "State": ["Ohio", "ohio ", "Year", None],
    "Flight Phase": ["take off", "cruise", "", "take off"],
    "date": ["2009-12-31 23:30", "2010-01-01", "2011-06-01T01:00:00+02:00", "n/a"],
    "seen on": ["3/4/2009", "1/2/2010", "", ""],
    "closed": ["unknown", "unknown", "2020-05-13", "2011-12-01"],
    "quote": ["tbd", "tbd", "900", "1200"],
    "term": ["2012-Q4", "2013-Q1", "2013-Q4", "2014-Q1"],
    "posted": ["Wed Jan 31 10:00:00 UTC 2024", "Fri Mar 01 10:00:00 +0000 2019", None, None],
    "fatal": [True, False, True, False],
    "site": ["Zürich", "ZÜRICH", "O'Hare", "x'); DROP TABLE documents; --"],
    "version": ["1.10", "1.1", "1.9", "2"],
    "zip": ["02134", "10001", "2134", None],
    "Cost ($)": ["5%", "12%", "7%", "12 each"],
    "fy": ["2009-10", "2011-12", "2012-13", None],
    "month": [200912, 201001, 201106, None],
    "created_at": [1262300400000, 1262304000000, None, None],
    "fields": [{"status": {"name": "Open"}, "n": 5}, {"status": {"name": "Done"}}, {"n": 70}, {}],
    "labels": [["bug", "ui"], ["ui"], [], None],
    "parts": [[{"kind": "seal"}, {"kind": "pump"}], [{"kind": "pump"}], [], []],
}


@pytest.fixture(scope="module")
def store(build_kb):
    rows = zip(*COLUMNS.values(), strict=True)
    return build_kb([dict(zip(COLUMNS, row, strict=True)) for row in rows], parse=False).store


def names(store, ids):
    return "".join(store.value("SELECT name FROM documents WHERE id = ?", [int(n)]) for n in ids)


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("year >= 2010", "bc"),
        ("2010 <= year", "bc"),
        ("YEAR between 2009 and 2010", "ab"),
        ("year in (2009, 2011)", "ac"),
        ("year = '2010'", "b"),
        ("state = 'OHIO'", "ab"),
        ('state = "Year"', "c"),
        ("state is null", "d"),
        ("flight phase = 'take off' and year < 2010", "a"),
        ("flight_phase like 'cr%'", "b"),
        ('"Flight Phase" is null or [flight phase] = "cruise"', "bc"),
        ("date >= '2010-01-01'", "bc"),
        ("date(date) = '2010-01-01'", "b"),
        ("date = '2009-12-31'", "a"),
        ("date > 2010", "c"),
        ("date <= '12/31/2009' or date = '2011-6-1'", "ac"),
        ("date < '2011-06-01T00:00Z'", "abc"),
        ("date < date('2010-01-02', '-1 day')", "a"),
        ("strftime('%Y', date) >= 2010 and year <> 2010", "c"),
        ("substr(date, 1, 4) in (2009, 2010) and year == 2009", "a"),
        ("date is null", "d"),
        ("date(date) >= '2010-1-1' and date(date) <= '2010'", "b"),
        ("year(date) in (2009, 2011)", "ac"),
        ("(date) > '2010-1-1'", "c"),
        ("date is '2009-12-31'", "a"),
        ("date is not '2009-12-31'", "bcd"),
        ("closed >= '2013'", "c"),
        ("closed < 2013", "d"),
        ("quote > '1000'", "d"),
        ("term between '2013' and '2013'", "bc"),
        ("posted >= '2024'", "a"),
        ("posted < '2024'", "b"),
        ("month >= 2010", "bc"),
        ("month between 200912 and '2010-01'", "ab"),
        ("month / 100 = 2011", "c"),
        ("created_at >= 2010", "b"),
        ("seen on like '3/%' or seen on is null", "acd"),
        ("year = 'unknown'", "d"),
        ("year != 2010", "ac"),
        ("year not in (2009, 'unknown')", "bc"),
        ("year - 1 >= 2010 or year = 2 * 1000 + 9", "ac"),
        ("case when fatal then year > 2009 else state = 'ohio' end", "bc"),
        ("site = 'zürich'", "ab"),
        ("site like 'zür%' and not (state is null)", "ab"),
        ("site = 'O''Hare' or site = ‘Zürich’", "abc"),
        ("site = 'x''); DROP TABLE documents; --'", "d"),
        ("version > 1.9", "ad"),
        ("version = 1.10", "a"),
        ("version = '1.1'", "b"),
        ("zip = '02134'", "a"),
        ("zip = 2134", "ac"),
        ("fy >= '2011-12'", "bc"),
        ("cast(year as text) = '2010' or state is 'YEAR'", "bc"),
        ("cost ($) > 6", "bc"),
        ("cost ($) = '12 each' or cost ($) < '6%'", "ad"),
        ("text like '%HELICOPTER%rained%'", "a"),
        ("text not like '%helicopter%' and length(text) < 11", "bcd"),
        ("fields.status.name = 'open'", "a"),
        ("fields.status = 'done'", "b"),
        ("fields.n > 9", "c"),
        ("json_extract(fields, '$.n') = 5", "a"),
        ("labels = 'bug'", "a"),
        ("labels like '%ui%' and labels != 'bug'", "b"),
        ("parts.kind = 'pump'", "ab"),
        ("fatal", "ac"),
        ("fatal = false", "bd"),
        ("name = 'c' -- that one", "c"),
    ],
)
def test_conditions_mean_what_they_say(store, condition, expected):
    assert names(store, documents_where(store, condition)) == expected
    assert names(store, documents_met_and_unknown(store, condition)[0]) == expected


@pytest.mark.parametrize(
    ("condition", "unknown"), [("year >= 2010", 1), ("year >= 2010 and fatal", 0), ("null", 4)]
)
def test_documents_that_lack_a_value_are_counted(store, condition, unknown):
    assert documents_met_and_unknown(store, condition)[1] == unknown


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("yaer > 2000", r'no field "yaer".*Flight Phase, State, '),
        ("\"Flight Phse\" = 'cruise'", 'no field "Flight Phse"'),
        ("state = Texas", "need quotes"),
        ("fatal and state = New York or fatal", "need quotes: 'New York'"),
        ("flight phse = 'cruise'", 'no field "flight phse"'),
        ("state > 2010", "not numbers"),
        ("state > '2010'", "not numbers"),
        ("seen on > '2010-01-01'", "--date-order"),
        ("date > 2010-01-01", "date needs quotes"),
        ("date > 2010-01", "date needs quotes"),
        ("date > 'soon'", "holds dates"),
        ("date = '2010-02-30'", "holds dates"),
        ("date > '01/02/2010'", "could be 2010-01-02 or 2010-02-01"),
        ("year > '1.500'", "could be 1.5 or 1500"),
        ("year > '2010-06'", "holds numbers"),
        ("state > '2010-06-01'", "not dates"),
        ("strftime('%Y', seen on) = '2010'", "--date-order"),
        ("fields = 'open'", "fields.n, fields.status.name"),
        ("text = 'It rained.'", "like"),
        ("state = 'Ohio", "never closed"),
        ("1) or (1", "cannot be read"),
        ("(" * 500 + "1" + ")" * 500, "cannot be read"),
        ("load_extension('x')", "cannot be read"),
        ("year >", "cannot be read"),
        ("1); DROP TABLE documents; --", "cannot be read"),
        ("(select count(*) from sentences)", "cannot be read"),
    ],
)
def test_a_bad_condition_is_explained(store, condition, message):
    with pytest.raises(WhybaseError, match=message):
        documents_where(store, condition)


def test_groups_ignore_case_and_sort_numbers_as_numbers(store):
    def groups(field):
        return [(value, names(store, ids)) for value, ids in documents_by(store, field).items()]

    assert groups("state") == [("Ohio", "ab"), ("Year", "c"), (None, "d")]
    assert [members for _, members in groups("year")] == ["a", "b", "c", "d"]
    assert [value for value, _ in groups("version")] == ["1.1", "1.9", "1.10", "2"]
    assert groups("labels") == [("bug", "a"), ("ui", "ab"), (None, "cd")]


def test_of_very_many_groups_the_largest_are_listed(build_kb):
    sites = [f"site {n}" for n in range(150)] + ["site 99"] * 2 + ["site 98"]
    kb = build_kb([{"text": "It rained.", "site": site} for site in sites], parse=False)
    found = kb.before("rain", by="site")
    sizes = [(group.value, group.coverage.documents) for group in found.groups]
    assert (len(sizes), sizes[:3]) == (100, [("site 99", 3), ("site 98", 2), ("site 0", 1)])
    assert "--limit 150" in found.notes[-1]
    assert len(kb.before("rain", by="site", limit=150).groups) == 150
