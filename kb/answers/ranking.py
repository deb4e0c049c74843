"""Divides links among the groups of their far ends, and ranks those."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from whybase.answers.citing import answer_from
from whybase.answers.index import group_names, index_of, phrases
from whybase.answers.links import Links, Relation
from whybase.answers.results import Answer, Tally
from whybase.database.integer_arrays import Integers, distinct, read_columns, tally
from whybase.database.store import Store
from whybase.phrases.concepts import concepts_of

_WORDINGS = 12
# Of the groups that tie for the last places, no more than this are weighed by their words.
_MAX_CONTENDERS = 60
# Scores break ties only between groups with up to this many links. Any larger has a sure one.
_LINKS_SCORED = 5
_CLAIMS = "json_each(?) CROSS JOIN causal_claims c ON c.id = value"

# PMI flatters rare pairs, so it is shrunk towards 0 by a few imagined chance meetings.
_ASSOCIATION = """
    SELECT answer.value, (
        SELECT max((SELECT pmi * count / (count + 5) FROM cooccurrences
                    WHERE word1 = asked.value AND word2 = answer.value))
        FROM json_each(?) asked)
    FROM json_each(?) answer
"""


@dataclass(frozen=True)
class Row:
    """The links whose far ends are in one group."""

    group: int
    phrase: str
    links: Links

    def answer(self, store: Store, relation: Relation, examples: int) -> Answer:
        beneath = commonest_wordings(store, self.links.other, self.links.document_id, _WORDINGS)
        return answer_from(store, relation, self.phrase, self.links, examples, beneath)


def ranked_rows(store: Store, relation: Relation, links: Links, limit: int) -> list[Row]:
    """The groups in most documents; among equals, with most patterns and then statements."""
    if not len(links):
        return []
    owner = index_of(store).group[links.other]
    groups, documents = tally(owner, links.document_id)
    in_reach = documents >= np.sort(documents)[-limit:][0]
    groups, documents = groups[in_reach], documents[in_reach]
    kept = np.isin(owner, groups)
    links, owner = links[kept], owner[kept]
    statements = np.bincount(np.searchsorted(groups, owner))
    _, patterns = tally(owner, links.pattern)
    keys = -np.array([statements, patterns, documents])  # for np.lexsort: the last decides first
    order = np.lexsort(keys)[: max(limit, _MAX_CONTENDERS)]
    groups, documents, keys = groups[order], documents[order], keys[:, order]
    names, best = group_names(store, groups), np.arange(len(groups))
    ties_with_next = (keys[:, :-1] == keys[:, 1:]).all(axis=0)
    if ties_with_next[:limit].any():
        # Where the counts cannot decide, the surest reading does, and then the corpus at large.
        sureness = _best_scores(store, relation, links, owner, groups)
        best = np.lexsort([-_affinities(store, links, names), -sureness, *keys])
        best = _echoes_last(store, best, documents, names)
    return [Row(int(groups[at]), names[at], links[owner == groups[at]]) for at in best[:limit]]


def commonest_wordings(
    store: Store, concepts: Integers, documents: Integers, limit: int
) -> tuple[Tally, ...]:
    """The wordings in most documents. `concepts` and `documents` have an element for each link."""
    ids, counts = tally(concepts, documents)
    # One wording is several concepts where different people act, so more than `limit` are read.
    top = np.argsort(-counts, kind="stable")[: 3 * limit]
    same: dict[str, list[int]] = defaultdict(list)
    for at, phrase in zip(top.tolist(), phrases(store, ids[top]), strict=True):
        same[phrase].append(at)

    def documents_with(places: list[int]) -> int:
        if len(places) == 1:
            return int(counts[places[0]])
        return len(distinct(documents[np.isin(concepts, ids[places])]))

    found = [Tally(phrase, documents_with(places)) for phrase, places in same.items()]
    return tuple(sorted(found, key=lambda wording: -wording.documents)[:limit])


def _echoes_last(store: Store, ranked: Integers, documents: Integers, names: list[str]) -> Integers:
    """Among rows with as many documents, those that only repeat a higher row's words go last."""
    terms_in, said, is_echo = concepts_of(store).words.terms_in, set[str](), []
    for place in ranked.tolist():
        terms = set(terms_in(names[place]))
        is_echo.append(2 * len(terms & said) >= len(terms))
        said |= terms
    return ranked[np.lexsort([np.array(is_echo), -documents[ranked]])]


def _best_scores(
    store: Store, relation: Relation, links: Links, owner: Integers, groups: Integers
) -> Integers:
    """The highest score among the links of each small group, in tenths. A hedge costs three."""
    best = np.zeros(owner.max() + 1, np.int64)
    if not relation.is_temporal and "sentences" in store.layers:
        is_small = np.bincount(owner)[owner] <= _LINKS_SCORED
        chosen = is_small & np.isin(owner, groups)
        (tenths,) = read_columns(
            store,
            ["CAST(10 * score AS INTEGER) - 3 * hedged"],
            _CLAIMS,
            [json.dumps(links.claim[chosen].tolist())],
        )
        np.maximum.at(best, owner[chosen], tenths)
    return best[groups]


def _affinities(store: Store, links: Links, names: list[str]) -> np.ndarray:
    """For each name, its words' mean PMI with the commonest wording of the question."""
    ((commonest, _),) = Counter(links.concept.tolist()).most_common(1)
    (asked,) = phrases(store, np.array([commonest]))
    words = sorted({word for name in names for word in name.split()})
    parameters = [json.dumps(store.morphology.lemmas(asked)), json.dumps(words)]
    pmi = {word: score or 0 for word, score in store.rows(_ASSOCIATION, parameters)}
    split = (name.split() for name in names)
    return np.array([sum(pmi[word] for word in words) / max(len(words), 1) for words in split])
