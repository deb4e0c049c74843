"""Takes out a sign-off, with the names and addresses below it."""

import re
from itertools import takewhile

_MAX_SIGNATURE_WORDS = 8

_SIGN_OFF = re.compile(
    r"""\n[ \t]*(?:-- | (?:(?:with|thanks[ ](?:and|&))[ ])?(?:(?:kind|best|warm)(?:est)?[ ])?regards
      | (?:many[ ])?thanks(?:[ ]again|[ ]in[ ]advance)? | thank[ ]you | cheers | best(?:[ ]wishes)?
      | (?:yours[ ])?(?:sincerely|faithfully) | yours[ ]truly | respectfully) [,.!]?[ \t]*$""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_MARKED_SIGNATURE = re.compile(
    r"""\n(?: --[ ]$(?:\n.*\S.*)*  # the standard mark
            | (?:sent[ ]from[ ](?:my|outlook|(?:\w+[ ])?mail)|get[ ]outlook)(?:[ ][\w&-]+){0,4}
              (?:[ ]?<\S+>)? (?:[,.][ ]please[ ]excuse.*|\.)?[ \t]*$ )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_CONTACT = re.compile(
    r"\w@\w|www\.|https?:|\d[\d ()-]{7,}\d$(?<!\d{4}-\d\d-\d\d)|^\w{1,6}[:.] ?[+(]?\d{2}"
)
_STATEMENT = re.compile(r" \w+ [A-Za-z]{5,}[.!?]$|(?: [a-z]+\b){4}")
_NAME_WORD = re.compile(r"[A-Z\d\W].*|of|and|the|for|at|de|van|von")


def without_signatures(text: str) -> str:
    """The text without its signatures. Any statement below one stays."""
    message, *endings = _SIGN_OFF.split(_MARKED_SIGNATURE.sub("\n", text))
    return "\n\n".join([message, *map(_after_signature, endings)])


def is_names(line: str) -> bool:
    """Whether the line is all names and numbers, as in an address or a title."""
    words = line.split()
    return len(words) <= _MAX_SIGNATURE_WORDS and all(map(_NAME_WORD.fullmatch, words))


def _after_signature(ending: str) -> str:
    lines = ending.strip("\n").split("\n")
    likely = list(takewhile(_is_signature, lines))
    # Past a blank line, only an address or a number shows that the signature goes on.
    first_block = len(list(takewhile(str.strip, likely)))
    contacts = (number for number, line in enumerate(likely, 1) if _CONTACT.search(line))
    return "\n".join(lines[max([first_block, *contacts]) :])


def _is_signature(line: str) -> bool:
    words = len(line.split())
    if words > _MAX_SIGNATURE_WORDS or _STATEMENT.search(line):
        return False
    # Where all is in capitals, only brevity tells a name from a statement.
    is_name = is_names(line) and ":" not in line and not (line.isupper() and words > 2)
    return words < 2 or is_name or bool(_CONTACT.search(line))
