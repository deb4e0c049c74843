"""Turns a batch of sentences into integers. Runs in workers."""

import re
from collections import defaultdict
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whybase.database.integer_arrays import ranges
from whybase.english.tokens import WORD, fold

# Stored text never holds a NUL, so one can close each sentence.
SENTENCE_END = " \0\n"

_END, _PAUSE = 0, 1
_WORD_OR_PAUSE = re.compile(f"({WORD.pattern})|[,;:—–]|--")


class Tokenized(NamedTuple):
    forms: list[str]  # the batch's own vocabulary
    tokens: NDArray[np.int32]  # indexes into it
    paused: NDArray[np.bool_]  # a comma, colon, semicolon or dash precedes the token
    lengths: NDArray[np.int64]  # tokens in each sentence


def tokenize_batch(text: str) -> Tokenized:
    """Agrees with `tokenize` on each sentence, but examines each distinct chunk only once."""
    chunk_ids: defaultdict[str, int] = defaultdict(count().__next__)
    # A sentence at a time, so that the chunks are still in the processor's cache.
    written = chain.from_iterable(map(str.split, text.split("\n")))
    chunks = np.fromiter(map(chunk_ids.__getitem__, written), np.int32)

    # A pause is found as the empty string.
    symbol_ids = defaultdict(count(2).__next__, {"\0": _END, "": _PAUSE})
    spelled: list[str] = []
    ends = []
    for chunk in map(fold, chunk_ids):
        spelled += [chunk] if chunk.isalpha() or chunk == "\0" else _WORD_OR_PAUSE.findall(chunk)
        ends.append(len(spelled))
    spellings = np.fromiter(map(symbol_ids.__getitem__, spelled), np.int32)

    chunk_ends = np.array(ends, np.int64)
    sizes = np.diff(chunk_ends, prepend=0)[chunks]
    symbols = spellings[ranges(chunk_ends[chunks] - sizes, sizes)]
    words = np.flatnonzero(symbols > _PAUSE)
    lengths = np.diff(words.searchsorted(np.flatnonzero(symbols == _END)), prepend=0)
    return Tokenized(
        list(symbol_ids)[2:], symbols[words] - 2, symbols[words - 1] == _PAUSE, lengths
    )
