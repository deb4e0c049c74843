"""Word vectors: a truncated SVD of each word's positive PMI with the commonest words.

They are made before the window pairs are pruned, and so keep what the rare pairs knew.
scikit-learn takes a second to import, so only a corpus large enough for vectors loads it.
"""

import math

import numpy as np
from numpy.typing import NDArray

from whybase.database.integer_arrays import Integers
from whybase.database.store import Store
from whybase.database.vectors import decode_vector
from whybase.ingest.storage.rows import insert_columns

Matrix = NDArray[np.float32]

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
        self._ranks = np.full(len(content_counts), size, np.int32)
        self._ranks[self._words] = np.arange(size)
        # About 1,000 contexts for 8 million words, which keeps the time in step with the corpus.
        contexts = min(
            max(math.isqrt(content_counts.sum()) // 2, _MIN_CONTEXTS), MAX_CONTEXTS, size
        )
        self._counts = np.zeros((size, contexts), np.float32)
        self._totals = np.zeros(size + 1)  # the last is for all other words

    def add(self, first: Integers, second: Integers, counts: Integers) -> None:
        """Count distinct pairs of word ids, in both directions."""
        size, contexts = self._counts.shape
        ranks = self._ranks[first], self._ranks[second]
        for rows, columns in (ranks, ranks[::-1]):
            self._totals += np.bincount(rows, counts, size + 1)
            kept = np.flatnonzero((columns < contexts) & (rows < size))
            self._counts.reshape(-1)[rows[kept] * contexts + columns[kept]] += counts[kept]

    def store_vectors(self, store: Store) -> None:
        """Fill `word_vectors`. This uses the counts up."""
        if not len(self._words):
            return
        vectors = _embed(self._positive_pmi())
        quantised = np.rint(vectors / _QUANTUM).astype(np.int8)
        order = np.argsort(self._words)
        order = order[quantised[order].any(axis=1)]
        blobs = [vector.tobytes() for vector in quantised[order]]
        insert_columns(store, "word_vectors", self._words[order], blobs)

    def _positive_pmi(self) -> Matrix:
        matrix, self._counts = self._counts, self._counts[:0].copy()
        totals = np.maximum(self._totals, 1).astype(np.float32)
        matrix /= totals[: len(matrix), None]
        matrix *= totals.sum() / totals[: matrix.shape[1]]
        return np.log(np.maximum(matrix, 1, out=matrix), out=matrix)


def spread_polarity(store: Store) -> None:
    """Fill `connotations`, by ridge regression from the vectors of the words that VADER rates."""
    rows = store.rows(_RATED_VECTORS)
    rated = [place for place, row in enumerate(rows) if row["score"] is not None]
    if not rated:
        return
    from sklearn.linear_model import Ridge

    vectors = np.array([decode_vector(row["vector"]) for row in rows])
    scores = np.array([rows[place]["score"] for place in rated])
    axis = Ridge(fit_intercept=False).fit(vectors[rated], scores - scores.mean()).coef_
    hundredths = np.rint(100 * (vectors @ axis)).astype(int)
    insert_columns(store, "connotations", [row["word_id"] for row in rows], hundredths)


def _embed(matrix: Matrix) -> Matrix:
    """Each row on the principal axes, all of one variance, and then scaled to length 1."""
    from sklearn.decomposition import PCA
    from sklearn.preprocessing import normalize

    normalize(matrix, copy=False)
    axes = PCA(DIMENSIONS, svd_solver="randomized", iterated_power=3, random_state=0)
    axes.fit(matrix[:_FITTED_WORDS])
    return normalize(axes.transform(matrix) / np.maximum(axes.singular_values_, _MIN_SPREAD))
