"""One side of a question, preprocessed (Goodwin et al., section 2.2). No parser is involved."""

import json
from collections.abc import Iterable
from functools import cached_property

from whybase.database.feature_queries import Query
from whybase.database.store import Store
from whybase.english.morphology import Word
from whybase.english.word_classes import ABSENCES, SEPARABLE_PARTICLES

# How a term spells several lemmas. Neither mark can be part of a word.
COLLOCATION, PHRASAL = "_", "~"
# The paper lets two tokens interrupt a bigram, and so may they a phrasal verb: "turn the tap off".
MAX_GAP_TOKENS = 2
_MAX_EXPRESSION_WORDS = 5
# Smooth inverse frequency (Arora et al. 2017). Lower suits COPA, higher a corpus of one subject.
_HALF_WEIGHT_FREQUENCY = 3e-4


class Clause:
    """A premise or an alternative. Each view of it is worked out when a feature first asks."""

    def __init__(self, store: Store, text: str, rival: str = "") -> None:
        """`rival` is the other alternative, if this is one."""
        self._store = store
        self._rival = rival
        self.text = text
        self.words = store.morphology.words(text)

    @cached_property
    def content(self) -> list[str]:
        """The distinct lemmas of its nouns, verbs and adjectives, less the stop words."""
        return _distinct(word.lemma for word in self.words if word.is_content)

    @cached_property
    def rival(self) -> "Clause":
        return Clause(self._store, self._rival)

    @property
    def frequencies_query(self) -> Query:
        return Query("word_frequencies", {"lemmas": self.content})

    @cached_property
    def frequencies(self) -> dict[str, float]:
        """Each content lemma's share of the corpus, if the corpus has it."""
        return dict(map(tuple, self.frequencies_query.rows(self._store)))

    def weight(self, lemma: str) -> float:
        """From 0 to 1, and lower for commoner words, such as "man" and "go"."""
        return 1 / (1 + self.frequencies.get(lemma, 0) / _HALF_WEIGHT_FREQUENCY)

    @cached_property
    def weights(self) -> dict[str, float]:
        """Of the content lemmas that the rival lacks: a word in both cannot tell them apart."""
        shared = {word.lemma for word in self.rival.words}
        return {lemma: self.weight(lemma) for lemma in self.content if lemma not in shared}

    @cached_property
    def shares(self) -> dict[str, float]:
        """The same weights in alphabetical order, scaled to sum to 1."""
        whole = sum(self.weights.values())
        return {lemma: weight / whole for lemma, weight in sorted(self.weights.items())}

    @cached_property
    def events(self) -> list[str]:
        return _distinct(w.lemma for w in self.words if w.is_content and w.pos == "verb")

    @cached_property
    def stems(self) -> set[str]:
        """Of its content words, and "not" if it has a negation: "no rain" is not "rain"."""
        stems = {self._store.morphology.analyse(lemma).stem for lemma in self.content}
        negated = any(word.lemma in ABSENCES for word in self.words)
        return stems | {"not"} if stems and negated else stems

    @cached_property
    def terms(self) -> list[str]:
        """Content lemmas in order, with "ice_cream" and "turn~off" as one term each."""
        terms, words = [], list(self.words)
        while words:
            term, places = self._longest_expression(words)
            if len(places) > 1 or words[0].is_content:
                terms.append(term)
            for place in reversed(places):
                del words[place]
        return terms

    def _longest_expression(self, words: list[Word]) -> tuple[str, list[int]]:
        """The term that opens these words, and the places that it takes up."""
        sizes = range(min(len(words), _MAX_EXPRESSION_WORDS), 1, -1)
        choices = [list(range(size)) for size in sizes]
        choices += [
            [0, place] for place in range(2, 2 + MAX_GAP_TOKENS) if _is_particle(words, place)
        ]
        phrases = [" ".join(words[place].lemma for place in places) for places in choices]
        query = (
            "SELECT lemmas, pos FROM expressions WHERE lemmas IN (SELECT value FROM json_each(?))"
        )
        listed = set(map(tuple, self._store.rows(query, [json.dumps(phrases)])))
        for places, phrase in zip(choices, phrases, strict=True):
            whole = places[-1] == len(places) - 1
            edged = words[0].is_content and words[places[-1]].is_content
            if (phrase, "noun") in listed and whole and edged:
                return phrase.replace(" ", COLLOCATION), places
            if (phrase, "verb") in listed and words[0].pos == "verb":
                return phrase.replace(" ", PHRASAL), places
        return words[0].lemma, [0]


def _is_particle(words: list[Word], place: int) -> bool:
    """True of "on" in "put it on", but not in "put it on the table"."""
    if place >= len(words) or words[place].lemma not in SEPARABLE_PARTICLES:
        return False
    following = words[place + 1 : place + 2]
    return not any(word.is_content or word.pos in ("determiner", "pronoun") for word in following)


def _distinct(lemmas: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(lemmas))
