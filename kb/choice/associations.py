"""Features from counts of word pairs.

Each pair scores ln((count + k) / (expected + k)): its PMI, drawn towards 0 where the counts are
small. So a score means the same in a corpus of any size, and the weights carry over.
Each query's k was chosen on development questions.
"""

import math

from whybase.choice.clauses import Clause
from whybase.choice.scores import MAX_TELLING_PAIRS, Score, queried
from whybase.database.store import Store


def attraction(store: Store, cause: Clause, effect: Clause) -> Score:
    """How strongly each word's best partner on the other side shares windows with it."""
    return queried(store, "attraction", cause=cause.shares, effect=effect.shares)


def avoidance(store: Store, cause: Clause, effect: Clause) -> Score:
    """How much less than by chance the effect's words follow the cause's. Never above 0."""
    return queried(store, "avoidance", cause=cause.shares, effect=effect.shares)


def causal_links(store: Store, cause: Clause, effect: Clause) -> Score:
    """How much more than by chance the text says that these words cause those."""
    causes, effects = list(cause.shares), list(effect.shares)
    pairs = max(len(causes) * len(effects), 1)
    scale = math.sqrt(min(pairs, MAX_TELLING_PAIRS)) / pairs
    return queried(store, "causal_links", cause=causes, effect=effects, scale=scale)
