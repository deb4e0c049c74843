"""Keeps what the writer of a message wrote, without quoted replies, signatures and footers."""

import re
from itertools import takewhile

# What stands further from the start is a letter that a report or a book quotes, and is its text.
_MAX_MESSAGE_CHARS = 5_000
_MAX_MESSAGES = 200
_MAX_SIGNATURE_WORDS = 8

_FLAGS = re.IGNORECASE | re.MULTILINE
# "> 5 bar" and ">= 2" are comparisons.
_QUOTE_MARKS = re.compile(r"^[ \t]*>(?!=| ?\d)[> \t]*", re.MULTILINE)
_QUOTED_LINES = re.compile(rf"{_QUOTE_MARKS.pattern}.*(?:\n[ \t]*>.*)*", re.MULTILINE)
_ATTRIBUTION = re.compile(r"^(?:On .{0,200}\n)?.{0,200}\b(?:wrote|writes) ?:[ \t]*$", re.MULTILINE)
_ADDRESS_OR_TIME = re.compile(r"\w@\w|^On .*\d:\d\d")
# Where an export has lost the line breaks.
_INLINE_OPENING = re.compile(r" (On [^@\n]{5,100}@\S{1,60} wrote:|-{3,} ?Original Message ?-+) ")
_HEADER_NAMES = "from|sent|date|to|cc|bcc|reply-to|subject|importance|attachments"
_HEADERS = re.compile(rf"^[ *]*from:.*(?:\n\n?[ *]*(?:{_HEADER_NAMES}):.*){{2,}}", _FLAGS)
# A form may have "From:", "To:" and "Date:" too.
_MAIL_HEADER = re.compile(r"^[ *]*(?:sent|subject):|\w@\w", _FLAGS)
_ORIGINAL = re.compile(r"^[ \t]*-{2,} ?(?:original message|reply above this line).*", _FLAGS)
_FORWARDED = re.compile(
    r"^[ \t>]*(?:-{2,} ?forwarded (?:message|by).*|begin forwarded message:)", _FLAGS
)
_HANDS_ON = re.compile(r"\b(?:fyi|forwarding|(?:see|email|mail|message|report) below)\b", re.I)

GREETING = re.compile(
    r"^(?:hi|hello|hey|dear|good (?:morning|afternoon|evening))(?: [\w.'-]+){0,3},?[ \t]*$", _FLAGS
)
_SIGN_OFF = re.compile(
    r"""^[ \t]*(?:-- | (?:(?:with|thanks[ ](?:and|&))[ ])?(?:(?:kind|best|warm)(?:est)?[ ])?regards
      | (?:many[ ])?thanks(?:[ ]again|[ ]in[ ]advance)? | thank[ ]you | cheers | best(?:[ ]wishes)?
      | (?:yours[ ])?(?:sincerely|faithfully) | yours[ ]truly | respectfully) [,.!]?[ \t]*$""",
    _FLAGS | re.VERBOSE,
)
_CONTACT = re.compile(r"\w@\w|www\.|https?:|\d[\d ()-]{7,}\d$|^\w{1,6}[:.] ?[+(]?\d{2}")
_STATEMENT = re.compile(r" \w+ [A-Za-z]{5,}[.!?]$")
_NAME_WORD = re.compile(r"[A-Z\d\W].*|of|and|the|for|at|de|van|von")
_MAIL = r"(?:e-?mail|message|communication|transmission|notification)"
_FOOTER = re.compile(
    rf"""(?:^[ \t*]*|(?<=[.!][ ]))(?:
        you(?:[ ]are|['’]re|[ ]have)?[ ]receiv(?:ed|ing)[ ]this[ ](?:{_MAIL}[ ])?
        (?:because|as|since)
      | (?:this|the[ ](?:information|contents?)[ ][\w ]{{0,20}}this)[ ]{_MAIL}
        [^.]{{0,120}}(?:confidential|privileged|intended[ ](?:only|solely|for)
                      |scanned[ ](?:for|by)
                      |was[ ]sent[ ](?:to[ ]\S+@|automatically)|automatically[ ]generated)
      | this[ ]is[ ]an[ ]automat(?:ed|ic|ically[ ]generated)[ ]{_MAIL}
      | (?:caution|warning|external)\W+this[ ]{_MAIL}[ ](?:originated|came|is[ ]from|was[ ]sent)
      | (?:confidentiality[ ](?:notice|note)|disclaimer)[ ]?:
      | if[ ]you[ ](?:are[ ]not[ ]the[ ]intended
                   |(?:have[ ])?received[ ]this[ ](?:{_MAIL}[ ])?in[ ]error
                   |no[ ]longer[ ]wish[ ]to[ ]receive)
      | [^.\n]{{0,100}}(?:company[ ]registered[ ]in[ ]england|registered[ ]office:)
      | [^.\n]{{0,100}}accepts?[ ]no[ ](?:liability|responsibility)
        [^.]{{0,120}}(?:virus|this[ ]{_MAIL})
      | please[ ](?:consider[ ]the[ ]environment|do[ ]not[ ]reply)
      | click[ ]here[ ]to[ ]unsubscribe
      | to[ ]unsubscribe,?[ ](?:from[ ]th|click|visit|please|reply)
      | reply[ ]to[ ]this[ ]email[ ]directly
    ).*(?:\n.*\S.*)*
    | ^--[ ]$(?:\n.*\S.*)*  # the standard mark of a signature
    | ^(?:sent[ ]from[ ]my|get[ ]outlook[ ]for)(?:[ ]\w+){{1,3}}\.?[ \t]*$""",
    _FLAGS | re.VERBOSE,
)


