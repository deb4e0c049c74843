"""Numbers as people and spreadsheets write them."""

import re
import unicodedata

# A float holds 15 digits exactly. Longer runs, and those with a leading zero, are codes.
_MAX_DIGITS = 15
_MAX_CHARS = 40
_NUMBER = re.compile(
    r"(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,2}(?:[\xa0 '’]\d{3})+|(?=\.))"
    r"(?:\.\d+)?(?:[eE][-+]\d\d?)?",
    re.ASCII,
)
# A currency sign may stand on either side, and accountants write -30 as (30) or 30-.
_AMOUNT = re.compile(r"([-−(]?)[$€£¥]?\s?(-?)(\.?\d(?:.*\d)?)\s?[$€£¥%]?([-)]?)")
_NEGATIVE = ("-", "−", "()")
# What stands in a column of numbers or dates where there is none.
MISSING = re.compile(r"n/?a|<na>|na[nt]|null|none|-?inf|[-?]*|#[A-Z/0]+[!?]?", re.IGNORECASE)
_SWAP_MARKS = str.maketrans(",.", ".,")


def numbers(cell: str) -> tuple[float | None, float | None]:
    """The cell's value if read with a decimal point, and if with a decimal comma; else None."""
    amount = _AMOUNT.fullmatch(cell) if len(cell) <= _MAX_CHARS else None
    if amount is None:
        return None, None
    opening, minus, digits, closing = amount.groups()
    marks = opening + minus + closing
    if marks and marks not in _NEGATIVE:
        return None, None
    sign = -1 if marks else 1
    if not digits.isascii():
        groups = re.split("[\xa0\u202f]", digits)
        digits = "\xa0".join(unicodedata.normalize("NFKC", group) for group in groups)
    return _number(sign, digits), _number(sign, digits.translate(_SWAP_MARKS))


def whole_number(cell: str) -> int | None:
    """Read a count, in which "1,234" and "1.234" can only be thousands."""
    whole = [int(number) for number in numbers(cell) if number is not None and number % 1 == 0]
    return max(whole, key=abs, default=None)  # "2.000" is whole in both readings


def _number(sign: int, digits: str) -> float | None:
    if not _NUMBER.fullmatch(digits):
        return None
    number = sign * float(re.sub("[,\xa0 '’]", "", digits))
    if abs(number) >= 10**_MAX_DIGITS:
        return None
    return int(number) if number.is_integer() else number
