"""Counts causal links word by word, so that a question need not repeat a link's exact phrases."""

from collections.abc import Iterator

import numpy as np

from whybase.database.integer_arrays import Integers, group_starts, ranges
from whybase.database.store import Store
from whybase.ingest.counting.runs import Run, make_run, merge_runs
from whybase.ingest.counting.tokenizing import SENTENCE_END, tokenize_batch
from whybase.ingest.storage.rows import insert_columns, save_settings

_LINKS_PER_BATCH = 50_000

_SPANS = """
    SELECT substr(cs.text, cause_start + 1, cause_end - cause_start),
           substr(es.text, effect_start + 1, effect_end - effect_start),
           cs.document_id, c.kind = 'implied'
    FROM causal_claims c
    JOIN sentences cs ON cs.id = sentence_id + cause_shift
    JOIN sentences es ON es.id = sentence_id + effect_shift
    WHERE NOT c.negated AND NOT cause_unknown ORDER BY c.id"""
# A word that opens or closes a window pair is a content word.
_CONTENT_FORMS = """
    SELECT form, word_id FROM forms JOIN words ON id = word_id
    WHERE first_total + second_total > 0"""


def count_causal_words(store: Store) -> None:
    """Fill `causal_word_pairs` and `causal_word_totals`."""
    size = store.value("SELECT count(*) FROM words")
    as_cause, as_effect = np.zeros((2, size), np.int64)
    for cause, effect, counts, implied in _pairs(store, size):
        np.add.at(as_cause, cause, counts)
        np.add.at(as_effect, effect, counts)
        insert_columns(store, "causal_word_pairs", cause, effect, counts, implied)
    linked = np.flatnonzero(as_cause + as_effect)
    insert_columns(store, "causal_word_totals", linked, as_cause[linked], as_effect[linked])
    save_settings(store, causal_words=int(as_cause.sum()))


def _pairs(store: Store, size: int) -> Iterator[tuple[Integers, Integers, Integers, Integers]]:
    """Each pair of words with its count, and the part of that count which is implied."""
    runs = _runs(store, size)
    for keys, counts in merge_runs(runs, 2 * size * size, store.path.parent, unit=2):
        pairs, is_implied = np.divmod(keys, 2)
        starts = group_starts(pairs)
        cause, effect = np.divmod(pairs[starts], size)
        totals, implied = (np.add.reduceat(n, starts) for n in (counts, counts * is_implied))
        yield cause, effect, totals, implied


def _runs(store: Store, size: int) -> Iterator[Run]:
    """The lowest bit of each key says whether the link is implied."""
    for keys, _, is_implied in causal_word_keys(store, size):
        yield make_run(2 * keys + is_implied, 2 * size * size)


def causal_word_keys(store: Store, size: int) -> Iterator[tuple[Integers, Integers, Integers]]:
    """A key for each pair of words in each link, its document, and whether the link is implied."""
    links = store.connection.execute(_SPANS)
    word_ids: dict[str, int] = {}
    while batch := links.fetchmany(_LINKS_PER_BATCH):
        word_ids = word_ids or dict(store.connection.execute(_CONTENT_FORMS))
        spans, words = _span_words([span for link in batch for span in link[:2]], word_ids, size)
        # Span 2n is the cause of link n, and span 2n + 1 its effect.
        bounds = spans.searchsorted(np.arange(2 * len(batch) + 1))
        causes = np.flatnonzero(spans % 2 == 0)
        starts, ends = bounds[spans[causes] + 1], bounds[spans[causes] + 2]
        pairs = ends - starts
        effects = ranges(starts, pairs)
        documents, is_implied = np.array([link[2:] for link in batch])[spans[effects] // 2].T
        yield np.repeat(words[causes], pairs) * size + words[effects], documents, is_implied


def _span_words(spans: list[str], word_ids: dict[str, int], size: int) -> tuple[Integers, Integers]:
    """The distinct content words of each span, as (span, word id), in order of span."""
    tokenized = tokenize_batch(SENTENCE_END.join(spans) + SENTENCE_END)
    words = np.array([word_ids.get(form, -1) for form in tokenized.forms], int)[tokenized.tokens]
    keys = np.repeat(np.arange(len(spans)), tokenized.lengths) * size + words
    return np.divmod(np.unique(keys[words >= 0]), size)
