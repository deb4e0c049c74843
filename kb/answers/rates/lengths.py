"""How long the documents are. A longer one names more causes, whatever happened."""

import numpy as np

from whybase.answers.matching.mentions import document_starts
from whybase.database.caching import cached
from whybase.database.integer_arrays import Integers
from whybase.database.store import Store

# A judgement: at this ratio, length alone would lift a rate of 10% to about 13%.
_MUCH_LONGER = 1.3


def length_ratio(store: Store, first: Integers, second: Integers) -> float | None:
    """The mean length of the first documents over that of the second, if it is far from 1."""
    if store.setting("packed"):  # most of the text is gone
        return None
    one, other = (max(float(lengths_of(store)[ids].mean()), 1) for ids in (first, second))
    return one / other if max(one / other, other / one) >= _MUCH_LONGER else None


@cached
def lengths_of(store: Store) -> Integers:
    """Each document's length in words, by id."""
    starts, ids = document_starts(store)
    words_before = starts - store.setting("document_gap") * np.arange(len(starts))
    lengths = np.zeros(store.value("SELECT max(id) + 1 FROM documents"), np.int64)
    lengths[ids] = np.diff(words_before, append=store.setting("tokens"))
    return lengths
