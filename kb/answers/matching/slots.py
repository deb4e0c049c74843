"""Where each term of a question is met, by itself or by a near word."""

from dataclasses import dataclass, field

import numpy as np

from whybase.answers.index import NearTerm, Place, holding, index_of, near_terms
from whybase.database.integer_arrays import Integers
from whybase.database.store import Store
from whybase.english.light_words import BODY_PARTS
from whybase.phrases.concepts import concepts_of
from whybase.phrases.words import LETTERS_IN_A_HALF

ABSENT = len(Place)
_WITH_PARTICLE = "SELECT term FROM main.term_concepts WHERE term LIKE '%' || ?"


@dataclass
class Slot:
    """One term of the question. The arrays give its place in every concept, or ABSENT."""

    term: str
    own: np.ndarray
    sure: np.ndarray  # by itself, or a word that surely stands for it
    loose: np.ndarray  # or by one that does so only in some sense
    near: dict[str, Integers] = field(default_factory=dict)  # the concepts that hold each of those
    sure_terms: list[str] = field(default_factory=list)


def slots_for(store: Store, terms: tuple[str, ...], *, exact: bool) -> list[Slot]:
    slots = [_slot(store, term, terms, exact) for term in terms]
    # "High wall" for "highwall", and the reverse. Compounds that WordNet has are one term already.
    for slot in slots:
        for cut in range(LETTERS_IN_A_HALF, len(slot.term) - LETTERS_IN_A_HALF + 1):
            first, _ = holding(store, slot.term[:cut])
            second, places = holding(store, slot.term[cut:])
            both = np.isin(second, first)
            _add(second[both], places[both], slot.own, slot.sure, slot.loose)
        for other in slots:
            if other is not slot and min(len(slot.term), len(other.term)) >= LETTERS_IN_A_HALF:
                ids, places = holding(store, other.term + slot.term)
                _add(ids, places, slot.own, slot.sure, slot.loose)
                _add(ids, np.maximum(places, Place.ARGUMENT), other.own, other.sure, other.loose)
    return slots


def _slot(store: Store, term: str, question: tuple[str, ...], exact: bool) -> Slot:
    own = np.full(len(index_of(store).group), ABSENT, np.int8)
    _add(*holding(store, term), own)
    slot = Slot(term, own, own.copy(), own.copy())
    harms = concepts_of(store).any_harm
    asked = [] if exact else sorted(harms) if term in harms else [term]
    found = [near for each in asked for near in near_terms(store, each)]
    if term.startswith("go-"):  # "go down" may be met by "shut down" or "break down"
        rows = store.rows(_WITH_PARTICLE, [term.removeprefix("go")])
        found += [NearTerm(other, True, False) for (other,) in rows]
    for near, _, is_sure in found:
        # A strain is a strain injury, but power is not electrical power.
        is_taken = near == term or (near in question and term not in harms)
        # The back of a body is never the rear, though "back" can be.
        if is_taken or (not is_sure and term in BODY_PARTS):
            continue
        ids, places = holding(store, near)
        slot.near[near] = ids
        _add(ids, places, slot.loose)
        if is_sure:
            _add(ids, places, slot.sure)
            slot.sure_terms.append(near)
    return slot


def _add(ids: Integers, places: Integers, *arrays: np.ndarray) -> None:
    """Record the places in each array, where it has none nearer to the head."""
    for array in arrays:
        array[ids] = np.minimum(array[ids], places)
