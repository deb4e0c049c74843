"""Near words, for a question that finds no evidence."""

import json
from collections.abc import Sequence
from difflib import get_close_matches

import numpy as np

from whybase.answers.links import Relation
from whybase.answers.matching.search import Search
from whybase.database.caching import cached
from whybase.database.integer_arrays import Integers, parse_integers
from whybase.database.store import Store
from whybase.english.tokens import tokenize

_SUGGESTIONS = 5
_WORDS_VARIED = 3
# difflib's ratio; 0.75 lets one letter of four be wrong.
_LIKENESS = 0.75

_LOOKALIKES = """
    SELECT form FROM forms
    WHERE form BETWEEN ?1 AND ?1 || 'zz' AND abs(length(form) - ?2) <= 2
    ORDER BY count DESC, form LIMIT 5000
"""
_SYNONYMS = """
    SELECT word FROM words WHERE word IN (SELECT value FROM json_each(?))
    ORDER BY count DESC, word LIMIT 5
"""
_USUAL_SENSES = "senses WHERE rank <= 2"


def suggest(search: Search, phrase: str, relations: Sequence[Relation]) -> tuple[str, ...]:
    """Phrases that do have such links: synonyms, respellings, and then parts of the question."""
    store, forms = search.store, tokenize(phrase)
    unknown = [form for form in forms if not _occurs(store, form)]
    candidates = [
        " ".join(other if word == form else word for word in forms)
        for form in (unknown or forms)[-_WORDS_VARIED:]
        for other in _near_words(store, form, misspelt=form in unknown)
    ]
    words = search.topic.words
    for left_out in words[::-1][:_WORDS_VARIED] if len(words) > 1 else ():
        candidates.append(" ".join(form for form in forms if form not in tokenize(left_out)))

    found: dict[object, str] = {}
    for text in filter(None, candidates):
        near = Search(store, text, search.scope, stated=search.stated)
        is_new = near.topic.gist != search.topic.gist and not near.matches.widened
        if is_new and any(len(near.links(relation)) for relation in relations):
            found.setdefault(near.topic.gist, text)
        if len(found) == _SUGGESTIONS:
            break
    return tuple(found.values())


def lookalikes(store: Store, form: str) -> list[str]:
    """Words of the corpus that `form` may be a misspelling of."""
    known = [other for (other,) in store.rows(_LOOKALIKES, [form[0], len(form)])]
    return [other for other in get_close_matches(form, known, 3, _LIKENESS) if other != form]


def _occurs(store: Store, form: str) -> bool:
    lemma = store.morphology.analyse(form).lemma
    return bool(store.value("SELECT 1 FROM words WHERE word = ?", [lemma]))


def _near_words(store: Store, form: str, *, misspelt: bool) -> list[str]:
    lemma = store.morphology.analyse(form).lemma
    words, synsets = _usual_senses(store)
    own = store.rows(f"SELECT synset FROM {_USUAL_SENSES} AND word = ?", [lemma])
    sharing = {words[at] for (synset,) in own for at in np.flatnonzero(synsets == synset)}
    synonyms = [word for (word,) in store.rows(_SYNONYMS, [json.dumps(list(sharing - {lemma}))])]
    return synonyms + (lookalikes(store, form) if misspelt else [])


@cached
def _usual_senses(store: Store) -> tuple[list[str], Integers]:
    """Words and their synsets. The table has no index by synset, and one scan serves a session."""
    query = f"SELECT group_concat(word, ' '), group_concat(synset) FROM {_USUAL_SENSES}"
    [(words, synsets)] = store.rows(query)
    return (words or "").split(" "), parse_integers(synsets)
