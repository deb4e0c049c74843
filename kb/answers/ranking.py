"""Divides links among the groups of their far ends, and ranks those."""

import json
from collections import Counter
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
# A larger group has a sure link anyway.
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
    ranks = [
        -np.bincount(np.searchsorted(groups, owner)),
        -tally(owner, links.pattern)[1],
        -documents,
    ]
    order = np.lexsort(ranks)[: max(limit, _MAX_CONTENDERS)]
    names = np.array(group_names(store, groups[order]), object)
    # Where the counts cannot decide, the surest reading does, and then the corpus at large.
    ranks = [rank[order] for rank in ranks]
    is_tied = len({*zip(*(rank[: limit + 1] for rank in ranks), strict=True)}) < len(
        order[: limit + 1]
    )
    if is_tied:
        sureness = _best_scores(store, relation, links, owner, groups[order])
        ranks = [-_affinities(store, links, names.tolist()), -sureness, *ranks]
    best = np.lexsort(ranks)
    if is_tied:
        best = _echoes_last(store, best, documents[order], names)
    best = best[:limit]
    return [
        Row(group, name, links[owner == group])
        for group, name in zip(groups[order][best].tolist(), names[best], strict=True)
    ]


def commonest_wordings(
    store: Store, concepts: Integers, documents: Integers, limit: int
) -> tuple[Tally, ...]:
    """`concepts` and `documents` have an element for each link."""
    ids, counts = tally(concepts, documents)
    # One wording is several concepts where different people act.
    ids = ids[np.argsort(-counts, kind="stable")[: 3 * limit]]
    same: dict[str, list[int]] = {}
    for id_, phrase in zip(ids.tolist(), phrases(store, ids), strict=True):
        same.setdefault(phrase, []).append(id_)
    count_of = dict(zip(ids.tolist(), np.sort(counts)[::-1].tolist(), strict=False))
    found = [
        Tally(
            phrase,
            len(distinct(documents[np.isin(concepts, own)])) if own[1:] else count_of[own[0]],
        )
        for phrase, own in same.items()
    ]
    return tuple(sorted(found, key=lambda wording: -wording.documents)[:limit])


def _echoes_last(
    store: Store, ranked: Integers, documents: Integers, names: np.ndarray
) -> Integers:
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
    """How much each name's words keep company with those of the thing asked about."""
    (asked,) = phrases(store, np.array([Counter(links.concept.tolist()).most_common(1)[0][0]]))
    words = sorted({word for name in names for word in name.split()})
    parameters = [json.dumps(store.morphology.lemmas(asked)), json.dumps(words)]
    pmi = {word: score or 0 for word, score in store.rows(_ASSOCIATION, parameters)}
    split = (name.split() for name in names)
    return np.array([sum(pmi[word] for word in words) / max(len(words), 1) for words in split])
