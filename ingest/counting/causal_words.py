"""Counts causal links word by word, so that a question need not repeat a link's exact phrases."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from whybase.database.integer_arrays import Integers, group_starts, ranges
from whybase.database.store import Store
from whybase.ingest.counting.runs import make_run, merge_runs
from whybase.ingest.counting.tokenizing import SENTENCE_END, tokenize_batch
from whybase.ingest.storage.rows import insert_columns, save_settings
from whybase.ingest.workers.pool import Pool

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


def count_causal_words(store: Store, pool: Pool) -> None:
    """Fill `causal_word_pairs` and `causal_word_totals`."""
    size = store.value("SELECT count(*) FROM words")
    as_cause, as_effect = np.zeros((2, size), np.int64)
    # The lowest bit of each key says whether the link is implied.
    key_space = 2 * size * size
    runs = (
        make_run(2 * keys + is_implied, key_space)
        for keys, _, is_implied in causal_word_keys(store, size, pool)
    )
    blocks = merge_runs(runs, key_space, store.path.parent, pool, partial(_pairs, size), unit=2)
    for cause, effect, counts, implied in blocks:
        np.add.at(as_cause, cause, counts)
        np.add.at(as_effect, effect, counts)
        insert_columns(store, "causal_word_pairs", cause, effect, counts, implied)
    linked = np.flatnonzero(as_cause + as_effect)
    insert_columns(store, "causal_word_totals", linked, as_cause[linked], as_effect[linked])
    save_settings(store, causal_words=int(as_cause.sum()))


def _pairs(size: int, keys: Integers, counts: Integers) -> tuple[Integers, ...]:
    """Each pair of words with its count, and the part of that count which is implied."""
    pairs, is_implied = np.divmod(keys, 2)
    starts = group_starts(pairs)
    totals, implied = (np.add.reduceat(n, starts) for n in (counts, counts * is_implied))
    return *np.divmod(pairs[starts], size), totals, implied


def causal_word_keys(store: Store, size: int, pool: Pool) -> Iterator[tuple[Integers, ...]]:
    """A key for each pair of words in each link, its document, and whether the link is implied."""
    if not store.value("SELECT 1 FROM causal_claims"):
        return iter(())  # without reading the vocabulary
    word_ids = dict(store.connection.execute(_CONTENT_FORMS))
    links = store.connection.cursor()
    links.row_factory = None
    batches = iter(partial(links.execute(_SPANS).fetchmany, _LINKS_PER_BATCH), [])
    return pool.map(partial(_keys, word_ids, size), batches)


def _keys(word_ids: dict[str, int], size: int, links: list[tuple]) -> tuple[Integers, ...]:
    spans, words = _span_words([span for link in links for span in link[:2]], word_ids, size)
    # Span 2n is the cause of link n, and span 2n + 1 its effect.
    bounds = spans.searchsorted(np.arange(2 * len(links) + 1))
    causes = np.flatnonzero(spans % 2 == 0)
    starts, ends = bounds[spans[causes] + 1], bounds[spans[causes] + 2]
    pairs = ends - starts
    effects = ranges(starts, pairs)
    documents, is_implied = np.array([link[2:] for link in links])[spans[effects] // 2].T
    return np.repeat(words[causes], pairs) * size + words[effects], documents, is_implied


def _span_words(spans: list[str], word_ids: dict[str, int], size: int) -> tuple[Integers, Integers]:
    """The distinct content words of each span, as (span, word id), in order of span."""
    tokenized = tokenize_batch(SENTENCE_END.join(spans) + SENTENCE_END)
    words = np.array([word_ids.get(form, -1) for form in tokenized.forms], int)[tokenized.tokens]
    keys = np.repeat(np.arange(len(spans)), tokenized.lengths) * size + words
    return np.divmod(np.unique(keys[words >= 0]), size)
