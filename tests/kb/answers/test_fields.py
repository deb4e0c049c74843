import pytest

from whybase import WhybaseError
from whybase.answers.comparisons import documents_by
from whybase.answers.conditions import documents_where

ROWS = [
    ("a", "2009", "Ohio", "take off", "2009-12-31", "3/4/2009", True),
    ("b", 2010, "ohio ", "cruise", "2010-01-01", "1/2/2010", False),
    ("c", "2011.0", "Year", "", "2011-06-01", "", True),
    ("d", "unknown", None, "take off", "n/a", "", False),
]
NAMES = ("id", "year", "State", "Flight Phase", "date", "seen on", "fatal")


@pytest.fixture(scope="module")
def store(build_kb):
    documents = [{**dict(zip(NAMES, row, strict=True)), "text": "It rained."} for row in ROWS]
    return build_kb(documents, parse=False).store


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
        ("date(date) = '2011-06-01'", "c"),
        ("fatal", "ac"),
        ("fatal = false", "bd"),
        ("name = 'c' -- that one", "c"),
    ],
)
def test_conditions_mean_what_they_say(store, condition, expected):
    assert names(store, documents_where(store, condition)) == expected


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("yaer > 2000", r'no field "yaer".*Flight Phase, State, date'),
        ("\"Flight Phse\" = 'cruise'", 'no field "Flight Phse"'),
        ("state = Texas", "need quotes"),
        ("state > 2010", "not numbers"),
        ("seen on > '2010-01-01'", "--date-order"),
        ("date > 2010-01-01", "date needs quotes"),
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
