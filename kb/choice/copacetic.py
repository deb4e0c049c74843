"""The four features of COPACETIC (Goodwin et al. 2012, section 3)."""

from whybase.choice import bigrams
from whybase.choice.clauses import Clause
from whybase.choice.scores import Score, queried
from whybase.database.store import Store


def bigram_pmi(store: Store, cause: Clause, effect: Clause) -> Score:
    """The highest PMI of a bigram or word of the cause with one of the effect (section 3.1).

    What both alternatives have is left out: as the maximum of both, it would make them tie.
    """
    if "positions" not in store.layers:
        return queried(store, "word_pmi", cause=list(cause.weights), effect=list(effect.weights))
    bigrams.unit_index(store)
    return queried(store, "bigram_pmi", cause=bigrams.units(cause), effect=bigrams.units(effect))


def temporal_pmi(store: Store, cause: Clause, effect: Clause) -> Score:
    """The summed PMI of each cause event's cluster leading to each effect event's (section 3.2)."""
    return queried(store, "temporal_pmi", cause=sorted(cause.events), effect=sorted(effect.events))


def causal_count(store: Store, cause: Clause, effect: Clause) -> Score:
    """How many stated links join a word of the cause to one of the effect (section 3.3)."""
    return queried(store, "causal_count", cause=cause.content, effect=effect.content)


def polarity_difference(store: Store, cause: Clause, effect: Clause) -> Score:
    """How far apart the two sides' sums of positive and negative words are (section 3.4)."""
    return queried(store, "polarity_difference", cause=_spellings(cause), effect=_spellings(effect))


def _spellings(clause: Clause) -> list[tuple[str, str]]:
    return [(word.form, word.lemma) for word in clause.words if word.is_content]
