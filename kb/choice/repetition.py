"""A cause and its effect tend to name the same people and things."""

from whybase.choice.clauses import Clause
from whybase.choice.scores import Pair, Score
from whybase.database.store import Store
from whybase.english.word_classes import SUBJECT_OF_PRONOUN

# A word this common counts half. Repeating a commoner one is mostly chance.
_HALF_SCORE_FREQUENCY = 1e-5


def repeated_words(store: Store, cause: Clause, effect: Clause) -> Score:
    """The rare words and the persons that both sides have, which no count can speak for."""
    queries = cause.frequencies_query, effect.frequencies_query
    # By itself this is no evidence: some word of each side must be one that the corpus knows.
    if not cause.frequencies or not effect.frequencies:
        return Score.sum_of([], *queries)
    analyse = store.morphology.analyse
    in_effect = {analyse(word).stem: word for word in effect.weights}
    words = [
        Pair(word, echo, 1 / (1 + cause.frequencies.get(word, 0) / _HALF_SCORE_FREQUENCY))
        for word in cause.weights
        if (echo := in_effect.get(analyse(word).stem))
    ]
    persons = sorted(_persons(cause) & _persons(effect))
    return Score.sum_of([*words, *(Pair(person, person, 1.0) for person in persons)], *queries)


def _persons(clause: Clause) -> set[str]:
    return {SUBJECT_OF_PRONOUN[w.lemma] for w in clause.words if w.lemma in SUBJECT_OF_PRONOUN}
