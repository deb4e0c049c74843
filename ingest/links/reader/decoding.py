"""Runs the network on a passage: its tags become spans, and every pair of those is judged."""

from dataclasses import dataclass

import numpy as np

from whybase.ingest.links.reader.network import (
    BEGINS,
    CAUSE_UNKNOWN,
    INSIDE,
    OUTSIDE,
    SPAN_TAGS,
    Network,
)
from whybase.ingest.links.reader.passages import Passage
from whybase.ingest.links.reader.tokens import Tokens
from whybase.ingest.links.spans import Span

# Doubtful spans are let through, for the pair's score to settle. Higher, and spans stop short.
MIN_SPAN_PROBABILITY = 0.2


@dataclass(frozen=True)
class Candidates:
    """The spans of one passage and the network's logits for them, before any threshold."""

    spans: list[Span]
    # For each span:
    is_new: np.ndarray  # it lies past the passage's repeated text
    certainty: np.ndarray  # its tokens' mean chance of lying in a span
    unknown_logits: np.ndarray  # that its cause is said to be unknown
    # For each (cause, effect) of `ordered_pairs`:
    pairs: np.ndarray
    verdicts: np.ndarray  # the logits of `Network.judge`


def find_candidates(network: Network, tokens: Tokens, passage: Passage) -> Candidates:
    vectors, tags = network.tag(tokens.framed(passage.start, passage.end))
    shift = passage.start - 1  # from a row of `tags` to a token: row 0 is the opening token
    found = {
        (first, end): span
        for first, end in find_spans(tokens, passage.start, tags)
        if (span := tokens.span(first + shift, end + shift))
    }
    inside, pairs = _inside_probabilities(tags), ordered_pairs(len(found))
    return Candidates(
        list(found.values()),
        np.array([first + shift >= passage.new for first, _ in found], bool),
        np.array([inside[first:end].sum() / (end - first) for first, end in found]),
        np.array([tags[first:end, CAUSE_UNKNOWN].sum() / (end - first) for first, end in found]),
        pairs,
        network.judge(vectors, np.array(list(found)), pairs),
    )


def _inside_probabilities(tags: np.ndarray) -> np.ndarray:
    """The chance that each token lies in a span."""
    logits = tags[:, SPAN_TAGS]
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return 1 - odds[:, OUTSIDE] / odds.sum(axis=1)


def find_spans(tokens: Tokens, start: int, tags: np.ndarray) -> list[tuple[int, int]]:
    """The (first, end) rows of each span in the tags of `tokens.framed(start, ...)`.

    A span is whole words within one sentence.
    """
    inside = (_inside_probabilities(tags) > MIN_SPAN_PROBABILITY).tolist()
    begins = (tags[:, BEGINS] > tags[:, INSIDE]).tolist()
    spans: list[tuple[int, int]] = []
    for row in range(1, len(tags) - 1):
        at = start + row - 1
        follows = bool(spans) and spans[-1][1] == row
        if not (follows or inside[row]):
            continue
        same_word = tokens.continues_word(at)
        same_sentence = tokens.sentence_of[at] == tokens.sentence_of[at - 1]
        if follows and (same_word or (inside[row] and same_sentence and not begins[row])):
            spans[-1] = (spans[-1][0], row + 1)
        elif inside[row] and not same_word:
            spans.append((row, row + 1))
    return spans


def ordered_pairs(count: int) -> np.ndarray:
    """Every (cause, effect) among this many spans."""
    return np.argwhere(~np.eye(count, dtype=bool))
