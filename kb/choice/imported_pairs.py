"""Matches a question against the cause-effect pairs that the user imported."""

from whybase.choice.clauses import Clause
from whybase.choice.scores import Score, query_pairs
from whybase.database.store import Store

# One mention scores a half, and no number of them more than 1: sources count in different units.
_MATCHES = """
    SELECT cause, effect, source, count, count / (count + 1.0) AS score
    FROM json_each(:cause) i CROSS JOIN json_each(:effect) j
    CROSS JOIN imported_stems ON cause_key = i.value AND effect_key = j.value
    JOIN imported_pairs USING (source, cause, effect)
    WHERE NOT EXISTS (
        SELECT value FROM json_each(cause_stems) EXCEPT SELECT value FROM json_each(:cause))
      AND NOT EXISTS (
        SELECT value FROM json_each(effect_stems) EXCEPT SELECT value FROM json_each(:effect))"""


def imported_pairs(store: Store, cause: Clause, effect: Clause) -> Score:
    """The best imported pair of which the two sides have every content word."""
    return Score.max_of(query_pairs(store, _MATCHES, cause.stems, effect.stems))
