import pytest

from whybase.english.amounts import whole_number


@pytest.mark.parametrize(
    ("cell", "count"),
    [
        ("1,234", 1234),
        ("1.234", 1234),
        ("2,000", 2000),
        ("2.000", 2000),
        ("2.0", 2),
        ("2,00", 2),
        ("2.5", None),
        ("many", None),
    ],
)
def test_three_digits_after_a_mark_in_a_count_are_thousands(cell, count):
    assert whole_number(cell) == count
