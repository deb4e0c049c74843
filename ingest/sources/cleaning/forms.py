"""Forms and lists: leaves out what a form denies, and keeps a list with the words that open it."""

import re

from whybase.english.line_breaks import BULLET, LABEL, is_unfinished

# Items up to this long are phrases, even with a full stop.
_PHRASE_WORDS = 4
# Without a stop, so are items and labels up to this long.
_LONG_PHRASE_WORDS = 12

# "[ ]" and "( )" are boxes at the start of a line, or in a line that has a ticked one.
_TICKED = r"[☑☒✓✔✅■◉]|\[ ?[xX✓✔] ?\]|\([xX•*]\)"
_EMPTY = r"[☐□❏◻⬜○]|\[[ _]*\]|\([ _]+\)"
_BOX = re.compile(f"({_TICKED})|{_EMPTY}")
_LEADING_BOX = re.compile(rf"\n[ \t]*+(?:[-*+] )?(?:{_EMPTY}|[☑☒✓✔✅]|\[[xX]\]|\([xX]\))")
_PLAIN_BOXES = ("☐", "☑", "☒", "[x]", "[X]")
_LINE_OF_BOXES = re.compile(
    rf"(?:{_LEADING_BOX.pattern}|\n.*(?:{'|'.join(map(re.escape, _PLAIN_BOXES))})).*"
)
_FLAGS = re.IGNORECASE | re.MULTILINE | re.VERBOSE
_NO = r"(?:no|false|n/a|not[ ]applicable)"
_LABEL = r"""[^\n:?.,;|"“]{1,150}"""
# Looks only at a line's last word, which is quick.
MAY_END_IN_NO = r"(?>.*\b(?=\w))(?i:no?|0|a|false|applicable|none|nil)\b"
_DENIED_LINE = re.compile(
    rf"""\n(?:
        (?={MAY_END_IN_NO})
        (?: (?:Q:)? [^\n:?]{{1,150}}
            (?: [:?\t] | [ ][-–][ ] | \?: | \?[ ]A: | \.\.\. | [:?][ ]*\(y/n\):?
              | =(?![ ]*(?:0|(?-i:false))) )  # "retries = 0" is a setting
            [ ]* (?:{_NO}\.?|n|0)
          | {_LABEL} [ ][(\[]no[)\]]
          | (?:\w+[ ]){{0,3}}\w+ : [ ]* (?:none|nil)\.? )
      | (?= .++\n\n? (?:A:[ ])? {_NO} ) [^\n.]{{1,150}} [:?][ ]*\n\n? (?:A:[ ])? {_NO}
    )[ \t]*$""",
    _FLAGS,
)
_ANSWER_NO = re.compile(rf":[ ]*{_NO}\b", _FLAGS)
_DENIED_FIELD = re.compile(
    rf"""^{_LABEL} {_ANSWER_NO.pattern} (?: ,[ ] | [ ][-–][ ] | [ ](?=\() )  # a remark follows
       | (?:^|(?<=[.;|][ ])) {_LABEL} {_ANSWER_NO.pattern} (?: [ ]?[.;|](?![ ]?\d) | [ \t]*$ )""",
    _FLAGS,
)
# What stands before a label where a form has lost its line breaks: "It leaked Injury: No".
_BEFORE_LABEL = re.compile(r"\n?[^:?\n]*(?:\w\w[.!;] |\w \w+ [a-z]+ +(?=[A-Z][a-z]))(?=\w)")
_FINITE_VERB = re.compile(r" (?:\w+ed|is|are|was|were|has|had)\b", re.IGNORECASE)
_SENTENCE_STOP = re.compile(r"[.!?](?: |$)")
_ITEM = rf"(?:{BULLET}).*(?:\n[ \t]+(?!{BULLET})\S.*)*"
# The opening words, and the items that are indented alike.
_LIST = re.compile(
    rf"\n(?=.++\n\n?+[ \t]*+(?:{BULLET}))(.*(?=:)|.* (?:by|to|of|from|following)):?[ \t]*"
    rf"(\n\n?([ \t]*){_ITEM}(?:\n\n?\3{_ITEM})*)"
)
_ITEM_START = re.compile(rf"\n\s*(?:{BULLET})")
_MARK = re.compile(r"\n[ \t]*(?:(?:[*+#]+|[-–])[ \t]+(?=\D)|[•◦▪●·‣][ \t]*|[-*](?=[^\W\d]))")
_LONE_LABEL = re.compile(
    rf"\n(?=.++(?<=[: \t]))({LABEL})[ \t]*\n\n?(?!{LABEL}|[ \t]*(?:{BULLET}))(?=[ \t]*\w)"
)


