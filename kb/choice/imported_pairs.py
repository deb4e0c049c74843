"""Matches a question against the cause-effect pairs that the user imported."""

from whybase.choice.clauses import Clause
from whybase.choice.scores import Score, queried
from whybase.database.store import Store


def imported_pairs(store: Store, cause: Clause, effect: Clause) -> Score:
    """The best imported pair of which the two sides have every content word."""
    return queried(store, "imported_pairs", cause=sorted(cause.stems), effect=sorted(effect.stems))
