"""Features from counts of word pairs.

Each pair scores ln((count + k) / (expected + k)): its PMI, drawn towards 0 where the counts are
small. So a score means the same in a corpus of any size, and the weights carry over.
Each k was chosen on development questions.
"""

import math
from collections.abc import Iterable

from whybase.choice.clauses import Clause
from whybase.choice.scores import MAX_TELLING_PAIRS, Pair, Score, query_pairs, weighted_mean
from whybase.database.store import ONCE, Store

# A pair that chance alone would have kept was probably a little over halfway to being kept.
_PRUNED_SHARE = 0.6

_WORD_PAIRS = """
    FROM json_each(:cause) i CROSS JOIN words c ON c.word = i.value
    CROSS JOIN json_each(:effect) j CROSS JOIN words e ON e.word = j.value"""

# A pair that was pruned is taken to be as common as chance makes it, up to :pruned_count.
_WINDOWS = f"""
    counted AS (
        SELECT c.word AS cause, e.word AS effect,
               (SELECT count FROM window_pairs WHERE word1 = c.id AND word2 = e.id) AS forward,
               (SELECT count FROM window_pairs WHERE word1 = e.id AND word2 = c.id) AS backward,
               1.0 * c.first_total * e.second_total / :pairs AS forward_chance,
               1.0 * e.first_total * c.second_total / :pairs AS backward_chance
        {_WORD_PAIRS}),
    windows AS (
        SELECT *, coalesce(forward, min(forward_chance, :pruned_count)) AS forward_estimate,
                  coalesce(backward, min(backward_chance, :pruned_count)) AS backward_estimate
        FROM counted {ONCE})"""

_EITHER_ORDER = f"""
    WITH {_WINDOWS}
    SELECT cause, effect, coalesce(forward, 0) + coalesce(backward, 0) AS count,
           forward_chance + backward_chance AS expected,
           ln((forward_estimate + backward_estimate + 0.5)
              / (forward_chance + backward_chance + 0.5)) AS score
    FROM windows WHERE score != 0"""

_BELOW_CHANCE = f"""
    WITH {_WINDOWS}
    SELECT cause, effect, coalesce(forward, 0) AS count, forward_chance AS expected,
           ln((forward_estimate + 1) / (forward_chance + 1)) AS score
    FROM windows WHERE score < 0"""

_CAUSAL = f"""
    WITH linked AS (
        SELECT c.word AS cause, e.word AS effect, 1.0 * as_cause * as_effect / :pairs AS expected,
               (SELECT count FROM causal_word_pairs WHERE cause = c.id AND effect = e.id) AS seen
        {_WORD_PAIRS}
        CROSS JOIN (SELECT word_id, as_cause FROM causal_word_totals) a ON a.word_id = c.id
        CROSS JOIN (SELECT word_id, as_effect FROM causal_word_totals) b ON b.word_id = e.id
        {ONCE})
    SELECT cause, effect, coalesce(seen, 0) AS count, expected,
           ln((coalesce(seen, min(expected, :pruned_count)) + 3) / (expected + 3)) AS score
    FROM linked WHERE score != 0"""


def attraction(store: Store, cause: Clause, effect: Clause) -> Score:
    """How strongly each word's best partner on the other side shares windows with it."""
    pairs = _window_pairs(store, _EITHER_ORDER, cause, effect)
    forward = _mean_best(cause, len(effect.weights), ((p.cause, p.score) for p in pairs))
    backward = _mean_best(effect, len(cause.weights), ((p.effect, p.score) for p in pairs))
    return Score.of((forward + backward) / 2, pairs)


def avoidance(store: Store, cause: Clause, effect: Clause) -> Score:
    """How much less than by chance the effect's words follow the cause's. Never above 0."""
    return weighted_mean(_window_pairs(store, _BELOW_CHANCE, cause, effect), cause, effect)


def causal_links(store: Store, cause: Clause, effect: Clause) -> Score:
    """How much more than by chance the text says that these words cause those.

    A mean of more pairs is surer, so it is scaled by the root of their number.
    """
    pruned_count = math.inf if store.setting("weak_causal_pairs_dropped") else 0
    totals = {"pairs": store.setting("causal_words"), "pruned_count": pruned_count}
    pairs = query_pairs(store, _CAUSAL, cause.weights, effect.weights, **totals)
    mean = weighted_mean(pairs, cause, effect)
    size = min(len(cause.weights) * len(effect.weights), MAX_TELLING_PAIRS)
    return Score(mean.value * math.sqrt(size), mean.pairs)


def _window_pairs(store: Store, query: str, cause: Clause, effect: Clause) -> list[Pair]:
    # Packing drops pairs for being near chance, however common; building drops only the rare.
    rare = (store.setting("min_window_count", 1) - 1) * _PRUNED_SHARE
    pruned_count = math.inf if store.setting("weak_pairs_dropped") else rare
    totals = {"pairs": store.setting("window_pairs"), "pruned_count": pruned_count}
    return query_pairs(store, query, cause.weights, effect.weights, **totals)


def _mean_best(clause: Clause, partners: int, scores: Iterable[tuple[str, float]]) -> float:
    """The weighted mean of each word's highest score. A partner with no pair scores 0."""
    by_word: dict[str, list[float]] = {}
    for word, score in scores:
        by_word.setdefault(word, []).append(score)
    total = sum(
        clause.weights[word] * max(found if len(found) == partners else [*found, 0.0])
        for word, found in by_word.items()
    )
    return total / (sum(clause.weights.values()) or 1)
