"""Which field and periods a trend takes when none is named."""

import pytest


def dated(build_kb, **columns):
    rows = enumerate(zip(*columns.values(), strict=True))
    documents = [
        {"text": f"Pipe {n} burst.", **dict(zip(columns, r, strict=True))} for n, r in rows
    ]
    return build_kb(documents, parse=False)


def test_the_periods_suit_the_span(build_kb):
    days = ["2015-03-01", "2022-03-01", "2024-01-05", "2024-03-01", "2024-03-20"]
    kb = dated(build_kb, seen=days, year=[2000] * 5)
    assert [kb.timeline(f"seen >= '{day}'") for day in [*days[:4], "2030"]] == [
        "year(seen)",
        "quarter(seen)",
        "month(seen)",
        None,
        None,
    ]


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("seen", ["2015-03-01", "2024-03-01"], None),
        ("Date", ["2015-03-01", "2024-03-01"], "year(Date)"),
        ("Date", ["01/02/2015", "03/04/2024"], None),  # the day or the month first?
    ],
)
def test_of_two_dates_only_a_plain_one_is_taken(build_kb, name, values, expected):
    kb = dated(build_kb, born=["1970-01-01", "1990-01-01"], **{name: values})
    assert kb.timeline() == expected
