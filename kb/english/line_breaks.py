"""Tells a line that was wrapped from one that its writer ended, as in tickets, forms and lists."""

import re
from collections.abc import Iterator
from itertools import pairwise

from whybase.english.function_words import FUNCTION_WORDS
from whybase.english.word_classes import MODALS, words

BULLET = r"[-–*+][ \t]|[•◦▪●·‣]|[-*](?=[^\W\d])|\(?(?:\d\d?|[a-h])\)[ \t]|\d\d?\.[ \t]"
LABEL = r"[A-Z][\w/'()-]*(?: [\w/'()&-]+){0,4} ?:(?!\S)"
# Words that are capitalised only at the start of a sentence.
SENTENCE_OPENER = re.compile(
    r"(?:The|An?|He|She|It|Its|They|We|I|You|This|That|These|There|His|Her|Their|Our|My|In|On|At|As"
    r"|After|Before|When|While|During|But|However|Then|No|If|Because|Please),? "
)

# Text is wrapped at widths between these, and ragged by about this share of the width.
_WRAP_CHARS = range(40, 136)
_FULL_SHARE = 0.85
_OVERFULL_SHARE = 1.3
# A lone shorter line above a sentence is more likely its heading than its start.
_HEADING_CHARS = 55

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_BULLET = re.compile(BULLET)
_FIELD = re.compile(rf"{LABEL}|\[?\d{{1,4}}[-/:]\d\d?\S*\]? ")  # or the time of a log's entry
_STOP = re.compile(r"""[.!?]["'”’)\]]*$""")
# No statement ends in one of these. "In", "on" and "off" are missing because one may: "log in".
_DANGLING = frozenset(MODALS) - {"can", "may"} | words(
    """a an the of and or but nor because than that which whose to by with from for into onto at as
    during between since until its their his my our your is are was were has had been caused
    causing due"""
)
# Nor does one start with these, unless with a capital.
_CONTINUING = words(
    "of and or but nor because than that which who whose to by with from into causing resulting"
)


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def paragraphs(text: str) -> Iterator[str]:
    """The paragraphs, with wrapped lines joined. A line ended without a stop ends one too."""
    blocks = [*filter(None, map(str.strip, _BLANK_LINE.split(text.replace("\u2029", "\n\n"))))]
    if not any("\n" in block for block in blocks):
        return iter(blocks)
    return _unwrapped([[*filter(None, map(str.strip, block.split("\n")))] for block in blocks])


def _unwrapped(blocks: list[list[str]]) -> Iterator[str]:
    # One line that plainly runs on shows the width to which the others were wrapped.
    widths = sorted(
        len(line)
        for lines in blocks
        for line, following in pairwise(lines)
        if len(line) in _WRAP_CHARS and (_runs_on(line, following) or _lowers(lines[0], following))
    )
    for lines in blocks:
        start = 0
        for end in _paragraph_starts(lines, widths[len(widths) // 2] if widths else None):
            yield " ".join(lines[start:end])
            start = end
        yield " ".join(lines[start:])


def is_unfinished(line: str) -> bool:
    """Whether the line stops in the middle of a phrase."""
    last = line.rpartition(" ")[2]
    # "Tank A" is finished, and "WAS" in a line of capitals is not.
    word = last.lower() if line.isupper() and last != "A" else last
    return (
        word in _DANGLING
        or last.endswith((",", "(", "&", "/", "—"))
        or (last.endswith("-") and last[-2:-1].isalpha())
    )


def _paragraph_starts(lines: list[str], width: int | None) -> Iterator[int]:
    """The numbers of the lines that start a paragraph, after the first."""
    if len(lines) == 1:
        return
    is_prose = bool(_STOP.search(lines[-1])) and not _BULLET.match(lines[-1])
    flows = is_prose or any(_runs_on(*pair) for pair in pairwise(lines))
    width = width or (_even_width(lines) if is_prose else None)
    opening = lines[0]
    for number, (line, following) in enumerate(pairwise(lines), 1):
        is_full = bool(width and _is_full(line, following, width))
        if bullet := _BULLET.match(following):
            is_number = bullet[0][0].isdigit() and not _BULLET.match(opening)
            joins = is_number and is_full and line[-1].isalpha()  # "... on page\n12. Then"
        elif _runs_on(line, following):
            joins = True
        elif _FIELD.match(following):
            joins = is_full and is_prose and not (_FIELD.match(opening) or _STOP.search(line))
        elif _STOP.search(line):
            joins = True  # whether a sentence ends here is told by its punctuation
        elif following[0].islower():
            joins = is_full or (flows and _lowers(opening, following))
        else:
            opens = SENTENCE_OPENER.match(following) and not (
                following.isupper() or following[:2] == "I "
            )
            joins = is_full and flows and not opens
        if not joins:
            opening = following
            yield number


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the line had no room for the next word."""
    needed = len(line) + 1 + len(following.partition(" ")[0])
    return needed >= _FULL_SHARE * width and len(line) <= _OVERFULL_SHARE * width


def _even_width(lines: list[str]) -> int | None:
    """The width of lines that are all full but the last, unless each may be a statement."""
    width = max(map(len, lines))
    if width not in _WRAP_CHARS or not all(_is_full(*pair, width) for pair in pairwise(lines)):
        return None
    first = lines[0]
    is_one_case = first.isupper() or first[0].islower()
    if len(first) < _HEADING_CHARS:
        return width if is_one_case and len(lines) > 2 else None
    is_prose = is_one_case or ". " in first or first.rpartition(" ")[2] in FUNCTION_WORDS
    return width if is_prose else None


def _runs_on(line: str, following: str) -> bool:
    first = following.partition(" ")[0]
    if following.isupper() and first in ("OF", "AND", "OR", "THAN", "WHICH", "THAT"):
        return True
    return is_unfinished(line) or first in _CONTINUING


def _lowers(opening: str, following: str) -> bool:
    """Whether a writer who starts sentences with a capital has started this line without one."""
    return following[0].islower() and not opening[0].islower()
