"""Keeps what the writer of a message wrote, without the older messages that it quotes."""

import re

from whybase.english.line_breaks import LABEL
from whybase.ingest.sources.cleaning.footers import without_footers
from whybase.ingest.sources.cleaning.signatures import is_names, without_signatures

# What stands further from the start is a letter that a report or a book quotes, and is its text.
_MAX_MESSAGE_CHARS = 5_000
_MAX_MESSAGES = 200
# A longer text is no mail, and is not searched for signatures and footers.
_MAX_MAIL_CHARS = 20_000

# "> 5 bar" and ">= 2" are comparisons.
_QUOTE_MARK = r">(?!=| ?\d)"
_QUOTE_MARKS = re.compile(rf"\n[ \t]*{_QUOTE_MARK}[> \t]*")
_QUOTATION_NEXT = re.compile(rf"\s*{_QUOTE_MARK}")
_QUOTED_LINES = re.compile(rf"{_QUOTE_MARKS.pattern}.*(?:\n[ \t]*>.*)*")
_OPENING = re.compile(
    r"""\n(?:
        (?P<forward> [ \t>]* (?i:-{2,}[ ]?forwarded[ ](?:message|by).* | begin[ ]forwarded.*:) )
      | [ \t#]*-+[ ]? (?i:original[ ]message | [a-z ]{0,30}reply[ ]above[ ]this[ ]line).*
      | (?P<headers> (?i:[ *]*from:.*
          (?:\n\n?[ *]*(?:from|sent|date|to|b?cc|reply-to|subject|importance|attachments):.*){2,}) )
      | (?P<attribution> (?:On[ ].{0,200}\n)? .{0,200}:
          (?: (?<=\bwrote:) | (?<=\bwrote[ ]:) | (?<=\bwrites:) | (?<=\w>:) ) [ \t]*$ )
    )""",
    re.MULTILINE | re.VERBOSE,
)
# Where an export has lost the line breaks.
_INLINE_ATTRIBUTION = re.compile(r" (On [^@\n]{5,100}@\S{1,60} wrote:) ")
_INLINE_HEADERS = re.compile(
    r"-{3,9} ?Original Message ?-+ (?=\S)|From: .{1,100}? Sent: .{1,60}? To: .{1,300}? Subject: "
)
# A form may have "From:", "To:" and "Date:" too.
_MAIL_HEADER = re.compile(r"\n[ *]*(?:sent|subject):|\w@\w", re.IGNORECASE)
# "On 4 March the foreman wrote:" and "Note from Pat <pat@example.com>:" open no older message.
_ADDRESS_OR_TIME = re.compile(r"\w@\w.*wr[io]te|\d:\d\d.*\w@\w|\nOn (?:.*\d:\d\d|[MTWFS]\w\w, )")
_HANDS_ON = re.compile(r"\b(?:fyi|forwarding|(?:see|the|e?mail|message|report) below)\b", re.I)
_FORWARD_SUBJECT = re.compile(r"subject:\W*fwd?:", re.IGNORECASE)
_LETTERHEAD = re.compile(rf"{LABEL}(?: \S+)?|.*:|(?i:memo|memorandum|fwd?:.*)")
_GREETING = r"(?i:hi|hello|hey|dear|good (?:morning|afternoon|evening))(?: [\w.'-]+){0,3},?[ \t]*$"
_GREETING_LINE = re.compile(rf"\n{_GREETING}", re.MULTILINE)
GREETING = re.compile(_GREETING)


def own_message(text: str) -> str:
    """The text without older messages, footers and signatures. A greeting becomes a paragraph."""
    if "@" in text:
        text = _INLINE_ATTRIBUTION.sub("\n\\1\n", text)
    if "Sent: " in text or "Original Message" in text:
        text = _INLINE_HEADERS.sub("\n--Original Message\n", text)
    text = _without_older_messages(text)
    if len(text) > _MAX_MAIL_CHARS:
        return text
    text = without_signatures(without_footers(text))
    return _GREETING_LINE.sub(lambda line: line[0] + "\n", text)


def _without_older_messages(text: str) -> str:
    """The text down to the first message that it answers.

    A message that is only forwarded stays, since the file may have no other copy of it.
    """
    own: list[str] = []
    is_forward = False  # by the subject of the message in hand
    while len(own) < _MAX_MESSAGES and (opening := _next_opening(text)):
        above, text = text[: opening.start()], text[opening.end() :]
        own.append(above)
        is_quoted = _QUOTATION_NEXT.match(text)
        if opening["attribution"] and is_quoted:
            continue  # the reply may go on below the quotation
        if opening["forward"]:
            text = _QUOTE_MARKS.sub("\n", text) if is_quoted else text
        elif not is_forward and _is_reply(above):
            text = ""
        is_forward = bool(_FORWARD_SUBJECT.search(opening[0]))
    return _without_quoted_lines("\n\n".join([*own, text]), is_mail=bool(own))


def _next_opening(text: str) -> re.Match[str] | None:
    """The first line that opens another message."""
    return next(filter(_is_of_mail, _OPENING.finditer(text, 0, _MAX_MESSAGE_CHARS)), None)


def _is_of_mail(opening: re.Match[str]) -> bool:
    """Whether a line that looks like the opening of a message is one, and not a form's."""
    if opening["attribution"]:
        is_quoted = _QUOTATION_NEXT.match(opening.string, opening.end())
        return bool(is_quoted or _ADDRESS_OR_TIME.search(opening[0]))
    return not opening["headers"] or bool(_MAIL_HEADER.search(opening[0]))


def _is_reply(above: str) -> bool:
    """Whether this answers the message below it. A letterhead or a bare signature does not."""
    lines = map(str.strip, without_signatures(without_footers(above)).split("\n"))
    says_something = any(
        not (_LETTERHEAD.fullmatch(line) or (" " in line and line[-1].isalnum() and is_names(line)))
        for line in lines
        if any(map(str.isalnum, line))
    )
    return (says_something or "thank" in above.lower()) and not _HANDS_ON.search(above)


def _without_quoted_lines(text: str, *, is_mail: bool) -> str:
    """The text without the lines that start with ">".

    A report's own quotations stay: those after a colon, under headings, or deep in the text.
    """
    if ">" not in text:
        return text
    is_report = not is_mail and "\n## " in text

    def kept(quotation: re.Match[str]) -> str:
        start = quotation.start()
        is_own = not is_mail and (
            is_report or start > _MAX_MESSAGE_CHARS or text[:start].rstrip().endswith(":")
        )
        return _QUOTE_MARKS.sub("\n", quotation[0]) + "\n" if is_own else "\n"

    rest = _QUOTED_LINES.sub(kept, text)
    return rest if rest.strip() else _QUOTE_MARKS.sub("\n", text)
