"""Writes the positional index, in the encoding that kb/database/postings.py reads."""

from functools import partial
from itertools import pairwise

import numpy as np

from whybase.database.integer_arrays import Integers, group_starts
from whybase.database.store import Store
from whybase.ingest.counting.corpus import DOCUMENT_GAP, Corpus
from whybase.ingest.counting.runs import make_run, merge_runs
from whybase.ingest.storage.rows import insert_columns, save_settings
from whybase.ingest.workers.pool import Pool


def index_positions(store: Store, corpus: Corpus, pool: Pool) -> None:
    # Sorting a batch takes less time than sending it to a worker would.
    key_space = len(corpus.lemmas) * corpus.end
    word_keys = corpus.lemma_ids.astype(np.int64) * corpus.end
    runs = (
        make_run((word_keys[batch.forms] + batch.positions())[batch.context :], key_space)
        for batch in corpus.batches("Indexing positions")
    )
    finish = partial(_postings, corpus.end)
    for columns in merge_runs(runs, key_space, corpus.folder, pool, finish, unit=corpus.end):
        insert_columns(store, "postings", *columns)
    save_settings(store, document_gap=DOCUMENT_GAP)


def _postings(end: int, keys: Integers, _counts: Integers) -> tuple[Integers, list[bytes]]:
    words, positions = np.divmod(keys, end)
    starts = group_starts(words)
    return words[starts], encoded(positions, starts)


def encoded(values: Integers, starts: Integers) -> list[bytes]:
    """Ascending lists that lie end to end, each as its differences."""
    gaps = np.diff(values, prepend=0)
    gaps[starts] = values[starts]
    data, offsets = varints(gaps)
    return [data[start:end] for start, end in pairwise([*offsets[starts].tolist(), len(data)])]


def varints(values: Integers) -> tuple[bytes, Integers]:
    """The values in LEB128, and the offset at which each starts."""
    sizes = np.ones(len(values), np.int64)
    for shift in range(7, int(values.max()).bit_length(), 7):
        sizes += values >= 1 << shift
    offsets = sizes.cumsum() - sizes
    data = np.empty(sizes.sum(), np.uint8)
    places = offsets
    while len(values):
        more = values >= 128
        data[places] = values & 127 | more << 7
        values, places = values[more] >> 7, places[more] + 1
    return data.tobytes(), offsets
