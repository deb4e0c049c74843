"""Turns the tags of a passage's tokens into spans, and spans into candidate pairs."""

import numpy as np

from whybase.ingest.links.reader.network import BEGINS, CAUSE_UNKNOWN, INSIDE, OUTSIDE
from whybase.ingest.links.reader.tokens import Tokens

# Doubtful spans are let through, for the pair's score to settle.
MIN_SPAN_PROBABILITY = 0.35


def inside_probabilities(tags: np.ndarray) -> np.ndarray:
    """The chance that each token lies in a span."""
    odds = np.exp(tags[:, :CAUSE_UNKNOWN] - tags[:, :CAUSE_UNKNOWN].max(axis=1, keepdims=True))
    return 1 - odds[:, OUTSIDE] / odds.sum(axis=1)


def find_spans(tokens: Tokens, start: int, tags: np.ndarray) -> list[tuple[int, int]]:
    """The (first, end) rows of each span in the tags of `tokens.framed(start, ...)`.

    A span is whole words within one sentence.
    """
    inside = (inside_probabilities(tags) > MIN_SPAN_PROBABILITY).tolist()
    begins = (tags[:, BEGINS] > tags[:, INSIDE]).tolist()
    spans: list[tuple[int, int]] = []
    for row in range(1, len(tags) - 1):
        at = start + row - 1
        follows = bool(spans) and spans[-1][1] == row
        if not (follows or inside[row]):
            continue
        if tokens.continues_word(at):
            extends = follows
        elif inside[row]:
            same_sentence = tokens.sentence_of[at] == tokens.sentence_of[at - 1]
            extends = follows and same_sentence and not begins[row]
            if not extends:
                spans.append((row, row + 1))
        else:
            continue
        if extends:
            spans[-1] = (spans[-1][0], row + 1)
    return spans


def ordered_pairs(count: int) -> np.ndarray:
    """Every (cause, effect) among this many spans."""
    return np.argwhere(~np.eye(count, dtype=bool))
