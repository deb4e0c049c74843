"""Cuts a document's tokens into overlapping passages, each short enough for the model."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

# A passage repeats this many sentences of the one before: 99.6% of labelled links reach no further.
CONTEXT_SENTENCES = 2
# Attention grows with the square of this, and the share of repeated text falls.
MAX_PASSAGE_TOKENS = 256
# A longer sentence counts as several, so that the context always leaves room for new text.
MAX_PIECE_TOKENS = 64


class Passage(NamedTuple):
    """Token positions. A link belongs to the passage in whose new text its later span starts."""

    start: int
    new: int  # the tokens before this one repeat the last passage
    end: int


def passages(sentence_lengths: Sequence[int]) -> Iterator[Passage]:
    """Passages in which each token is new exactly once. The lengths are in tokens."""
    cuts = [0]  # where each sentence, or piece of a long one, starts
    for length in sentence_lengths:
        start, pieces = cuts[-1], math.ceil(length / MAX_PIECE_TOKENS)
        cuts += [start + length * piece // pieces for piece in range(1, pieces + 1)]
    new, last = 0, len(cuts) - 1
    while new < last:
        first, end = max(new - CONTEXT_SENTENCES, 0), new + 1
        while end < last and cuts[end + 1] - cuts[first] <= MAX_PASSAGE_TOKENS:
            end += 1
        yield Passage(cuts[first], cuts[new], cuts[end])
        new = end
