"""Word vectors: a truncated SVD of each word's positive PMI with the commonest words.

They are made before the window pairs are pruned, and so keep what the rare pairs knew.
scikit-learn takes a second to import, so only the tasks that fit something load it.
"""

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from whybase.database.integer_arrays import Integers
from whybase.database.store import Store
from whybase.database.vectors import decode_vector
from whybase.ingest.storage.rows import insert_columns
from whybase.ingest.workers.pool import Pool

Matrix = NDArray[np.float32]
Cells = tuple[NDArray[np.int32], Matrix]  # distinct places in a flattened matrix, and their counts

# Half as many lose a point on e-CARE; twice as many gain nothing.
DIMENSIONS = 192
# Questions use rare English words far more than they use rare names: giving the room to the
# first gains a point on e-CARE. A word outside the dictionary must be this many times as common.
_DICTIONARY_ADVANTAGE = 20
# A rarer word's vector is mostly chance.
MIN_WORD_COUNT = 5
# Fewer words than this cannot span the dimensions, and their cosines would mislead.
MIN_WORDS = 2_000
# These two hold the matrix to 660 MB. Twice the contexts gain nothing on 100 million words.
MAX_WORDS = 55_000
MAX_CONTEXTS = 3_000
_MIN_CONTEXTS = 500
# Axes fitted to the commonest words alone score better on COPA than axes fitted to all.
_FITTED_WORDS = 5_000
# Repetitive text leaves some axes nothing but rounding errors, which must not be scaled up.
_MIN_SPREAD = 0.03
# A unit vector's entries become integers of about three bits, which moves a cosine by about 0.01.
_QUANTUM = 1 / 32

_RATED_VECTORS = """
    SELECT word_id, v.vector, p.score FROM word_vectors v JOIN words ON words.id = word_id
    LEFT JOIN polarities p ON p.word = words.word AND p.lexicon = 'vader'
    ORDER BY word_id"""


class Layout(NamedTuple):
    """Where each word lies in the matrix of counts."""

    ranks: NDArray[np.int32]  # by word id: its row, and perhaps its column; `rows` if it has none
    rows: int
    columns: int

    def cells(self, first: Integers, second: Integers, counts: Integers) -> list[Cells]:
        """The cells for distinct pairs of word ids, in each direction. Called in workers."""
        ranks, found = (self.ranks[first], self.ranks[second]), []
        for row, column in (ranks, ranks[::-1]):
            kept = np.flatnonzero((column < self.columns) & (row < self.rows))
            found.append((row[kept] * self.columns + column[kept], counts[kept].astype(np.float32)))
        return found


class Contexts:
    """Gathers, for each common word, how often each of the commonest stands near it."""

    def __init__(self, content_counts: Integers, in_dictionary: NDArray[np.bool_]) -> None:
        """For each word id: its occurrences as a content word, and whether WordNet has it."""
        common = min(int((content_counts >= MIN_WORD_COUNT).sum()), MAX_WORDS)
        size = common if common >= MIN_WORDS else 0
        # Ids are alphabetical, so a stable sort ranks the words alike in every build.
        priority = content_counts * np.where(in_dictionary, _DICTIONARY_ADVANTAGE, 1)
        priority[content_counts < MIN_WORD_COUNT] = 0
        chosen = np.argsort(-priority, kind="stable")[:size]
        self._words = chosen[np.argsort(-content_counts[chosen], kind="stable")]
        ranks = np.full(len(content_counts), size, np.int32)
        ranks[self._words] = np.arange(size)
        # About 1,000 contexts for 8 million words, which keeps the time in step with the corpus.
        contexts = min(
            max(math.isqrt(content_counts.sum()) // 2, _MIN_CONTEXTS), MAX_CONTEXTS, size
        )
        self.layout = Layout(ranks, size, contexts)
        self._counts = np.zeros((size, contexts), np.float32)

    def add(self, cells: list[Cells]) -> None:
        for places, counts in cells:
            self._counts.reshape(-1)[places] += counts

    def store_vectors(self, store: Store, pairs: Integers, pool: Pool) -> None:
        """Fill `word_vectors`, given how many pairs each word id is in. This uses the counts up."""
        if not len(self._words):
            return
        vectors = _embed(self._positive_pmi(pairs), pool)
        quantised = np.rint(vectors / _QUANTUM).astype(np.int8)
        order = np.argsort(self._words)
        order = order[quantised[order].any(axis=1)]
        blobs = [vector.tobytes() for vector in quantised[order]]
        insert_columns(store, "word_vectors", self._words[order], blobs)

    def _positive_pmi(self, pairs: Integers) -> Matrix:
        matrix, self._counts = self._counts, self._counts[:0].copy()
        # The last total is that of all other words.
        totals = np.bincount(self.layout.ranks, pairs, len(matrix) + 1).clip(1).astype(np.float32)
        matrix /= totals[: len(matrix), None]
        matrix *= totals.sum() / totals[: matrix.shape[1]]
        return np.log(np.maximum(matrix, 1, out=matrix), out=matrix)


def spread_polarity(store: Store, pool: Pool) -> None:
    """Fill `connotations`, by ridge regression from the vectors of the words that VADER rates."""
    rows = store.rows(_RATED_VECTORS)
    rated = [place for place, row in enumerate(rows) if row["score"] is not None]
    if not rated:
        return
    vectors = np.array([decode_vector(row["vector"]) for row in rows])
    scores = np.array([rows[place]["score"] for place in rated])
    axis = pool.run(partial(_polarity_axis, vectors[rated], scores))
    hundredths = np.rint(100 * (vectors @ axis)).astype(int)
    insert_columns(store, "connotations", [row["word_id"] for row in rows], hundredths)


def _polarity_axis(vectors: np.ndarray, scores: np.ndarray) -> np.ndarray:
    from sklearn.linear_model import Ridge

    return fitted(Ridge(fit_intercept=False), vectors, scores - scores.mean()).coef_


def _embed(matrix: Matrix, pool: Pool) -> Matrix:
    """Each row on the principal axes, all of one variance, and then scaled to length 1."""
    _normalise(matrix)
    # Only the fitted rows travel: the whole matrix would double the peak of memory.
    mean, axes, spreads = pool.run(partial(_principal_axes, matrix[:_FITTED_WORDS]))
    vectors = matrix @ axes.T
    vectors -= mean[None] @ axes.T
    vectors /= np.maximum(spreads, _MIN_SPREAD)
    return _normalise(vectors)


def _principal_axes(rows: Matrix) -> tuple[Matrix, Matrix, Matrix]:
    from sklearn.decomposition import PCA

    found = fitted(PCA(DIMENSIONS, svd_solver="randomized", iterated_power=3, random_state=0), rows)
    return found.mean_, found.components_, found.singular_values_


def fitted(model: Any, *data: Any) -> Any:
    """Fit on one thread, as a worker would: the number of threads moves the last digits."""
    with threadpool_limits(1):
        return model.fit(*data)


def _normalise(matrix: Matrix) -> Matrix:
    """Scale each row to length 1, in place."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))[:, None]
    return np.divide(matrix, lengths, out=matrix, where=lengths > 0)
