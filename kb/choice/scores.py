"""What a feature returns: a value, and the pairs of words behind it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from whybase.database.feature_queries import Query
from whybase.database.store import Store

# More pairs of words make an answer surer, as far as was measured: two long sentences' worth.
MAX_TELLING_PAIRS = 300


@dataclass(frozen=True)
class Pair:
    cause: str  # words of the cause
    effect: str
    score: float
    count: int | None = None  # times seen together; None where the score is not a count's
    expected: float | None = None  # the count that chance would give
    source: str | None = None  # of an imported pair


@dataclass(frozen=True)
class Score:
    value: float
    pairs: tuple[Pair, ...]  # the highest score first
    queries: tuple[Query, ...]  # that computed it, or that read what Python computed it from

    @classmethod
    def of(cls, value: float, pairs: Iterable[Pair], *queries: Query) -> "Score":
        ranked = sorted(pairs, key=lambda pair: (-pair.score, pair.cause, pair.effect))
        return cls(value, tuple(ranked), queries)

    @classmethod
    def sum_of(cls, pairs: Sequence[Pair], *queries: Query) -> "Score":
        return cls.of(sum((pair.score for pair in pairs), 0.0), pairs, *queries)


def queried(store: Store, name: str, **parameters: Any) -> Score:
    """Run a feature's query. Each row is a Pair beside the feature's `value`; with none it is 0."""
    query = Query(name, parameters)
    rows = [dict(row) for row in query.rows(store)]
    values = [row.pop("value") for row in rows]
    return Score.of(values[0] if values else 0.0, (Pair(**row) for row in rows), query)
