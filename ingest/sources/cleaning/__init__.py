"""The one step from a document's text, in any format, to the sentences that are stored and read."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from unicodedata import normalize

from whybase.english.line_breaks import with_plain_line_ends
from whybase.english.sentences import split_sentences
from whybase.ingest.sources.cleaning.code import without_code
from whybase.ingest.sources.cleaning.footers import may_have_footer
from whybase.ingest.sources.cleaning.forms import MAY_END_IN_NO, answered_forms, flatten_lists
from whybase.ingest.sources.cleaning.html_markup import without_html
from whybase.ingest.sources.cleaning.light_markup import without_light_markup
from whybase.ingest.sources.cleaning.mail import own_message

# Stands between two fields or comments, so that a quotation in one does not swallow the next.
PART_BREAK = "\n\u2029\n"

# Each is given text that starts with a line break, so that a pattern for a line can start with
# "\n", which `re` finds some ten times faster than "^".
_STEPS = (without_code, own_message, without_light_markup, answered_forms, flatten_lists)

# Every step needs one of these, or a footer, to have anything to do.
_MARKS = (*"{[<*_`~!☐☑☒", "Original Message")
_COLON = re.compile(r":(?!\d\d[ .,])")  # but for a time of day
_ODD_LINE = re.compile(
    rf"""\n(?!\n|\Z)(?:(?![A-Z"“].{{60}})|Exception |File "|Sent from |{MAY_END_IN_NO})"""
)


def clean_sentences(text: str) -> list[tuple[int, str]]:
    """(paragraph number, sentence) for what the writer says, without markup, quotes and code."""
    parts = with_plain_line_ends(text).split(PART_BREAK)
    return list(split_sentences("\n\n".join(map(_clean_part, parts))))


def _clean_part(text: str) -> str:
    text = "\n" + without_html(text)
    for step in () if _is_plain_prose(text) else _STEPS:
        text = step(text)
    return text.strip()


def _is_plain_prose(text: str) -> bool:
    """Whether no step would find anything, as in most reports. This is quicker to tell."""
    has_marks = any(map(text.__contains__, _MARKS)) or _COLON.search(text)
    return not (has_marks or _ODD_LINE.search(text) or may_have_footer(text))


def cleaned(text: str) -> str:
    """The clean sentences as one text, with a blank line between paragraphs."""
    return stored_text(None, clean_sentences(text))


def original_to_keep(text: str, sentences: Iterable[tuple[int, str]]) -> str | None:
    """The text, unless its sentences hold all of it but white space."""
    kept = " ".join(map(itemgetter(1), sentences))
    if kept == text.replace("\n\n", " "):  # usual, and quick
        return None
    return None if kept.replace(" ", "") == "".join(normalize("NFC", text).split()) else text


def stored_text(original: str | None, sentences: Iterable[tuple[int, str]]) -> str:
    """A stored document's text: the original if that was kept, or else its sentences, joined."""
    paragraphs = groupby(sentences, key=itemgetter(0))
    return original or "\n\n".join(" ".join(map(itemgetter(1), each)) for _, each in paragraphs)
