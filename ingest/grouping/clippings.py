"""Finds clipped words ("lndg", "approx") whose full form the corpus uses in like company.

Spelling and company are separate evidence. Many words hold the letters of a short form, and many
keep like company, but by chance hardly any word of the first kind leads those of the second.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from whybase.database.integer_arrays import among
from whybase.database.store import Store
from whybase.english.function_words import FUNCTION_WORDS
from whybase.ingest.grouping.company import NUMBER, Company, Text
from whybase.phrases.meanings import Meanings

# With a smaller vocabulary, to lead it in likeness proves little.
MIN_TOKENS = 20_000
_MIN_SHORT_USES, _MIN_FULL_USES = 5, 3
_MAX_LETTERS = 7  # "chklist"
# The dictionary's longer entries are words in their own right: "sledge", "irate".
_MAX_LISTED_LETTERS = 4
_MIN_LETTERS_DROPPED = 2  # one is a misspelling: "occured"
# The second round reads "EMER LNDG" as "emergency landing". A third finds no more.
_ROUNDS = 2
_VOWEL = re.compile("[aeiou](?!(?<=e)d$|(?<=i)ng$)")  # other than in an ending

_LISTED_FORMS = f"""
    SELECT form, word FROM main.forms f JOIN main.words w ON w.id = word_id
    WHERE f.count >= {_MIN_FULL_USES} AND word IN (SELECT form FROM main.dictionary)
"""


class _Proof(NamedTuple):
    """What a full form must show. The less that spelling says, the more company has to."""

    rivals: int  # the most unrelated words that may keep more like company
    bits: int  # the least `Company.likeness`
    apart: bool  # the two forms seldom share a document


# Set on cabin and mine reports, between the last right pairs and the first wrong ones.
_FOUR_LETTERS = _Proof(rivals=3, bits=7, apart=False)
_THREE_LETTERS = _Proof(rivals=1, bits=8, apart=False)
_TWO_LETTERS = _Proof(rivals=0, bits=40, apart=True)
_ENDS_IN_X = _Proof(rivals=1, bits=10, apart=True)
_LISTED = _Proof(rivals=0, bits=12, apart=True)
_KEEPS_VOWELS = _Proof(rivals=0, bits=16, apart=True)  # as "tkof" does, and most chance pairs


def find_clippings(store: Store, text: Text) -> dict[str, str]:
    """Each clipped word with its full form."""
    if store.setting("tokens") < MIN_TOKENS:
        return {}
    finder = _Finder(store, text)
    found: dict[int, int] = {}
    for _ in range(_ROUNDS):
        if not (found := dict(finder.pairs(found))):
            break
    return {text.forms[short]: text.forms[full] for short, full in found.items()}


def is_everyday(store: Store, form: str) -> bool:
    """Whether it is a word that WordNet's tagged texts use: "sit", but not "pax" or "alt"."""
    return form in FUNCTION_WORDS or store.morphology.readings(form)[0].weight > 1


def is_listed(store: Store, form: str) -> bool:
    """Whether the dictionary has any reading of the form."""
    return store.morphology.readings(form)[0].weight > 0


class _Finder:
    def __init__(self, store: Store, text: Text) -> None:
        self._store, self._text, self._analyse = store, text, store.morphology.analyse
        self._is_name = Meanings(store).is_name
        used = np.flatnonzero(text.uses >= _MIN_FULL_USES).tolist()
        self._words = {
            form: word for word in used if word > NUMBER and (form := text.forms[word]).isalpha()
        }
        lemmas = dict(map(tuple, store.rows(_LISTED_FORMS))) | {w: w for w in FUNCTION_WORDS}
        self._lemmas = {form: lemmas[form] for form in self._words if form in lemmas}
        self._compared = np.zeros(len(text.forms), bool)
        self._compared[[self._words[form] for form in self._lemmas]] = True
        self._holding: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for form in self._lemmas:
            for letter in form[1:]:
                self._holding[form[0], letter].add(form)
        self._candidates = {
            word: fulls
            for form, word in self._words.items()
            if self._may_be_short(form) and (fulls := self._full_forms(form))
        }
        # These are no rivals: "he" keeps any person's company, and one short form another's.
        self._is_rival = self._compared.copy()
        function_words = [self._words[form] for form in self._lemmas if form in FUNCTION_WORDS]
        self._is_rival[[*function_words, *self._candidates]] = False

    def pairs(self, known: dict[int, int]) -> Iterator[tuple[int, int]]:
        """Each proven short form with its full form. `known` are the last round's pairs."""
        company, forms = Company(self._text, self._compared, known), self._text.forms
        for short, fulls in self._candidates.items():
            bits = company.likeness(short)
            full = fulls[bits[fulls].argmax()]
            proof = self._proof(forms[short], forms[full])
            if bits[full] < proof.bits:
                continue
            stem = self._analyse(forms[full]).stem
            ahead = np.flatnonzero(self._is_rival & (bits > bits[full]))
            if (
                sum(self._analyse(forms[word]).stem != stem for word in ahead) <= proof.rivals
                and not self._is_half_a_word(company, short, full)
                and not self._is_name(forms[full])
                and not self._text.uses_as_a_name(forms[full].title())
                and (not proof.apart or self._are_apart(short, full))
            ):
                yield short, full

    def _may_be_short(self, form: str) -> bool:
        return (
            1 < len(form) <= (_MAX_LISTED_LETTERS if form in self._lemmas else _MAX_LETTERS)
            and self._text.uses_of(form) >= _MIN_SHORT_USES
            and not is_everyday(self._store, form)
            and not self._text.is_unit(form)
        )

    def _full_forms(self, short: str) -> list[int]:
        """The words that begin as it does and hold its letters in order, or that its X ends."""
        holding = set.intersection(*(self._holding[short[0], letter] for letter in short[1:]))
        fulls = {full for full in holding if _holds_in_order(full, short)}
        if short.endswith("x"):
            fulls.update(full for full in self._lemmas if full.startswith(short[:-1]))
        own = self._analyse(short).lemma
        return [
            self._words[full]
            for full in sorted(fulls)
            if len(full) >= len(short) + _MIN_LETTERS_DROPPED
            and own != self._lemmas[full]
            and (full == self._lemmas[full] or full[-1] == short[-1])  # "rpted" keeps its ending
        ]

    def _proof(self, short: str, full: str) -> _Proof:
        if len(short) == 2:
            is_open = short.endswith("x") and short not in self._lemmas
            return _ENDS_IN_X if is_open else _TWO_LETTERS
        shared = max(end for end in range(len(short) + 1) if full.startswith(short[:end]))
        if _VOWEL.search(short, shared):
            return _KEEPS_VOWELS
        if short in self._lemmas:
            return _LISTED
        return _THREE_LETTERS if len(short) == 3 else _FOUR_LETTERS

    def _is_half_a_word(self, company: Company, short: int, full: int) -> bool:
        """Whether the short form is a prefix, as "co" is in "co worker"."""
        forms, follower = self._text.forms, company.own_follower(short, full)
        is_bound = follower is not None and forms[follower] not in FUNCTION_WORDS
        return is_bound or self._text.is_prefix(forms[short])

    def _are_apart(self, short: int, full: int) -> bool:
        """Whether they seldom share a document. A writer keeps to one spelling of a word."""
        ones, others = (self._text.documents_with([self._text.forms[w]]) for w in (short, full))
        return bool(3 * among(ones, others).sum() <= len(ones))


def _holds_in_order(word: str, letters: str) -> bool:
    remaining = iter(word)
    return all(letter in remaining for letter in letters)