def own_message(text: str) -> str:
    if "wrote:" in text or "Original Message" in text:
        text = _INLINE_OPENING.sub("\n\\1\n", text)
    if "\n" not in text:
        return _FOOTER.sub("", text) if "mail" in text and ". " in text else text
    text = _without_quotes(text)
    if len(text) > 4 * _MAX_MESSAGE_CHARS:
        return text
    return GREETING.sub("\\g<0>\n", _without_signatures(_FOOTER.sub("", text)))


def _without_quotes(text: str) -> str:
    """A message that is only handed on is read, since the file may have no other copy of it."""
    own: list[str] = []
    while len(own) < _MAX_MESSAGES and (opening := _next_message(text)):
        above, text = text[: opening.start()], text[opening.end() :]
        is_quoted = bool(_QUOTE_MARKS.match(text.lstrip("\n")))
        own.append(above)
        if opening.re is _FORWARDED and is_quoted:
            text = _QUOTE_MARKS.sub("", text)
        elif opening.re is _ATTRIBUTION and is_quoted:
            continue  # the reply may go on below the quotation
        elif opening.re is _ATTRIBUTION or (
            opening.re is not _FORWARDED and above.strip("_- \n") and not _HANDS_ON.search(above)
        ):
            text = ""
    unquoted = _QUOTED_LINES.sub("", text := "\n\n".join([*own, text]))
    return unquoted if own or unquoted.strip() else _QUOTE_MARKS.sub("", text)


def _next_message(text: str) -> re.Match[str] | None:
    """The first line that opens another message."""
    head = text[:_MAX_MESSAGE_CHARS]
    found = [
        *(line for pattern in (_ORIGINAL, _FORWARDED) for line in pattern.finditer(head)),
        *(block for block in _HEADERS.finditer(head) if _MAIL_HEADER.search(block[0])),
        *(
            line
            for line in _ATTRIBUTION.finditer(head)
            if _ADDRESS_OR_TIME.search(line[0]) or head[line.end() :].lstrip().startswith(">")
        ),
    ]
    return min(found, key=re.Match.start, default=None)


def _without_signatures(text: str) -> str:
    """A sign-off goes, with the names and addresses below it. Any statement below them stays."""
    message, *endings = _SIGN_OFF.split(text)
    return "\n\n".join([message, *map(_after_signature, endings)])


def _after_signature(ending: str) -> str:
    lines = ending.strip("\n").split("\n")
    likely = list(takewhile(_is_signature, lines))
    # Past a blank line, only an address or a number shows that the signature goes on.
    first_block = len(list(takewhile(str.strip, likely)))
    contacts = (number for number, line in enumerate(likely, 1) if _CONTACT.search(line))
    return "\n".join(lines[max([first_block, *contacts]) :])


def _is_signature(line: str) -> bool:
    words = line.split()
    if len(words) > _MAX_SIGNATURE_WORDS or _STATEMENT.search(line):
        return False
    is_names = all(map(_NAME_WORD.fullmatch, words)) and ":" not in line
    # Where all is in capitals, only brevity tells a name from a statement.
    return (
        len(words) < 2
        or bool(_CONTACT.search(line))
        or (is_names and not (line.isupper() and len(words) > 2))
    )
