"""How like each marker's document two arguments are (Biran and McKeown, section 3.3)."""

import math
import sqlite3
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from whybase.database.caching import cached
from whybase.database.feature_queries import Query
from whybase.database.store import Store
from whybase.relations.arguments import Argument
from whybase.relations.markers import STOP_LIST

# The view marker_weights has the first two. The others leave out the pairs that hold a stop word.
WEIGHTINGS = ("tfidf", "pmiidf", "tfidf_stop", "pmiidf_stop")


@dataclass(frozen=True)
class WordPair:
    word1: str  # as the arguments spell them
    word2: str
    count: int  # around the marker, in the corpus
    share: float  # of the marker's cosine


def marker_cosines(
    store: Store, first: Argument, second: Argument, weightings: Sequence[str]
) -> dict[str, dict[str, float]]:
    """Weighting -> marker -> cosine. A marker that shares no pair with them is left out."""
    rows = _cosine_rows(store)(first, second)
    return {name: {row["marker"]: row[name] for row in rows if row[name]} for name in weightings}


def pairs_behind(store: Store, first: Argument, second: Argument, marker: str) -> list[WordPair]:
    """The pairs in a marker's tf-idf cosine: by fewest stop words, and then by size."""
    forms1, forms2 = ({word.stem: word.form for word in side.words} for side in (first, second))
    return [
        WordPair(forms1[stem1], forms2[stem2], count, share)
        for stem1, stem2, count, share, _ in pairs_query(first, second, marker).rows(store)
    ]


def cosines_query(store: Store, first: Argument, second: Argument) -> Query:
    stop_length = _length(first, second, stopped_stems(store))
    return Query("marker_cosines", _vector(first, second) | {"stop_length": stop_length})


def pairs_query(first: Argument, second: Argument, marker: str) -> Query:
    return Query("marker_word_pairs", _vector(first, second) | {"marker": marker})


@cached
def _cosine_rows(store: Store) -> Callable[[Argument, Argument], list[sqlite3.Row]]:
    """Remembers the last arguments: `relate` asks for its model, and again for its evidence."""
    return lru_cache(1)(lambda first, second: cosines_query(store, first, second).rows(store))


def _vector(first: Argument, second: Argument) -> dict[str, object]:
    return {"first": first.stems, "second": second.stems, "length": _length(first, second)}


def _length(first: Argument, second: Argument, left_out: Collection[str] = ()) -> float:
    """The length of a cross product's vector is the product of its two sides' lengths."""
    return math.prod(
        math.hypot(*(n for stem, n in side.stems.items() if stem not in left_out))
        for side in (first, second)
    )


def stopped_stems(store: Store) -> frozenset[str]:
    return frozenset(map(store.morphology.stem, STOP_LIST))
