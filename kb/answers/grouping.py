"""Divides links among the answers that their far ends fold into, and ranks those."""

import json
from collections import Counter
from dataclasses import dataclass

import numpy as np

from whybase.answers.folding import fold
from whybase.answers.links import Links
from whybase.answers.topic import named_by_id
from whybase.database.caching import cached
from whybase.database.integer_arrays import Integers, among, read_columns, tally
from whybase.database.store import Store

# This many concepts are folded in about 30 ms; the causes of power loss in 26,000 accident
# reports are nearly as many.
_FOLDED_IN_FULL = 2_500
# Beyond that, only the best supported heads are folded, as no answer has many more documents
# than its head: this many for each answer wanted.
_HEADS_PER_ANSWER = 5
# A shorter list is the start of the usual one, with the same counts.
_USUAL_LIMIT = 10
_WORDINGS = 5

# PMI flatters rare pairs, so it is shrunk towards 0 by a few imagined chance meetings.
_ASSOCIATION = """
    SELECT answer.value, (
        SELECT max((SELECT pmi * count / (count + 5) FROM cooccurrences
                    WHERE word1 = asked.value AND word2 = answer.value))
        FROM json_each(?) asked)
    FROM json_each(?) answer
"""


@dataclass(frozen=True)
class Cluster:
    phrase: str
    head: str
    terms: frozenset[str]
    wordings: tuple[str, ...]
    links: Links


def ranked_clusters(store: Store, links: Links, limit: int) -> list[Cluster]:
    """The answers in most documents."""
    if not len(links):
        return []
    ids, documents = tally(links.other, links.document_id)
    best = _worth_folding(store, links, ids, limit)
    support = dict(zip(ids[best].tolist(), documents[best].tolist(), strict=True))
    families = fold(store, named_by_id(store, list(support)), support)

    size = len(families)
    number = {named.id: n for n, family in enumerate(families) for named in family.members}
    family_of = np.array([number.get(id, size) for id in ids.tolist()])
    owner = family_of[np.searchsorted(ids, links.other)]
    ranks = [
        -np.bincount(owner)[:size],
        -tally(owner, links.pattern)[1][:size],
        -tally(owner, links.document_id)[1][:size],
    ]
    # Among those with as much support as the last to be shown, the corpus at large decides.
    contenders = np.flatnonzero(ranks[-1] <= np.sort(ranks[-1])[:limit][-1])
    affinity = np.zeros(size)
    affinity[contenders] = _affinities(store, links, [families[n].phrase for n in contenders])
    order = np.lexsort([-affinity, *ranks])
    clusters = []
    for place in order[:limit].tolist():
        family = families[place]
        members = sorted(family.members, key=lambda named: -support[named.id])
        wordings = tuple(dict.fromkeys(named.phrase for named in members))[:_WORDINGS]
        clusters.append(
            Cluster(family.phrase, family.head, family.terms, wordings, links[owner == place])
        )
    return clusters


def _worth_folding(store: Store, links: Links, concepts: Integers, limit: int) -> np.ndarray:
    if len(concepts) <= _FOLDED_IN_FULL:
        return np.ones(len(concepts), bool)
    heads, documents = tally(_heads_of(store, links.other), links.document_id)
    best = np.argsort(-documents, kind="stable")[: _HEADS_PER_ANSWER * max(limit, _USUAL_LIMIT)]
    return among(_heads_of(store, concepts), np.sort(heads[best]))


@cached
def _first_concepts(store: Store) -> Integers:
    return read_columns(store, ["first_concept"], "concept_heads")[0]


def _heads_of(store: Store, concepts: Integers) -> Integers:
    """A number for each concept's head."""
    return np.searchsorted(_first_concepts(store), concepts, "right")


def _affinities(store: Store, links: Links, phrases: list[str]) -> list[float]:
    """How much each phrase's words keep company with those of the thing asked about."""
    (asked,) = named_by_id(store, [Counter(links.concept.tolist()).most_common(1)[0][0]])
    words = sorted({word for phrase in phrases for word in phrase.split()})
    parameters = [json.dumps(store.morphology.lemmas(asked.phrase)), json.dumps(words)]
    pmi = {word: score or 0 for word, score in store.rows(_ASSOCIATION, parameters)}
    split = (phrase.split() for phrase in phrases)
    return [sum(pmi[word] for word in words) / max(len(words), 1) for words in split]
