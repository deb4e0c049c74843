"""A first model over `default`'s cues, fitted to many pairs of a corpus. Its scores are features.

self_labelled.py and taught.py are the two ways to fit one.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer

from whybase.database.store import Store
from whybase.relations.arguments import Argument
from whybase.relations.feature_groups import CUES, extract, word_in


@dataclass(frozen=True)
class AuxiliaryClassifier:
    cues: list[str]
    weights: np.ndarray  # cues by scores
    pairs: int  # that it learnt from


def cue_matrix(
    store: Store, corpus: Store, pairs: Iterable[tuple[str, str]], min_pairs: int
) -> tuple[list[str], sparse.csr_matrix]:
    """The cues that `min_pairs` of the pairs have, and a row of their values for each pair.

    No cue names a word that `store` lacks, so what `pack` kept out does not come back as a weight.
    """
    read = partial(Argument.read, morphology=corpus.morphology)
    vectorizer = DictVectorizer(dtype=np.float32, sort=False)
    matrix = vectorizer.fit_transform(
        extract(corpus, read(first), read(second), [CUES], {}) for first, second in pairs
    )
    common = np.flatnonzero(np.bincount(matrix.indices) >= min_pairs)
    names = vectorizer.feature_names_
    allowed = {None, *(word for (word,) in store.rows("SELECT word FROM words"))}
    kept = [column for column in common if word_in(names[column]) in allowed]
    return [names[column] for column in kept], matrix[:, kept]
