"""Narrows a question to its plainest wordings, in a file on many subjects.

Reports on one subject use a word in one sense, so "leak" takes in "gas leak". General text does
not: brain fog is no fog, and speed is not speeding.
"""

import numpy as np

from whybase.answers.index import index_of, phrases
from whybase.answers.links import Relation, read_links
from whybase.answers.matching.matches import Matches
from whybase.answers.matching.slots import ABSENT
from whybase.answers.matching.topic import Topic
from whybase.database.integer_arrays import Integers, among
from whybase.database.store import Store
from whybase.phrases.concepts import concepts_of
from whybase.phrases.readings import BADLY

# Fewer statements than this seldom give five answers.
_ENOUGH_LINKS = 15


def in_plain_sense(store: Store, topic: Topic, matches: Matches, relation: Relation) -> np.ndarray:
    """`matches.full`, less all but the plainest wordings that have enough links of the relation."""
    index, slots, found = index_of(store), matches.slots, np.flatnonzero(matches.full)
    unspoilt = found[index.traits[found] & BADLY == topic.marks & BADLY]
    own = unspoilt[np.logical_and.reduce([slot.own[unspoilt] < ABSENT for slot in slots])]
    choices = [own, unspoilt]
    if len(slots) == 1 and not topic.person:  # several words show each other's sense
        alone = own[index.size[own] == 1]
        choices = [_in_the_form_of(store, topic.words[0], alone), alone, *choices]
    linked = read_links(store, relation, found).concept
    chosen = next((ids for ids in choices if among(linked, ids).sum() >= _ENOUGH_LINKS), found)
    plain = np.zeros_like(matches.full)
    plain[chosen] = True
    return plain


def _in_the_form_of(store: Store, typed: str, concepts: Integers) -> Integers:
    """Those that have the word in any number or spelling, but not another of its family."""

    def form(word: str) -> str:
        singular = store.morphology.analyse(word).lemma if word.endswith("s") else word
        return concepts_of(store).terms.respelt(singular)

    has_it = [form(typed) in map(form, phrase.split()) for phrase in phrases(store, concepts)]
    return concepts[np.flatnonzero(has_it)]
