"""A word's lemma, stem and usual part of speech.

The analysis depends on the word and on WordNet's exceptions and tag counts, never on the corpus
or the parser, so a question and the text it is asked of always agree.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import Stemmer

from whybase.english.function_words import FUNCTION_WORDS, STOP_WORDS
from whybase.english.tokens import tokenize
from whybase.english.word_classes import CLITICS

CONTENT_TAGS = frozenset({"noun", "verb", "adjective"})

# WordNet's detachment rules: (part of speech, ending, replacement).
_ENDINGS = [
    ("noun", "s", ""),
    *[("noun", base + "es", base) for base in ("s", "x", "z", "ch", "sh", "o")],
    ("noun", "ies", "y"),
    ("noun", "men", "man"),
    ("verb", "s", ""),
    ("verb", "ies", "y"),
    ("verb", "ied", "y"),
    *[("verb", base + "es", base) for base in ("s", "x", "z", "ch", "sh", "o")],
    *[("verb", ending, base) for ending in ("ed", "ing") for base in ("e", "")],
    *[("adjective", ending, base) for ending in ("er", "est") for base in ("e", "")],
]
# A tag count covers all of a lemma's forms, so one inflection can claim only a share of it.
# These shares keep "ground" and "building" as nouns, and read "fell" and "saw" as verbs.
_INFLECTED_SHARE = {"noun": 0.5, "verb": 0.35, "adjective": 0.1, "adverb": 0.1}
# WordNet lists some plurals as lemmas. This counts "brakes" under "brake", but keeps "species".
_LISTED_PLURAL_SHARE = 0.25
_CLITIC = re.compile(rf"'(?:{CLITICS})$")
_PREFIX = re.compile(r"(?:counter|under|over|post|mis|non|pre|out|de|re|un)(?=.{5})")
_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_FALSE_PAST = re.compile(r".e?ed")
_DOUBLED = re.compile(r"(.*([^aeiou]))\2(?:ed|ing)")


class Word(NamedTuple):
    form: str
    lemma: str
    stem: str
    pos: str

    @property
    def is_content(self) -> bool:
        """A noun, verb or adjective that is not a stop word (Goodwin et al., section 2.2)."""
        return self.pos in CONTENT_TAGS and self.lemma not in STOP_WORDS


class Entry(NamedTuple):
    """A row of `dictionary`: a lemma itself, or an irregular form of one."""

    lemma: str
    pos: str
    tag_count: int


class Reading(NamedTuple):
    """One way to take a form. Weights compare between the readings of that form."""

    lemma: str
    pos: str
    weight: float


class Morphology:
    """Analyses folded word forms, given a way to look a spelling up in the dictionary."""

    def __init__(self, entries: Callable[[str], Sequence[Entry]]) -> None:
        self._entries = entries
        self.stem = Stemmer.Stemmer("english", 0).stemWord
        # Bounded, so that endless new words do not grow a worker.
        self.analyse = lru_cache(100_000)(self._analyse)
        self.readings = lru_cache(100_000)(self._readings)

    def words(self, text: str) -> list[Word]:
        return [self.analyse(form) for form in tokenize(text)]

    def lemmas(self, text: str) -> list[str]:
        return [word.lemma for word in self.words(text)]

    def _analyse(self, form: str) -> Word:
        lemma, pos, _ = self.readings(form)[0]
        return Word(form, lemma, self.stem(form), pos)

    def _readings(self, form: str) -> tuple[Reading, ...]:
        """Every reading of a form, the likeliest first. There is always one."""
        if form.endswith("n't"):
            return (Reading("not", "adverb", 1),)
        form = _CLITIC.sub("", form) or form
        if form in FUNCTION_WORDS:
            return (Reading(*FUNCTION_WORDS[form], 1),)
        if form[:1].isdigit():
            return (Reading(form, "number", 1),)
        known = sorted(set(self._known(form)), key=lambda r: (-r.weight, -len(r.lemma), r))
        return tuple(known) or (self._guess(form),)

    def _known(self, form: str) -> Iterator[Reading]:
        own_share = 1.0
        for base, pos in _bases(form):
            for entry in self._entries(base):
                if (entry.lemma, entry.pos) == (base, pos):
                    yield Reading(base, pos, (entry.tag_count + 1) * _INFLECTED_SHARE[pos])
                    if pos == "noun" and entry.tag_count:
                        own_share = _LISTED_PLURAL_SHARE
        for lemma, pos, tag_count in self._entries(form):
            share = own_share if lemma == form else _INFLECTED_SHARE[pos]
            yield Reading(lemma, pos, (tag_count + 1) * share)

    def _guess(self, form: str) -> Reading:
        """Read a word that WordNet lacks from its parts: "overtightened", "texting", "drones"."""
        prefix = _PREFIX.match(form)
        if prefix and (known := list(self._known(form[prefix.end() :]))):
            lemma, pos, _ = max(known, key=lambda reading: (reading.weight, reading))
            negative = prefix.group() in ("un", "non") and form.endswith(("ed", "ing"))
            if negative:
                return Reading(form, "adjective", 0)
            return Reading(prefix.group() + lemma, pos, 0)
        if len(form) > 5 and form.endswith(("ed", "ing")):
            bases = (base for base, pos in _bases(form) if pos == "verb" and self._entries(base))
            return Reading(next(bases, form), "verb", 0)
        if len(form) > 5 and form.endswith("ly"):
            return Reading(form, "adverb", 0)
        if len(form) > 3 and form.endswith("s") and not form.endswith(("ss", "us", "is")):
            return Reading(form[:-1], "noun", 0)
        return Reading(form, "noun", 0)


def _bases(form: str) -> Iterator[tuple[str, str]]:
    """The lemmas that would give this form by regular inflection, whether they exist or not."""
    if not form.endswith(("s", "ed", "ing", "er", "est", "men")):
        return
    for pos, ending, replacement in _ENDINGS:
        if not form.endswith(ending) or (ending == "s" and form.endswith("ss")):
            continue
        base = form.removesuffix(ending) + replacement
        # "hop" would have doubled its last letter, so "hoped" is not one of its forms.
        undoubled = ending in ("ed", "ing", "er", "est") and _SHORT_SYLLABLE.fullmatch(base)
        # "bed" and "seed" are not past tenses, though "used" and "agreed" are.
        too_short = len(base) < 2 or (ending == "ed" and _FALSE_PAST.fullmatch(form))
        if not undoubled and not too_short:
            yield base, pos
    if doubled := _DOUBLED.fullmatch(form):
        yield doubled[1], "verb"
