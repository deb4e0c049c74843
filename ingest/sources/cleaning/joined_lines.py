"""Copes with the text of format 1, which lost the line breaks that cleaning goes by."""

import re

from whybase.ingest.sources.cleaning import clean_sentences

_LINE_BREAK = re.compile(r"(?<=\S)[^\S\n]*\n[^\S\n]*(?=\S)")
_QUOTATION = re.compile(r"(?:^>+ |(?<=wrote:) >+ ).*", re.MULTILINE)
_QUOTED_LINE = re.compile(r"(?<!>) (?=>+(?: |$))")


def with_quoted_lines(text: str) -> str:
    """The text with a line break before each ">" of a quoted reply. No other can be restored."""
    return _QUOTATION.sub(lambda quotation: _QUOTED_LINE.sub("\n", quotation[0]), text)


def needs_its_lines(text: str) -> bool:
    """Whether the text has other sentences once its lines are joined."""
    joined = _LINE_BREAK.sub(" ", text)
    return joined != text and clean_sentences(joined) != clean_sentences(text)
