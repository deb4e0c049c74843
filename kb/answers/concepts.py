"""Reduces a phrase to a concept, which is the same for all its rewordings."""

from functools import lru_cache
from typing import NamedTuple

from whybase.answers.meanings import Meanings
from whybase.answers.terms import NEGATION, Terms
from whybase.database.caching import cached
from whybase.database.store import Store
from whybase.english.function_words import FUNCTION_WORDS
from whybase.english.light_words import (
    CONTAINERS,
    EMPTY_ALONE,
    JOINTS,
    POINTERS,
    SHORTCOMINGS,
    SUPPORT_VERBS,
    VERB_MODIFIERS,
)
from whybase.english.tokens import tokenize

THING = "it"
_LIGHT_HEADS = CONTAINERS | SUPPORT_VERBS | {"make"}
_WANTS = frozenset({"fail", "lose", "lack"})
_NAMES_NOTHING = frozenset({"adverb", "number", "preposition"})
_SILENT_CLASSES = frozenset({"determiner", "pronoun", "auxiliary", "modal", "conjunction"})


class Concept(NamedTuple):
    """A row of `concepts`, without its wording."""

    head: str
    modifiers: str
    actor: str

    @property
    def terms(self) -> frozenset[str]:
        return frozenset([self.head, *self.modifiers.split()])


class _Word(NamedTuple):
    lemma: str
    head: str
    terms: tuple[str, ...]  # none for a function word; several for "post-crash"


class Concepts:
    def __init__(self, store: Store) -> None:
        self._morphology = store.morphology
        self.terms = Terms(store)
        self.meanings = Meanings(store)
        self._word = lru_cache(200_000)(self._read_word)
        self._empty = {self.terms.of(word) for word in EMPTY_ALONE}

    def read(self, phrase: str, head: str, subject: str) -> tuple[Concept, str]:
        """A link's phrase as a concept, and as it is shown: without the person who acts."""
        words = phrase.split()
        if not words:
            return Concept("", "", ""), ""
        place = words.index(head) if head in words else self._head_place(words, head, subject)
        actor = subject and (self.meanings.person(subject) or THING)
        if actor != THING and subject in words[:place] and words[0] != "no":
            start = words.index(subject) + 1
            words, place = words[start:], place - start
        shown = words
        if self._word(words[place]).lemma in _LIGHT_HEADS and (
            inner := self._contents(words, place)
        ):
            # A compound is shown whole: a heart condition is not a heart.
            shown = words if not actor and inner == words[:place] else inner
            words, place = inner, _noun_head(inner)
            actor = "" if actor == THING else actor
        if "to" in words:
            if words[place] in SHORTCOMINGS and words[place + 1 : place + 2] == ["to"]:
                place = min(place + 2, len(words) - 1)
            words = _as_denial(words)
        terms = {term for word in words for term in self._word(word).terms}
        head = self._word(words[place]).head or max(terms, default="")
        terms.discard(head)
        return Concept(head, " ".join(sorted(terms)), actor), " ".join(shown)

    def terms_of(self, text: str) -> list[str]:
        return [term for word in _as_denial(text.split()) for term in self._word(word).terms]

    def is_about(self, terms: frozenset[str], head: str, phrase: str) -> bool:
        """Whether the terms say what it is that fails or is lost, if the phrase tells of that.

        The failure of an engine's pump has the words of "engine failure", but is not one.
        """
        if head not in _WANTS or len(terms) == 1:
            return True
        words = phrase.split()
        place = next((n for n, word in enumerate(words) if self._word(word).head == head), 0)
        after = [word for word in words[place + 1 : place + 2] if word != "of"] + words[place + 2 :]
        has_object = after and after[0] not in JOINTS
        focus = self._word(after[_noun_head(after)] if has_object else words[place - 1])
        return not focus.terms or not terms.isdisjoint(focus.terms)

    def is_empty(self, head: str, modifiers: str) -> bool:
        """Whether it is a pronoun, or a light word with nothing to give it meaning."""
        if head in self._empty:
            return all(
                term in self._empty and term not in VERB_MODIFIERS for term in modifiers.split()
            )
        return not head or (
            not modifiers and self._morphology.readings(head)[0].pos in _NAMES_NOTHING
        )

    def _read_word(self, word: str) -> _Word:
        forms = tokenize(word)
        terms = tuple(self.terms.of(form) for form in forms if self._has_meaning(form))
        if "/" in word.strip("/"):  # "stall/spin" is a stall first
            return self._word(word.strip("/").partition("/")[0])._replace(terms=terms)
        # Of "heat-wave" the wave, but of "break-down" the breaking.
        head = next(
            (term for term in reversed(terms) if term not in VERB_MODIFIERS), "".join(terms[:1])
        )
        return _Word(self._morphology.readings(forms[-1])[0].lemma if forms else "", head, terms)

    def _has_meaning(self, form: str) -> bool:
        lemma, pos, _ = self._morphology.readings(form)[0]
        if lemma not in FUNCTION_WORDS:
            return form not in POINTERS
        silent = pos in _SILENT_CLASSES or form in JOINTS or form in POINTERS
        return not silent or self.terms.of(form) == NEGATION

    def _head_place(self, words: list[str], lemma: str, subject: str) -> int:
        """Where a head stands that is not spelt as its lemma ("killed"), or not at all ("be")."""
        for place, word in enumerate(words):
            if any(reading.lemma == lemma for reading in self._morphology.readings(word)):
                return place
        start = words.index(subject) + 1 if subject in words[:-1] else 0
        return start + _noun_head(words[start:])

    def _contents(self, words: list[str], place: int) -> list[str]:
        """The noun phrase that a light head holds, if any."""
        before, after = words[:place], words[place + 1 :]
        if NEGATION in self.terms_of(" ".join(before)):
            return []
        lemma = self._word(words[place]).lemma
        if lemma == "make":  # a landing or a decision is its object; bread is not
            return after if after and after[-1].endswith(("ing", "ion")) else []
        if lemma in SUPPORT_VERBS:
            return after if after and after[0] not in JOINTS else []
        if after[:1] == ["of"]:
            return after[1:]
        is_noun = before and self._morphology.readings(before[-1])[0].pos != "adjective"
        return before if is_noun else []


def _as_denial(words: list[str]) -> list[str]:
    """The same words, with "not" for the "failure" of "failure to stop"."""
    return [
        NEGATION if word in SHORTCOMINGS and words[place + 1 : place + 2] == ["to"] else word
        for place, word in enumerate(words)
    ]


def _noun_head(words: list[str]) -> int:
    """The last word before the first preposition."""
    return next((n for n, word in enumerate(words[1:]) if word in JOINTS), len(words) - 1)


@cached
def concepts_of(store: Store) -> Concepts:
    return Concepts(store)
