"""A sentence as words and a string of one-letter tags, so that grammar is a regular expression.

N  noun           V  finite verb       D  determiner    P  preposition
M  name           B  bare verb         J  adjective     T  "to" before a verb
I  "Worker #1"    E  past participle   #  number        K  subordinator: after, because, that
O  pronoun        G  -ing verb         S  possessive    C  and, or, but
W  which, who     X  be, have          R  adverb, not   ,  comma, dash, bracket
                  Y  modal, do                          .  full stop, colon, semicolon
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from whybase.english.morphology import Morphology
from whybase.english.tokens import fold
from whybase.english.word_classes import CONTRACTIONS, UNPUNCTUATED_BE

_TOKEN = re.compile(
    r"""(
        [^\W_]+ (?: (?:[-/]|(?<=\d)[.,:](?=\d)|\.(?=\w\.)|'(?!(?i:s|d|ll|re|ve|m|nt)\b)) [^\W_]+ )*
            (?: \ ?\#\ ?\d+ (?:,?\ (?:and\ |AND\ )?\#\ ?\d+)* )?  # "Workers #1 and #2" is one word
        | [,;:()—–&] | -- | (?<=\ )-(?=\ ) | [.!?](?=\W*$)
        | (?<=\w)'(?i:s|d|ll|re|ve|m|nt)\b | (?<=[sS])'(?=\ )
    )""",
    re.VERBOSE,
)
# A short bracket glosses the word before it, and only gets in the way of the grammar.
_ASIDE = re.compile(
    r"\((?!(?i:due|because|caus|result|after|before))[^()]{0,40}\)|\[[^\[\]]{0,40}\]"
)
_CONTRACTIONS = {**CONTRACTIONS, "'nt": "not", "ca": "can", "wo": "will", "&": "and"}
# Each keeps its length, so that offsets hold, and lets the negation split off like any clitic.
_RESPELLINGS = [
    ("’", "'"),
    ("‘s ", "'s "),
    ("n't", "'nt"),
    ("N'T", "'NT"),
    ("cannot", "can'nt"),
    ("CANNOT", "CAN'NT"),
]


@dataclass
class Tagged:
    words: list[str]
    offsets: list[int]  # where each word starts and ends, by turns
    tags: str
    morphology: Morphology

    def word(self, at: int) -> str:
        """The word there, or "" beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    def tag(self, at: int) -> str:
        """The tag there, or a full stop beyond either end."""
        return self.tags[at] if 0 <= at < len(self.tags) else "."

    def retag(self, at: int, tag: str) -> None:
        self.tags = self.tags[:at] + tag + self.tags[at + 1 :]

    def skip(self, at: int, tags: str, step: int = 1) -> int:
        """The first position from `at` onwards (or backwards) that has none of these tags."""
        while 0 <= at < len(self.tags) and self.tags[at] in tags:
            at += step
        return at

    def lemma(self, at: int, pos: str) -> str:
        """The word's lemma as this part of speech, or the word itself if it cannot be one."""
        return _lemma(self.morphology, self.words[at], pos)

    def weight(self, at: int, pos: str) -> float:
        """How usual it is for the word to be this part of speech; 0 if it never is."""
        readings = self.morphology.readings(self.word(at))
        return next((reading.weight for reading in readings if reading.pos == pos), 0)

    def span(self, first: int, end: int) -> tuple[int, int]:
        """The character offsets of words[first:end]."""
        return self.offsets[2 * first], self.offsets[2 * end - 1]


def split_words(text: str) -> tuple[list[str], list[int]]:
    """The words and punctuation as written, and their offsets. Hyphenated words stay whole."""
    for written, respelt in _RESPELLINGS:
        text = text.replace(written, respelt)
    if "(" in text or "[" in text:
        text = _ASIDE.sub(lambda aside: " " * len(aside.group()), text)
    pieces = _TOKEN.split(text)
    return pieces[1::2], list(accumulate(map(len, pieces)))


@lru_cache(100_000)
def plain_word(written: str) -> str:
    """A written word folded, without its label, and with a contraction spelt out."""
    bare = written.partition("#")[0].rstrip()
    return "ca" if bare == "CA" else _CONTRACTIONS.get(fold(bare), fold(bare))


@lru_cache(100_000)
def _lemma(morphology: Morphology, word: str, pos: str) -> str:
    if word == "'s" or word in UNPUNCTUATED_BE:
        return "be"
    front, hyphen, last = word.rpartition("-")
    wanted = (pos, "auxiliary") if pos == "verb" else (pos,)
    lemmas = (reading.lemma for reading in morphology.readings(last) if reading.pos in wanted)
    return front + hyphen + next(lemmas, last)
