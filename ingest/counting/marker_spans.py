"""Finds the markers in a batch of tokens, and the two arguments that each one joins.

    B marker A             the paper's pattern, and under "plain" the only one
    Marker A, B            for a subordinator
    B. Marker, A           for any other marker, within a paragraph
    First B second A       for a paired marker

B is the first argument and A, the clause that the marker introduces, is the second.
"""

from typing import NamedTuple

import numpy as np

from whybase.database.integer_arrays import Integers
from whybase.ingest.counting.corpus import Break, TokenBatch
from whybase.relations.markers import MARKERS

# Each side. F1 on GDTB is level from 5 to 8, and 7 holds 101M words to 3.6 bytes a word.
MARKER_SPAN_TOKENS = 7

Phrase = tuple[str, ...]
# Longest first, so that "as a result" is not also counted as "as".
_PHRASES = sorted({part for marker in MARKERS for part in marker.parts}, key=lambda p: (-len(p), p))
# The words that markers are made of, from 1. Any other word is 0.
WORD_CODES = {word: code for code, word in enumerate(sorted(set().union(*_PHRASES)), 1)}
_KINDS = np.array([marker.kind for marker in MARKERS])
_LENGTHS = np.array([len(marker.parts[-1]) for marker in MARKERS])


class Spans(NamedTuple):
    """One entry for each use of a marker. Offsets are into the batch, ends excluded."""

    marker: Integers
    first_start: Integers
    first_end: Integers
    second_start: Integers
    second_end: Integers

    @property
    def pairs(self) -> Integers:
        return (self.first_end - self.first_start) * (self.second_end - self.second_start)

    def select(self, which: np.ndarray | slice) -> "Spans":
        return Spans(*(column[which] for column in self))


def find_spans(batch: TokenBatch, *, plain: bool) -> Spans:
    """The markers' arguments, in text order. `batch.forms` must hold WORD_CODES."""
    bounds = np.append(np.flatnonzero(batch.breaks >= Break.SENTENCE), len(batch.forms))
    phrases = _find_phrases(batch)
    paired = [] if plain else _take_paired(phrases, bounds)
    singles = [
        (np.full(len(starts := phrases[marker.parts[0]]), id_), starts)
        for id_, marker in enumerate(MARKERS)
        if marker.kind != "paired"
    ]
    marker, start = map(np.concatenate, zip(*singles, strict=True))
    sentence = bounds.searchsorted(start, side="right") - 1
    spans = Spans(marker, bounds[sentence], start, start + _LENGTHS[marker], bounds[sentence + 1])
    if not plain:
        _read_openings(spans, batch, bounds)
        spans = _narrowed(Spans(*map(np.concatenate, zip(spans, *paired, strict=True))))
    worded = (spans.first_start < spans.first_end) & (spans.second_start < spans.second_end)
    spans = spans.select(worded & (spans.second_start >= batch.context))
    return spans.select(spans.second_start.argsort())


def _find_phrases(batch: TokenBatch) -> dict[Phrase, Integers]:
    """Where each phrase starts. No phrase runs over punctuation or lies inside a longer one."""
    padding = np.zeros(len(_PHRASES[0]), np.uint8)
    continuing = np.append(batch.forms * (batch.breaks == Break.NONE), padding)
    by_code = np.argsort(batch.forms.astype(np.uint8), kind="stable")  # a radix sort
    edges = batch.forms[by_code].searchsorted(np.arange(len(WORD_CODES) + 2, dtype=np.int32))
    free = np.ones(len(batch.forms), bool)
    found = {}
    for phrase in _PHRASES:
        code, *later_codes = (WORD_CODES[word] for word in phrase)
        starts = by_code[edges[code] : edges[code + 1]]
        for offset, later in enumerate(later_codes, 1):
            starts = starts[continuing[starts + offset] == later]
        covered = starts[:, None] + np.arange(len(phrase))
        unclaimed = free[covered].all(axis=1)
        free[covered[unclaimed]] = False
        found[phrase] = starts[unclaimed]
    return found


def _take_paired(phrases: dict[Phrase, Integers], bounds: Integers) -> list[Spans]:
    """Join each first part to the next second part in its sentence. Both leave `phrases`."""
    found = []
    for id_, marker in enumerate(MARKERS):
        if marker.kind != "paired":
            continue
        opener, closer = marker.parts
        opens, closes = phrases[opener], phrases[closer]
        sentence = bounds.searchsorted(closes, side="right") - 1
        nearest = opens.searchsorted(closes) - 1
        inside = np.flatnonzero(nearest >= opens.searchsorted(bounds[sentence]))
        used_opens, earliest = np.unique(nearest[inside], return_index=True)
        used_closes = inside[earliest]
        middle = closes[used_closes]
        first = (opens[used_opens] + len(opener), middle)
        second = (middle + len(closer), bounds[sentence[used_closes] + 1])
        found.append(Spans(np.full(len(middle), id_), *first, *second))
        phrases[opener] = np.delete(opens, used_opens)
        phrases[closer] = np.delete(closes, used_closes)
    return found


def _read_openings(spans: Spans, batch: TokenBatch, bounds: Integers) -> None:
    """Find the first argument of each marker that opens a sentence, changing `spans` in place."""
    marker, first_start, first_end, second_start, second_end = spans
    subordinates = (_KINDS == "subordinator")[marker]
    opening = first_start == first_end
    # The second marker of "But when ..." or "And then ..." opens the sentence too.
    opening |= np.isin(first_end, second_start[opening & ~subordinates], kind="table")
    first_end[opening] = first_start[opening]

    pauses = np.append(np.flatnonzero(batch.breaks >= Break.PAUSE), len(batch.forms))
    fronted = np.flatnonzero(opening & subordinates & (second_start < second_end))
    comma = pauses[pauses.searchsorted(second_start[fronted], side="right")]
    first_start[fronted], first_end[fronted] = comma, second_end[fronted]
    second_end[fronted] = comma

    back = np.flatnonzero(opening & ~subordinates & (second_start < second_end) & (first_start > 0))
    set_off = batch.breaks[second_start[back]] == Break.PAUSE
    same_paragraph = batch.breaks[first_start[back]] == Break.SENTENCE
    back = back[same_paragraph & (set_off | (_KINDS != "aside")[marker[back]])]
    first_start[back] = bounds[bounds.searchsorted(first_start[back]) - 1]


def _narrowed(spans: Spans) -> Spans:
    """Keep the end of the first argument and the start of the second."""
    return spans._replace(
        first_start=np.maximum(spans.first_start, spans.first_end - MARKER_SPAN_TOKENS),
        second_end=np.minimum(spans.second_end, spans.second_start + MARKER_SPAN_TOKENS),
    )
