"""What counts as a word, for building and for asking alike."""

import re
import unicodedata

# Letters and digits, joined by apostrophes ("didn't") or, in a number, by points and commas.
WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+(?:['’][^\W_]+)*")


def fold(text: str) -> str:
    """Remove the differences that never matter: case, curly apostrophes, ligatures."""
    return unicodedata.normalize("NFKC", text).lower().replace("’", "'")


def tokenize(text: str) -> list[str]:
    """The folded words of a text. Hyphens separate words; punctuation is dropped."""
    return WORD.findall(fold(text))
