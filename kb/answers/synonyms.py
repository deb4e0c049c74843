"""Which words of a question's answers mean the same, by WordNet and the file's own vectors."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from whybase.answers.concepts import concepts_of
from whybase.database.store import ONCE, Store
from whybase.database.vectors import decode_vector
from whybase.english.light_words import EMPTY_ALONE

# These were read off the pairs among the 1,500 commonest heads of 101M words. Below the first
# cosine, a shared first sense is seldom the one in use: "measure" and "step".
_COSINE_TO_ALLOW = 0.15
# From the second, words that share two later senses are used alike: "break" and "fracture".
_COSINE_TO_CONFIRM = 0.35
# "Hit" and "strike" share seven senses, and need no vectors. No unlike verbs share this many.
_SENSES_TO_BE_SURE = 5

_SHARED_SENSES = f"""
    WITH own AS (SELECT * FROM senses WHERE word IN (SELECT value FROM json_each(?)) {ONCE})
    SELECT a.word, b.word, count(*),
           json_group_array(synset) FILTER (WHERE a.rank = 1 AND b.rank = 1)
    FROM own a JOIN own b USING (synset)
    WHERE a.word < b.word
      AND NOT EXISTS (SELECT 1 FROM word_relations
                      WHERE word1 = a.word AND relation = 'antonym' AND word2 = b.word)
    GROUP BY a.word, b.word
"""
_OUTCOMES = """
    SELECT a.word, b.word FROM senses a
    CROSS JOIN synset_relations ON synset1 = a.synset AND relation = 'cause'
    CROSS JOIN senses b ON b.word IN (SELECT value FROM json_each(?2)) AND b.synset = synset2
    WHERE a.word IN (SELECT value FROM json_each(?1)) AND a.rank = 1 AND b.rank = 1
"""
_VECTOR = "SELECT vector FROM words JOIN word_vectors ON word_id = id WHERE word = ?"


class Synonyms(NamedTuple):
    usual: dict[str, str]  # from a term to the better supported one that it usually means
    at_times: set[frozenset[str]]  # pairs of terms that mean the same in like surroundings


def synonyms_in(store: Store, phrases: Iterable[str]) -> Synonyms:
    """The phrases come with the best supported first."""
    concepts = concepts_of(store)
    words = [word for phrase in phrases for word in store.morphology.words(phrase)]
    words = [word for word in words if word.is_content and word.lemma not in EMPTY_ALONE]
    term = {word.lemma: concepts.terms.of(word.form) for word in words}
    lemmas = json.dumps(list(term))
    # Whoever is killed dies.
    passives = json.dumps(list({word.lemma for word in words if word.form.endswith("ed")}))
    outcomes = store.rows(_OUTCOMES, [passives, lemmas])
    same = {frozenset((term[act], term[outcome])) for act, outcome in outcomes}
    at_times, suits = set(), concepts.meanings.suits
    for first, second, shared, first_senses in store.rows(_SHARED_SENSES, [lemmas]):
        pair, likeness = frozenset((term[first], term[second])), _cosine(store, first, second)
        is_confirmed = likeness is not None and likeness >= _COSINE_TO_CONFIRM
        is_allowed = likeness is None or likeness >= _COSINE_TO_ALLOW
        if any(
            is_confirmed or (is_allowed and suits(synset, first) and suits(synset, second))
            for synset in json.loads(first_senses)
        ):
            same.add(pair)
        elif shared >= _SENSES_TO_BE_SURE or (shared > 1 and is_confirmed):
            at_times.add(pair)

    usual: dict[str, str] = {}
    for own in (t for t in term.values() if any(t in pair for pair in same)):
        leaders = (leader for leader in usual.values() if frozenset((leader, own)) in same)
        usual.setdefault(own, next(leaders, own))
    return Synonyms(usual, at_times)


def _cosine(store: Store, first: str, second: str) -> float | None:
    blobs = [store.value(_VECTOR, [word]) for word in (first, second)]
    if not all(blobs):
        return None
    return float(decode_vector(blobs[0]) @ decode_vector(blobs[1]))
