"""Splits text into paragraphs and sentences."""

import re
import unicodedata
from collections.abc import Iterator

from whybase.english.function_words import FUNCTION_WORDS
from whybase.english.line_breaks import SENTENCE_OPENER, paragraphs, with_plain_line_ends
from whybase.english.word_classes import words

# Longer than any real sentence. Unpunctuated text is cut at a space, so nothing is dropped.
MAX_SENTENCE_CHARS = 2_000
# How much of the text on each side of a stop is looked at.
_CHARS_BEFORE, _CHARS_AFTER = 30, 14

_OPENING_MARKS = "\"'`“‘([$£€#@*"
_SENTENCE_END = re.compile(
    rf"""[.!?](?:
        [.!?]*["'”’)\]]*(?=\ [{re.escape(_OPENING_MARKS)}]*[^\W_])
        | (?<=[a-z\d)][a-z\d)]\.)(?=[A-Z][a-z]*\ [a-zA-Z\d])  # "at noon.The pilot": a lost space
    )""",
    re.VERBOSE,
)
# These precede what they qualify, so their full stop never ends a sentence.
_TITLES = words(
    "mr mrs ms dr prof mt gen col capt lt sgt rev hon sen rep gov messrs vs cf e.g i.e approx"
)
# These do so only before a number: "No. 2", but "He said no. We left."
_NUMBERED = words("no nos fig figs vol pp p ch sec art ref eq ext ca c v rm apt")
# These end a sentence only where a capital follows: "10 ft. high".
_ABBREVIATIONS = words(
    """etc inc ltd co corp jr sr al ft lb lbs oz gal hr min mi sq deg kt kts yd yds est dept jan
    feb mar apr jun jul aug sep sept oct nov dec ave rd blvd hwy temp pt appt"""
)
# Most stops follow a word that is too long for any of these, and need no closer look.
_AFTER_A_PLAIN_WORD = re.compile(r"(?<=[a-z]{5})(?<!approx)(?<!messrs)", re.IGNORECASE | re.ASCII)
_INITIALS = re.compile(r"(?:[^\W\d_]\.)*[^\W\d_]")
# A letter after one of these names a thing: "Tank B."
_LETTERED = words(
    """appendix area bank bay block building class door exhibit floor gate grade group hepatitis
    line option panel part phase plan pump room section shift side site tank taxiway terminal type
    unit vitamin ward wing zone"""
)
# After one of these it is an initial: "said J. Smith".
_BEFORE_A_NAME = re.compile(
    r".*(?:ed|ing|ist|ian|ent|ator)|alias|like|said|says|told|met|wrote|author|writer|engineer|inspector|manager|nurse"
    r"|officer|pilot|supervisor|driver|worker|employee|professor|director|actor|poet"
)
_SUBJECT_IN_CAPITALS = re.compile(r"(?:THE|HE|SHE|IT|THEY|WE|I|THIS|THERE|HOWEVER),? ")
_TIMES = ("a.m", "p.m", "hrs")
_AFTER_A_TIME = re.compile(r" (?:\(|[A-Z][SDM]?T\b|UTC|Eastern|Central|Mountain|Pacific|\w+day\b)")
_OPENING_TIME = re.compile(
    r" ?(?:at|on|by|around|about|approximately|from|between|before|after) .{1,60}", re.IGNORECASE
)


def split_sentences(text: str) -> Iterator[tuple[int, str]]:
    """Yield (paragraph number, sentence). Only white space is lost."""
    text = with_plain_line_ends(unicodedata.normalize("NFC", text))
    text = text.replace("\0", " ").replace("\xa0", " ")
    for number, paragraph in enumerate(map(_single_spaced, paragraphs(text))):
        for sentence in _sentences(paragraph):
            if len(sentence) <= MAX_SENTENCE_CHARS:  # nearly always, and it spares a generator
                yield number, sentence
            else:
                yield from ((number, piece) for piece in _pieces(sentence))


def _single_spaced(block: str) -> str:
    already = block.isprintable() and "  " not in block  # cheaper than splitting
    return block.strip() if already else " ".join(block.split())


def _sentences(paragraph: str) -> Iterator[str]:
    start = 0
    for stop in _SENTENCE_END.finditer(paragraph):
        if _ends_sentence(paragraph, start, stop):
            yield paragraph[start : stop.end()].lstrip()
            start = stop.end()
    yield paragraph[start:].lstrip()


def _ends_sentence(paragraph: str, start: int, stop: re.Match[str]) -> bool:
    """Whether the sentence that began at `start` ends at this stop."""
    if stop[0] == "." and _AFTER_A_PLAIN_WORD.match(paragraph, stop.start()):
        return True
    following = paragraph[stop.end() : stop.end() + _CHARS_AFTER].lstrip(" " + _OPENING_MARKS)
    if stop.group() != ".":
        return not following[:1].islower()  # "Stop!" she said.
    preceding = paragraph[max(stop.start() - _CHARS_BEFORE, start) : stop.start()]
    before, _, written = preceding.rpartition(" ")
    word = written.lstrip(_OPENING_MARKS).lower()
    if word in _TITLES or (
        word in _NUMBERED and following[:1].isdigit() and not before[-1:].isdigit()
    ):
        return False
    if word.isdigit():
        return bool(before) or len(word) > 2  # not the number of an item: "1. Open the valve."
    is_time = word.lstrip("0123456789:") in _TIMES
    if is_time and (
        _OPENING_TIME.fullmatch(paragraph, start, stop.start())
        or _AFTER_A_TIME.match(paragraph, stop.end())
    ):
        return bool(SENTENCE_OPENER.match(following))  # "At 5 p.m. Smith left."
    if is_time or word in _ABBREVIATIONS or (word == "in" and before[-1:].isdigit()):
        if written.isupper() and following.isupper() and word != "etc":  # "20 FT. DEEP"
            return bool(_SUBJECT_IN_CAPITALS.match(following))
        return following[:1].isupper()
    if word == "st" or _INITIALS.fullmatch(word):
        is_label = len(written) == 1 and _is_label(before.rpartition(" ")[2], written, following)
        return is_label or bool(
            SENTENCE_OPENER.match(following) or _SUBJECT_IN_CAPITALS.match(following)
        )
    return True


def _is_label(previous: str, letter: str, following: str) -> bool:
    """Whether a letter between these is a label or a unit ("tank B.", "40 C."), and no initial."""
    if not following[:1].isupper() or following[1:2] == ".":
        return False
    is_amount = previous[-1:].isdigit() and len(previous) != 4  # and not a year
    if previous.lower() in _LETTERED or (is_amount and letter not in "NSEW"):  # "9 N. Main St"
        return True
    is_noun = previous.isalpha() and previous.islower() and previous not in FUNCTION_WORDS
    return is_noun and not _BEFORE_A_NAME.fullmatch(previous)


def _pieces(sentence: str) -> Iterator[str]:
    """The sentence in pieces of at most MAX_SENTENCE_CHARS, cut at a space where there is one."""
    start = 0
    while len(sentence) - start > MAX_SENTENCE_CHARS:
        limit = start + MAX_SENTENCE_CHARS
        space = sentence.rfind(" ", start, limit)
        yield sentence[start : space if space > start else limit]
        start = space + 1 if space > start else limit
    yield sentence[start:]
