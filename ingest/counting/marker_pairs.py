"""Fills each marker's document with the pairs of stems around it (Biran and McKeown, 3.3)."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from whybase.database.integer_arrays import Integers, group_starts, ranges
from whybase.database.store import Store
from whybase.ingest.counting.corpus import Corpus, TokenBatch
from whybase.ingest.counting.marker_spans import WORD_CODES, Spans, find_spans
from whybase.ingest.counting.runs import Run, make_run, merge_runs
from whybase.ingest.storage.rows import insert_columns
from whybase.ingest.workers.pool import Pool
from whybase.relations.cosines import WEIGHTINGS, stopped_stems
from whybase.relations.markers import MARKERS

# The paper discards pairs that appear only once around a marker.
MIN_PAIR_COUNT = 2
# About 100 MB in a worker, however long the sentences are.
PAIRS_PER_TASK = 3_000_000

# A key is (stem1 * stems + stem2) << _MARKER_BITS | marker.
_MARKER_BITS = len(MARKERS).bit_length()
# A pair's spread is the number of markers that it is found around.
_SPREADS = np.arange(1, len(MARKERS) + 1)
_IDF = np.log(len(MARKERS) / _SPREADS)


class Stems:
    """The corpus's stems, commonest first: SQLite stores small ids in fewer bytes."""

    def __init__(self, store: Store, corpus: Corpus) -> None:
        totals: Counter[str] = Counter()
        for word, count in zip(corpus.forms, corpus.form_counts.tolist(), strict=True):
            totals[word.stem] += count
        self.texts = sorted(sorted(totals), key=totals.__getitem__, reverse=True)
        ids = {stem: id_ for id_, stem in enumerate(self.texts)}
        self.of_form = np.array([ids[word.stem] for word in corpus.forms], np.int32)
        self.counts = np.array([totals[stem] for stem in self.texts], np.int64)
        self.log_shares = np.log(self.counts / max(corpus.tokens, 1))
        self.stopped = np.zeros(len(ids), bool)
        self.stopped[[ids[stem] for stem in stopped_stems(store) if stem in ids]] = True
        self.key_space = _key_space(len(ids))
        self.key_in_sql = f"((stem1 * {len(ids)} + stem2) << {_MARKER_BITS} | marker_id)"


def count_markers(store: Store, corpus: Corpus, pool: Pool) -> None:
    stems = Stems(store, corpus)
    size = len(stems.texts)
    occurrences, pairs = np.zeros((2, len(MARKERS)), np.int64)

    def jobs() -> Iterator[tuple[NDArray[np.int32], Spans]]:
        spans_of = marker_spans(store, corpus)
        for batch in corpus.batches("Counting marker pairs"):
            spans = spans_of(batch)
            np.add.at(occurrences, spans.marker, 1)
            np.add.at(pairs, spans.marker, spans.pairs)
            tokens = stems.of_form[batch.forms]
            yield from ((tokens, part) for part in span_tasks(spans))

    runs = pool.map(partial(_marker_run, size), jobs())
    squares = np.zeros((len(WEIGHTINGS), len(MARKERS)))
    used = np.zeros(size, bool)
    # The first block comes after the last job, so `pairs` is complete by then.
    finish = partial(_marker_rows, size)
    for rows in merge_runs(
        runs, stems.key_space, corpus.folder, pool, finish, unit=1 << _MARKER_BITS
    ):
        insert_columns(store, "marker_counts", *rows)
        squares += _squared_weights(stems, pairs, *rows)
        used[np.concatenate(rows[:2])] = True

    ids = np.flatnonzero(used)
    texts = [stems.texts[id_] for id_ in ids]
    insert_columns(store, "stems", ids, texts, stems.counts[ids], stems.stopped[ids].astype(int))
    insert_columns(store, "marker_idf", _SPREADS, _IDF)
    names, relations, _ = zip(*MARKERS, strict=True)
    insert_columns(
        store, "markers", range(len(names)), names, relations, occurrences, pairs, *np.sqrt(squares)
    )


def marker_spans(store: Store, corpus: Corpus) -> Callable[[TokenBatch], Spans]:
    """Returns a function that finds the markers' arguments in a batch of this corpus."""
    plain = store.setting("marker_patterns") == "plain"
    codes = np.array([WORD_CODES.get(word.form, 0) for word in corpus.forms], np.int32)
    return lambda batch: find_spans(batch._replace(forms=codes[batch.forms]), plain=plain)


def span_tasks(spans: Spans) -> Iterator[Spans]:
    """Cut a batch's spans into parts of about PAIRS_PER_TASK pairs."""
    task = spans.pairs.cumsum() // PAIRS_PER_TASK
    starts = group_starts(task)
    return (spans.select(slice(start, end)) for start, end in pairwise([*starts, len(task)]))


def _marker_run(size: int, job: tuple[NDArray[np.int32], Spans]) -> Run:
    return make_run(marker_keys(size, *job).view(np.uint64), _key_space(size))


def _marker_rows(size: int, keys: Integers, counts: Integers) -> tuple[Integers, ...]:
    """The columns of `marker_counts`."""
    kept = np.flatnonzero(counts >= MIN_PAIR_COUNT)
    pair, marker = np.divmod(keys[kept], 1 << _MARKER_BITS)
    _, sharing = np.unique(pair, return_counts=True)
    return *np.divmod(pair, size), marker, counts[kept], np.repeat(sharing, sharing)


def marker_keys(size: int, tokens: NDArray[np.int32], spans: Spans) -> Integers:
    """A key for each pair of stems, span by span."""
    # One row for each word of a first argument; then one key for each word of its second.
    widths = spans.first_end - spans.first_start
    span = np.repeat(np.arange(len(widths)), widths)
    stem1 = tokens[ranges(spans.first_start, widths)].astype(np.int64)
    heads = (stem1 * size) << _MARKER_BITS | spans.marker[span]
    widths = (spans.second_end - spans.second_start)[span]
    keys = (tokens.astype(np.int64) << _MARKER_BITS)[ranges(spans.second_start[span], widths)]
    keys += np.repeat(heads, widths)
    return keys


def _key_space(size: int) -> int:
    return size * size << _MARKER_BITS


def _squared_weights(
    stems: Stems,
    pairs: Integers,
    stem1: Integers,
    stem2: Integers,
    marker: Integers,
    count: Integers,
    spread: Integers,
) -> list[np.ndarray]:
    """What some rows add to each squared norm. As `marker_weights` has it, but much faster."""
    pmi = np.log(count / pairs[marker]) - stems.log_shares[stem1] - stems.log_shares[stem2]
    idf = _IDF[spread - 1]
    tfidf, pmiidf = count * idf, pmi.clip(0) * idf
    unstopped = ~(stems.stopped[stem1] | stems.stopped[stem2])
    weights = (tfidf, pmiidf, tfidf * unstopped, pmiidf * unstopped)
    return [np.bincount(marker, weight * weight, len(MARKERS)) for weight in weights]
