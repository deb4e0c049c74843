"""Reads the positional index."""

import numpy as np
from numpy.typing import NDArray

from whybase.database.store import Store

Positions = NDArray[np.int64]


def decode(blob: bytes) -> Positions:
    """Ascending positions from LEB128 differences."""
    data = np.frombuffer(blob, np.uint8)
    ends = np.flatnonzero(data < 128)
    gaps = data[ends].astype(np.int64)
    # A varint's last byte is its most significant, so work backwards through the longer ones.
    # Before the first varint the index wraps to the blob's last byte, which also ends one.
    longer, back = np.flatnonzero(data[ends - 1] >= 128), 1
    while len(longer):
        gaps[longer] = gaps[longer] << 7 | data[ends[longer] - back] & 127
        back += 1
        longer = longer[data[ends[longer] - back] >= 128]
    return np.cumsum(gaps)


def positions(store: Store, lemma: str) -> Positions:
    """Where a lemma stands in the corpus."""
    query = "SELECT positions FROM postings JOIN words ON id = word_id WHERE word = ?"
    return decode(store.value(query, [lemma]) or b"")
