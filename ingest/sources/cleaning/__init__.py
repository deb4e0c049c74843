"""The one step from a document's text, in any format, to the sentences that are stored and read."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from unicodedata import normalize

from whybase.english.sentences import split_sentences
from whybase.ingest.sources.cleaning.code import without_code
from whybase.ingest.sources.cleaning.forms import answered_forms, flatten_lists
from whybase.ingest.sources.cleaning.mail import own_message
from whybase.ingest.sources.cleaning.markup import without_html, without_light_markup

# Stands between two fields or comments, so that a quotation in one does not swallow the next.
PART_BREAK = "\n\u2029\n"

_STEPS = (
    without_html,
    without_code,
    own_message,
    without_light_markup,
    answered_forms,
    flatten_lists,
)


def clean_sentences(text: str) -> list[tuple[int, str]]:
    """(paragraph number, sentence) for what the writer says, without markup, quotes and code."""
    parts = text.replace("\r\n", "\n").replace("\r", "\n").split(PART_BREAK)
    for step in _STEPS:
        parts = list(map(step, parts))
    return list(split_sentences("\n\n".join(parts)))


def cleaned(text: str) -> str:
    return stored_text(None, clean_sentences(text))


def original_to_keep(text: str, sentences: Iterable[tuple[int, str]]) -> str | None:
    """The text, unless its sentences hold all of it but white space."""
    kept = "".join(sentence for _, sentence in sentences).replace(" ", "")
    return None if kept == "".join(normalize("NFC", text).split()) else text


def stored_text(original: str | None, sentences: Iterable[tuple[int, str]]) -> str:
    """A stored document's text, to clean and split again."""
    paragraphs = groupby(sentences, key=itemgetter(0))
    return original or "\n\n".join(" ".join(map(itemgetter(1), each)) for _, each in paragraphs)
