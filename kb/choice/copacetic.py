"""The four features of COPACETIC (Goodwin et al. 2012, section 3)."""

from whybase.choice import bigrams
from whybase.choice.clauses import Clause
from whybase.choice.scores import Pair, Score, query_pairs
from whybase.database.store import ONCE, Store

_BIGRAM_PMI = f"""
    WITH causes(unit, n) AS (SELECT value, unit_count(value) FROM json_each(:cause) {ONCE}),
         effects(unit, n) AS (SELECT value, unit_count(value) FROM json_each(:effect) {ONCE}),
         pairs AS (
             SELECT c.unit AS cause, e.unit AS effect, joint_count(c.unit, e.unit) AS count,
                    1.0 * c.n * e.n AS product
             FROM causes c, effects e WHERE c.n > 0 AND e.n > 0 {ONCE})
    SELECT cause, effect, count, ln(1.0 * count * :tokens / product) AS score
    FROM pairs WHERE count > 0"""

_TEMPORAL_PMI = """
    SELECT c.event AS cause, e.event AS effect, count, pmi AS score
    FROM json_each(:cause) i CROSS JOIN event_clusters c ON c.event = i.value
    CROSS JOIN json_each(:effect) j CROSS JOIN event_clusters e ON e.event = j.value
    CROSS JOIN cluster_pairs ON earlier = c.cluster AND later = e.cluster"""

_CAUSAL_COUNT = """
    SELECT c.word AS cause, e.word AS effect, p.count - implied AS count,
           1.0 * (p.count - implied) AS score
    FROM json_each(:cause) i CROSS JOIN words c ON c.word = i.value
    CROSS JOIN json_each(:effect) j CROSS JOIN words e ON e.word = j.value
    CROSS JOIN causal_word_pairs p ON p.cause = c.id AND p.effect = e.id
    WHERE p.count > implied"""

_POLARITY = """
    SELECT (score > 0) - (score < 0) FROM polarities
    WHERE word IN (:form, :lemma) AND lexicon = :lexicon
    ORDER BY word = :form DESC"""


def bigram_pmi(store: Store, cause: Clause, effect: Clause) -> Score:
    """The highest PMI of a bigram or word of the cause with one of the effect (section 3.1)."""
    bigrams.unit_index(store)
    units = bigrams.units(cause.terms), bigrams.units(effect.terms)
    return Score.max_of(query_pairs(store, _BIGRAM_PMI, *units, tokens=store.setting("tokens")))


def temporal_pmi(store: Store, cause: Clause, effect: Clause) -> Score:
    """The summed PMI of each cause event's cluster leading to each effect event's (section 3.2)."""
    return Score.sum_of(query_pairs(store, _TEMPORAL_PMI, cause.events, effect.events))


def causal_count(store: Store, cause: Clause, effect: Clause) -> Score:
    """How many stated links join a word of the cause to one of the effect (section 3.3)."""
    return Score.sum_of(query_pairs(store, _CAUSAL_COUNT, cause.content, effect.content))


def polarity_difference(store: Store, cause: Clause, effect: Clause) -> Score:
    """How far apart the two sides' sums of positive and negative words are (section 3.4)."""
    has_inquirer = store.value("SELECT 1 FROM lexicons WHERE name = 'inquirer'")
    lexicon = "inquirer" if has_inquirer else "vader"
    sides = [_signs(store, clause, lexicon) for clause in (cause, effect)]
    if not any(sides):
        return Score.sum_of([])
    first, second = (sum(sign for _, sign in side) for side in sides)
    listed = [", ".join(f"{word} {sign:+}" for word, sign in side) or "neutral" for side in sides]
    return Score.sum_of([Pair(listed[0], listed[1], float(abs(first - second)))])


def _signs(store: Store, clause: Clause, lexicon: str) -> list[tuple[str, int]]:
    signs = (
        (word.form, store.value(_POLARITY, word._asdict() | {"lexicon": lexicon}))
        for word in clause.words
        if word.is_content
    )
    return [(form, sign) for form, sign in signs if sign]
