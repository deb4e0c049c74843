"""Splits text into paragraphs and sentences."""

import re
import unicodedata
from collections.abc import Iterator

# Longer than any real sentence. Unpunctuated text is cut at a space, so nothing is dropped.
MAX_SENTENCE_CHARS = 2_000

_PARAGRAPH_BREAK = re.compile(r"\n(?:[^\S\n]*\n|(?=[^\S\n]*[-*•][^\S\n]))|\u2029")
_SENTENCE_END = re.compile(
    r"""[.!?](?:
        [.!?]*["'”’)\]]*(?=\ (?:["'“‘(\[]*[^\W_]))
        | (?<=[a-z\d)][a-z\d)]\.)(?=[A-Z][a-z]*\ [a-zA-Z\d])  # "at noon.The pilot": a lost space
    )""",
    re.VERBOSE,
)
# These precede what they qualify, so their full stop never ends a sentence.
_TITLES = frozenset(
    """mr mrs ms dr prof st mt gen col capt lt sgt rev hon sen rep gov messrs vs cf e.g i.e
    approx""".split()
)
# These end a sentence only where a capital follows: "No. 2", "10 ft. high".
_ABBREVIATIONS = frozenset(
    """no nos fig figs vol pp ch sec art ref eq etc inc ltd co corp jr sr al ft in lb lbs oz gal hr
    hrs min mi sq deg kt kts yd yds est dept jan feb mar apr jun jul aug sep sept oct nov dec
    ca""".split()
)
_INITIALS = re.compile(r"(?:[^\W\d_]\.)*[^\W\d_]")
_OPENER = re.compile(r"(?:The|A|An|He|She|It|They|We|I|This|These|There|In|As|After|When) ")


def split_sentences(text: str) -> Iterator[tuple[int, str]]:
    """Yield (paragraph number, sentence). A blank line ends a paragraph; a line break does not."""
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    blocks = _PARAGRAPH_BREAK.split(text.replace("\0", " "))
    for number, paragraph in enumerate(filter(None, map(_single_spaced, blocks))):
        for sentence in _sentences(paragraph):
            if len(sentence) <= MAX_SENTENCE_CHARS:
                yield number, sentence
            else:
                yield from ((number, piece) for piece in _pieces(sentence))


def _single_spaced(block: str) -> str:
    already = block.isprintable() and "  " not in block  # cheaper than splitting
    return block.strip() if already else " ".join(block.split())


def _sentences(paragraph: str) -> Iterator[str]:
    start = 0
    for stop in _SENTENCE_END.finditer(paragraph):
        if _ends_sentence(paragraph, stop):
            yield paragraph[start : stop.end()].lstrip()
            start = stop.end()
    yield paragraph[start:].lstrip()


def _ends_sentence(paragraph: str, stop: re.Match[str]) -> bool:
    following = paragraph[stop.end() : stop.end() + 8].lstrip(" \"'“‘([")
    if stop.group() != ".":
        return not following[:1].islower()  # "Stop!" she said.
    word = paragraph[max(stop.start() - 12, 0) : stop.start()].rpartition(" ")[2]
    word = word.lstrip("\"'“‘([").lower()
    if word in _TITLES:
        return False
    if word in _ABBREVIATIONS:
        return following[:1].isupper()
    if _INITIALS.fullmatch(word):
        return bool(_OPENER.match(following))
    return True


def _pieces(sentence: str) -> Iterator[str]:
    start = 0
    while len(sentence) - start > MAX_SENTENCE_CHARS:
        limit = start + MAX_SENTENCE_CHARS
        space = sentence.rfind(" ", start, limit)
        yield sentence[start : space if space > start else limit]
        start = space + 1 if space > start else limit
    yield sentence[start:]
