"""What a feature returns: a value, and the pairs of words behind it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from whybase.choice.clauses import Clause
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

    @classmethod
    def of(cls, value: float, pairs: Iterable[Pair]) -> "Score":
        return cls(value, tuple(sorted(pairs, key=lambda p: (-p.score, p.cause, p.effect))))

    @classmethod
    def sum_of(cls, pairs: Sequence[Pair]) -> "Score":
        return cls.of(sum((pair.score for pair in pairs), 0.0), pairs)

    @classmethod
    def max_of(cls, pairs: Sequence[Pair]) -> "Score":
        return cls.of(max((pair.score for pair in pairs), default=0.0), pairs)


def query_pairs(
    store: Store, query: str, cause: Iterable[str], effect: Iterable[str], **parameters: Any
) -> list[Pair]:
    """Run a feature's SQL, which reads :cause and :effect with json_each and selects Pairs."""
    sides = {"cause": json.dumps(sorted(cause)), "effect": json.dumps(sorted(effect))}
    return [Pair(**row) for row in store.rows(query, sides | parameters)]


def weighted_mean(pairs: Sequence[Pair], cause: Clause, effect: Clause) -> Score:
    """Over every pair of the two sides' words, by their weights. One not listed scores 0."""
    total = sum(cause.weights[p.cause] * effect.weights[p.effect] * p.score for p in pairs)
    whole = sum(cause.weights.values()) * sum(effect.weights.values())
    return Score.of(total / (whole or 1), pairs)
