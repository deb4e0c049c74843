"""Fits the gate to the sentences in which the teacher found part of a link."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from recipe.reader.distilling import Lesson
from whybase.ingest.links.reader.gate import FEATURES, features
from whybase.ingest.links.reader.network import LINKED

INVERSE_PENALTY = 0.15


def gate_weights(lessons: Sequence[Lesson]) -> np.ndarray:
    rows, wanted = zip(*(each for lesson in lessons for each in _sentences(lesson)), strict=True)
    columns = np.concatenate(rows).astype(np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    table = csr_array((np.ones(len(columns)), columns, starts), (len(rows), FEATURES))
    regression = LogisticRegression(C=INVERSE_PENALTY, solver="liblinear", fit_intercept=False)
    return regression.fit(table, wanted).coef_[0]


def _sentences(lesson: Lesson) -> Iterator[tuple[list[int], bool]]:
    """Each sentence's features, and whether a span of a link starts in it."""
    linked = lesson.pairs[lesson.verdicts[:, LINKED].numpy() > 0.5].ravel()
    firsts = [lesson.spans[at][0] for at in linked]
    start = 1  # past the opening token
    for length in lesson.sentence_lengths:
        end = start + length
        yield features(lesson.ids[start:end]), any(start <= first < end for first in firsts)
        start = end
