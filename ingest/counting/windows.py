"""Counts words, and the directed pairs of content words that share a window."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whybase.database.integer_arrays import Integers, ranges
from whybase.database.store import Store
from whybase.ingest.counting.corpus import Corpus, TokenBatch
from whybase.ingest.counting.runs import Run, make_run, merge_runs
from whybase.ingest.storage.rows import insert_columns, save_settings
from whybase.ingest.vectors.word_vectors import Cells, Contexts, Layout
from whybase.ingest.workers.pool import Pool

# As NLTK counts it: both words included, stop words too. 3, 10 and 100 gain nothing on COPA.
WINDOW_TOKENS = 25
# (corpus words, rarest pair kept). Small files keep everything: dropping pairs under 5 cost four
# points on 500 reports. On 5 million words, dropping those under 3 costs nothing and saves 35 MB.
_PRUNING = [(1e6, 1), (3e6, 2), (60e6, 3), (500e6, 5), (float("inf"), 10)]
_NOT_CONTENT = -1


class _Block(NamedTuple):
    """What a worker makes of a block of merged pairs."""

    rows: tuple[Integers, Integers, Integers]  # the columns of `window_pairs`
    words: Integers  # those in any pair, pruned or not
    totals: Integers  # two rows: the pairs that each of those opens and closes
    cells: list[Cells]


def store_words(store: Store, corpus: Corpus) -> None:
    """Fill `forms`, and `words` but for its totals of window pairs."""
    size = len(corpus.lemmas)
    counts = np.bincount(corpus.lemma_ids, corpus.form_counts, size).astype(np.int64)
    rarest_first = np.argsort(corpus.form_counts, kind="stable").tolist()
    usual_pos = {corpus.forms[form].lemma: corpus.forms[form].pos for form in rarest_first}
    tags = [usual_pos[lemma] for lemma in corpus.lemmas]
    insert_columns(store, "words", range(size), corpus.lemmas, tags, counts, [0] * size, [0] * size)
    spellings = [word.form for word in corpus.forms]
    stems = [word.stem for word in corpus.forms]
    insert_columns(store, "forms", spellings, corpus.lemma_ids, corpus.form_counts, stems)


def min_window_count(tokens: int) -> int:
    """The count of the rarest pair to keep, in a corpus of this size."""
    return next(rarest for words, rarest in _PRUNING if tokens <= words)


def count_windows(store: Store, corpus: Corpus, pool: Pool) -> None:
    """Fill `window_pairs`, the words' totals of them, and `word_vectors`."""
    size = len(corpus.lemmas)
    content_ids = content_lemmas(corpus)
    is_content = content_ids != _NOT_CONTENT
    content_counts = np.bincount(corpus.lemma_ids, corpus.form_counts * is_content, size)
    dictionary = {form for (form,) in store.rows("SELECT form FROM dictionary")}
    in_dictionary = np.array([lemma in dictionary for lemma in corpus.lemmas], bool)
    contexts = Contexts(content_counts.astype(np.int64), in_dictionary)
    totals = _count_pairs(store, corpus, pool, content_ids, contexts)
    store.connection.executemany(
        "UPDATE main.words SET first_total = ?, second_total = ? WHERE id = ?",
        zip(*totals.tolist(), range(size), strict=True),
    )
    save_settings(store, window_tokens=WINDOW_TOKENS, window_pairs=int(totals[0].sum()))
    contexts.store_vectors(store, totals.sum(axis=0), pool)


def content_lemmas(corpus: Corpus) -> NDArray[np.int32]:
    """For each form, its lemma's id if it is a content word."""
    is_content = np.array([word.is_content for word in corpus.forms], bool)
    return np.where(is_content, corpus.lemma_ids, _NOT_CONTENT).astype(np.int32)


def _count_pairs(
    store: Store, corpus: Corpus, pool: Pool, content_ids: NDArray[np.int32], contexts: Contexts
) -> Integers:
    """Fill `window_pairs` and `contexts`. Returns how many pairs each word opens and closes."""
    size = len(corpus.lemmas)
    jobs = (
        batch._replace(forms=content_ids[batch.forms])
        for batch in corpus.batches("Counting window pairs")
    )
    runs = pool.map(partial(_window_run, size), jobs)
    finish = partial(_window_block, size, store.setting("min_window_count"), contexts.layout)
    totals = np.zeros((2, size), np.int64)
    for block in merge_runs(runs, size * size, corpus.folder, pool, finish):
        insert_columns(store, "window_pairs", *block.rows)
        totals[:, block.words] += block.totals
        contexts.add(block.cells)
    return totals


def _window_block(
    size: int, rarest: int, layout: Layout, keys: Integers, counts: Integers
) -> _Block:
    first, second = np.divmod(keys, size)
    totals = np.array([np.bincount(end, counts, size) for end in (first, second)], np.int64)
    words, kept = np.flatnonzero(totals.any(axis=0)), np.flatnonzero(counts >= rarest)
    rows = first[kept], second[kept], counts[kept]
    return _Block(rows, words, totals[:, words], layout.cells(first, second, counts))


def _window_run(size: int, batch: TokenBatch) -> Run:
    return make_run(window_keys(size, batch)[0], size * size)


def window_keys(size: int, batch: TokenBatch) -> tuple[Integers, Integers, Integers]:
    """A key for each pair; the tokens that close them, and how many each closes."""
    places = np.flatnonzero(batch.forms != _NOT_CONTENT)
    words = batch.forms[places].astype(np.int64)
    positions = batch.positions()[places]
    # Each word closes a pair with every word from `opens` up to itself.
    closers = np.arange(places.searchsorted(batch.context), len(places))
    opens = positions.searchsorted(positions[closers] - WINDOW_TOKENS, side="right")
    pairs = closers - opens
    openers = ranges(opens, pairs)
    return (words * size)[openers] + np.repeat(words[closers], pairs), places[closers], pairs
