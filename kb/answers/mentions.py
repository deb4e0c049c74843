"""Where the text mentions something, read from the positional index."""

from collections.abc import Iterable

import numpy as np

from whybase.answers.concepts import concepts_of
from whybase.answers.terms import NEGATION
from whybase.database.caching import cached
from whybase.database.integer_arrays import Integers, distinct, read_columns
from whybase.database.postings import positions
from whybase.database.store import Store
from whybase.english.light_words import SHORTCOMINGS

# Room for the words between those of a mention: "the engine suddenly lost all power".
# On accident reports, 4 adds only 1% for that phrase, but half again for "engine failure".
_SPARE_TOKENS = 2


def documents_mentioning(store: Store, terms: Iterable[str]) -> Integers:
    """Documents in which all the terms stand close together, in any order and any form."""
    family = concepts_of(store).terms.family
    spellings = (family(term) | (SHORTCOMINGS if term == NEGATION else set()) for term in terms)
    places = sorted((_positions_of(store, lemmas) for lemmas in spellings), key=len)
    return distinct(documents_at(store, near_one_another(places, len(places) + _SPARE_TOKENS)))


def near_one_another(places: list[Integers], reach: int) -> Integers:
    """Those of the first positions that have one from each other list within reach."""
    found, *others = places
    for other in others:
        before_end = np.searchsorted(other, found + reach, "right")
        found = found[before_end > np.searchsorted(other, found - reach)]
    return found


def documents_at(store: Store, places: Integers) -> Integers:
    starts, ids = _document_starts(store)
    return ids[np.searchsorted(starts, places, "right") - 1]


@cached
def _document_starts(store: Store) -> list[Integers]:
    return read_columns(store, ["position", "document_id"], "document_positions")


def _positions_of(store: Store, lemmas: set[str]) -> Integers:
    found = [positions(store, lemma) for lemma in lemmas]
    return np.sort(np.concatenate([np.empty(0, np.int64), *found]), kind="stable")
