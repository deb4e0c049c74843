"""Shows the characters that would otherwise command a terminal or break a file format."""

import re

# Control characters other than tab and line feed, the overrides that reverse the text after them,
# and what UTF-8 or XML cannot hold.
UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_CONTROL_PICTURES = 0x2400  # Unicode's block of visible stand-ins, in ASCII's order


def printable(text: str) -> str:
    """The text with one visible character for each unprintable one: escape becomes "␛"."""
    return UNPRINTABLE.sub(_stand_in, text)


def _stand_in(match: re.Match[str]) -> str:
    code = ord(match.group())
    return chr(_CONTROL_PICTURES + code) if code < 0x20 else "\N{REPLACEMENT CHARACTER}"
