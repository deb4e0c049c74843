"""A category's phrase or an alias as it was given, and the checks that both share."""

import re
import unicodedata
from typing import NamedTuple

from whybase.english.tokens import WORD, fold, tokenize
from whybase.errors import WhybaseError

# The longest phrases in real reports have about ten words, and a name must fit a table's row.
MAX_WORDS, MAX_CHARACTERS = 15, 100
# Every phrase is matched again at each change. The largest coding schemes have a few thousand.
MAX_ENTRIES = 10_000
_EDGES = re.compile(r"^[\W_]+|[\W_]+$")


class Entry(NamedTuple):
    key: str  # a category's name, or an alias's word
    phrase: str
    place: str = ""  # in an imported file

    def error(self, problem: str) -> WhybaseError:
        if self.place:
            return WhybaseError(f"{self.place}: {problem} Nothing was imported.")
        return WhybaseError(problem)

    def checked(self, text: str, what: str) -> str:
        """The text with single spaces, or an error if it cannot be the `what` of an entry."""
        text = " ".join(text.split())
        if any(unicodedata.category(mark) in ("Cc", "Cs") for mark in text):
            raise self.error(f"The {what} has a character that is not text. Type it again.")
        if not WORD.search(fold(text)):
            raise self.error(
                f'The {what} "{text[:MAX_CHARACTERS]}" has no words. Give it one.'
                if text
                else f"The {what} is missing. Give one."
            )
        if len(text) > MAX_CHARACTERS or len(tokenize(text)) > MAX_WORDS:
            raise self.error(
                f'The {what} "{text[:30]}…" is over the limit of {MAX_WORDS} words or '
                f"{MAX_CHARACTERS} characters. Shorten it."
            )
        return text


def as_stored(text: str) -> str:
    """The text, folded and without quotes or punctuation around it."""
    return _EDGES.sub("", " ".join(fold(text).split()))


def refuse_too_many(count: int, what: str) -> None:
    if count > MAX_ENTRIES:
        raise WhybaseError(
            f"That makes {count:,} {what}, and the limit is {MAX_ENTRIES:,}. Use fewer."
        )
