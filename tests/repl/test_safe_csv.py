import csv
import io

import pytest

from whybase.repl.output.safe_csv import write_csv


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        ("=cmd()", "'=cmd()"),
        ("  @SUM(A1)", "'  @SUM(A1)"),
        ("-2+3", "'-2+3"),
        ("+A1", "'+A1"),
        ("\r=1", "␍=1"),
        ("\x1b[2J", "␛[2J"),
        ('say "no",\r\nthen go', 'say "no",\nthen go'),
        ("-2.5", "-2.5"),
        (-2.5, "-2.5"),
        (None, ""),
        (b"\x00\xff", "00ff"),
    ],
)
def test_a_cell_is_never_a_formula_and_numbers_stay_numbers(value, cell):
    file = io.StringIO()
    write_csv(file, ["=name", "other"], [[value, 1]])
    assert list(csv.reader(io.StringIO(file.getvalue()))) == [["'=name", "other"], [cell, "1"]]
