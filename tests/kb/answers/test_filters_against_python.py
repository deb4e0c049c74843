"""Dates and numbers, saved in any spelling, are filtered as Python compares them."""

import csv
import operator
import random
from datetime import datetime, timedelta

import pytest

from whybase.answers.filters.conditions import documents_where

OPERATORS = {"<": operator.lt, "<=": operator.le, "=": operator.eq}
OPERATORS |= {"!=": operator.ne, ">=": operator.ge, ">": operator.gt}
MIRRORED = str.maketrans("<>", "><")
# How dates are saved, the separator, and the marks for thousands and for decimals.
LOCALES = [
    ("%Y-%m-%d %H:%M", ",", "", "."),
    ("%m/%d/%y %I:%M %p", ",", ",", "."),
    ("%d/%m/%Y %H:%M", "\t", ",", "."),
    ("%d.%m.%Y %H:%M", ";", ".", ","),
    ("%d-%b-%Y %H:%M:%S", ";", "\xa0", ","),
]
# How a date is asked for, and how many of its parts that names.
PERIODS = {"%Y": 1, "'%Y'": 1, "'%Y-%m'": 2, "'%B %Y'": 2, "'%Y-%m-%d'": 3, "'%d %b %Y'": 3}
PERIODS |= {"%Y%m%d": 3, "'%Y-%m-%d %H:%M'": 5}


@pytest.mark.parametrize("seed", range(len(LOCALES)))
def test_filters_agree_with_python(seed, tmp_path, build_kb):
    rng, (date_format, separator, thousands, decimal) = random.Random(seed), LOCALES[seed]

    def moment():
        start = rng.choice([datetime(2023, 12, 25), datetime(2024, 2, 20), datetime(1999, 1, 1)])
        return start + timedelta(rng.randrange(15), minutes=rng.choice([0, 1, 720, 1439]))

    def amount():
        return rng.choice([rng.randrange(-3, 20) * 500, rng.randrange(-999, 999_999) / 8])

    def saved(number):
        return f"{number:,}".translate({ord(","): thousands, ord("."): decimal})

    rows = [(moment(), amount()) if n % 10 else (None, None) for n in range(1, 121)]
    with (tmp_path / "a.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file, delimiter=separator)
        table.writerow(["id", "seen", "cost", "text"])
        for n, (seen, cost) in enumerate(rows, 1):
            cells = [seen.strftime(date_format), saved(cost)] if seen else ["n/a", "unknown"]
            table.writerow([n, *cells, "A pipe leaked."])
    store = build_kb(tmp_path / "a.csv", parse=False).store
    names = dict(store.rows("SELECT id, CAST(name AS INTEGER) FROM documents"))

    def comparison(field):
        """A literal, and a function that gives a row's value and the literal's, for Python."""
        seen, cost = rng.choice([(moment(), amount()), rng.choice(rows[:9])])
        if field == "cost":
            return str(cost), lambda row: (row[1], cost)
        spelling, parts = rng.choice(list(PERIODS.items()))
        return seen.strftime(spelling), lambda row: (
            row[0].timetuple()[:parts],
            seen.timetuple()[:parts],
        )

    for _ in range(60):
        field, (sign, holds) = rng.choice(["seen", "cost"]), rng.choice(list(OPERATORS.items()))
        (a, with_a), (b, with_b) = comparison(field), comparison(field)
        known = {n: (with_a(row), with_b(row)) for n, row in enumerate(rows, 1) if row[0]}
        simple = {n for n, (x, _) in known.items() if holds(*x)}
        between = {n for n, (x, y) in known.items() if operator.ge(*x) and operator.le(*y)}
        listed = {n for n, (x, y) in known.items() if operator.eq(*x) or operator.eq(*y)}
        for condition, expected in [
            (f"{field} {sign} {a}", simple),
            (f"{a} {sign.translate(MIRRORED)} {field}", simple),
            (f"not {field} {sign} {a}", known.keys() - simple),
            (f"{field} between {a} and {b}", between),
            (f"{field} not between {a} and {b}", known.keys() - between),
            (f"{field} in ({a}, {b})", listed),
        ]:
            assert {names[id] for id in documents_where(store, condition)} == expected, condition