def answered_forms(text: str) -> str:
    """Without unticked boxes and the lines answered "No"."""
    if _LEADING_BOX.search(text) or any(map(text.__contains__, _PLAIN_BOXES)):
        text = _LINE_OF_BOXES.sub(lambda line: "\n" + _ticked_only(line[0]), text)
    text = _DENIED_LINE.sub(_before_denial, text)
    return _DENIED_FIELD.sub(_before_denial, text) if _ANSWER_NO.search(text) else text


def _before_denial(denial: re.Match[str]) -> str:
    """What stays of a denied line or field: any statement that stands before its label."""
    before = _BEFORE_LABEL.match(denial[0])
    return f"{before[0]}\n\n" if before and not is_unfinished(before[0].strip()) else "\n"


def _ticked_only(line: str) -> str:
    """A line of boxes as its question and the ticked labels, or nothing if none is ticked."""
    question, *pieces = _BOX.split(line)
    ticks, labels = pieces[::2], [label.strip(" \t,;") for label in pieces[1::2]]
    if not labels[-1] and question.strip():  # each box follows its label: "Wet floor ☒ Ice ☐"
        question, colon, first = question.rpartition(":")
        question, labels = question + colon, [first.strip(), *labels[:-1]]
    ticked = [label for tick, label in zip(ticks, labels, strict=True) if tick]
    if not any(map(str.isalnum, question)):
        return "\n".join(f"- {label}" for label in ticked)
    return f"{question.strip()} {', '.join(ticked)}" if ticked else ""


def label_mark(cell: str) -> str:
    """What to put after the first of a row's two cells, which is the label of the second."""
    return ":" if cell.strip()[-1:].isalnum() and len(cell.split()) <= _LONG_PHRASE_WORDS else ""


def flatten_lists(text: str) -> str:
    """A list of phrases joins the line that opens it. Any other item is a paragraph of its own."""
    if text.rfind("\n") > 0:
        text = _LONE_LABEL.sub("\n\\1 ", _LIST.sub(_inline, text))
    return _MARK.sub("\n\n", text)


def _inline(found: re.Match[str]) -> str:
    """A list as one sentence if its items are phrases, and otherwise as it is."""
    opening = found[1]
    items = [" ".join(item.split()) for item in _ITEM_START.split(found[2])[1:]]
    phrases = [re.sub(r"(?:[,;] (?:and|or)|[.,;])$", "", item) for item in items]
    has_stops = any(item.endswith(".") for item in items[:-1] or items)
    longest = max(len(phrase.split()) for phrase in phrases)
    are_short = longest <= (_PHRASE_WORDS if has_stops else _LONG_PHRASE_WORDS)
    are_clauses = 2 * len(list(filter(_FINITE_VERB.search, phrases))) > len(phrases)
    are_phrases = is_unfinished(opening) or (are_short and not are_clauses)
    if not are_phrases or any(":" in item or _SENTENCE_STOP.search(item) for item in phrases):
        return found[0]
    separator = ", " if longest <= _PHRASE_WORDS and "," not in "".join(phrases) else "; "
    return f"\n{opening}: {separator.join(phrases)}.\n"
