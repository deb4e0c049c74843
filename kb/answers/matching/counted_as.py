"""What was taken to mean the question, so that the user can judge it and narrow it."""

import json
from collections.abc import Iterable

import numpy as np

from whybase.answers.links import Links
from whybase.answers.matching.search import Search
from whybase.answers.matching.slots import ABSENT
from whybase.answers.ranking import commonest_wordings
from whybase.answers.results import CountedWord, Tally
from whybase.database.caching import cached
from whybase.database.integer_arrays import distinct
from whybase.database.store import Store
from whybase.phrases.concepts import concepts_of

_WORDINGS, _NEAR_WORDS = 8, 8
_COMMONEST = """
    SELECT word FROM words WHERE word IN (SELECT value FROM json_each(?))
    ORDER BY count DESC, word LIMIT 1"""


def counted_as(
    search: Search, parts: Iterable[Links]
) -> tuple[tuple[Tally, ...], tuple[CountedWord, ...]]:
    """The commonest wordings of the question, and how each of its words was met."""
    if search.is_open:
        return (), ()
    concepts, documents = np.concatenate([[p.concept, p.document_id] for p in parts], axis=1)
    matches, words = search.matches, []
    uses = np.bincount(concepts, minlength=len(matches.full))
    for at, (slot, word) in enumerate(zip(matches.slots, search.topic.words, strict=False)):
        counts = {near: uses[ids[slot.own[ids] == ABSENT]].sum() for near, ids in slot.near.items()}
        used = sorted(filter(counts.__getitem__, counts), key=lambda near: -counts[near])
        near = tuple(_usual_word(search.store, term) for term in used[:_NEAR_WORDS])
        is_outside = (slot.loose[concepts] == ABSENT) & ~matches.full[concepts]
        elsewhere = len(distinct(documents[is_outside]))
        anything = matches.any_event and at == 0
        if near or elsewhere or anything:
            words.append(CountedWord(word, near, anything, elsewhere))
    return commonest_wordings(search.store, concepts, documents, _WORDINGS), tuple(words)


@cached
def _usual_word(store: Store, term: str) -> str:
    """The commonest word of its family in this text: "laceration" for "lacerate"."""
    family = json.dumps(sorted(concepts_of(store).terms.family(term)))
    return store.value(_COMMONEST, [family]) or term.replace("-", " ")
