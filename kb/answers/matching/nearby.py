"""Groups that lie just outside a question: its opposites, and much larger sets that are like it."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce

import numpy as np

from whybase.answers.index import group_names, group_uses, index_of, members, vague_groups
from whybase.answers.links import Links, Relation, read_links
from whybase.answers.matching.search import Search
from whybase.answers.matching.slots import ABSENT
from whybase.answers.results import Nearby, Tally
from whybase.database.caching import cached
from whybase.database.integer_arrays import Integers, among, distinct, tally
from whybase.database.store import Store
from whybase.database.vectors import cosine_of_counts
from whybase.phrases.concepts import concepts_of

_OF_EACH_KIND, _ANSWERS, _GROUPS_TRIED = 2, 3, 5
# A set is much larger with this many times the documents, and at least this many.
_TIMES_LARGER, _FEWEST_DOCUMENTS = 3, 10
# An opposite this many times smaller than the answer is a few stray denials, not worth a line.
_TIMES_SMALLER = 10
# The cosine of two sets' answers. "Engine quit" and "loss of engine power" have over 0.6.
_MIN_LIKENESS = 0.3


def nearby(search: Search, relation: Relation, own: Links) -> tuple[Nearby, ...]:
    """The opposites, and then the larger sets. `own` are the links that the question counted."""
    if not search.matches.slots:
        return ()
    store, index = search.store, index_of(search.store)
    opposites = _largest(store, distinct(index.group[search.matches.opposite]))
    found = [_described(search, group, relation, "opposite") for group in opposites.tolist()]
    found = [each for each in found if each.documents * _TIMES_SMALLER > len(own.documents)]
    larger = [group for group in _larger(search, relation, own) if group not in opposites]
    return (
        *sorted(found, key=lambda each: -each.documents)[:_OF_EACH_KIND],
        *(_described(search, group, relation, "larger") for group in larger[:_OF_EACH_KIND]),
    )


def _larger(search: Search, relation: Relation, own: Links) -> Iterator[int]:
    """Groups that share a word with the question, and its answers too if it has any."""
    store, index, slots = search.store, index_of(search.store), search.matches.slots
    fewest = max(_TIMES_LARGER * len(own.documents), _FEWEST_DOCUMENTS)
    general = concepts_of(store).general | concepts_of(store).any_harm
    telling = [slot for slot in slots if slot.term not in general] or slots
    places = [slot.loose if len(slots) == 1 else slot.sure for slot in telling]
    sharing = np.flatnonzero((reduce(np.minimum, places) < ABSENT) & ~search.matches.full)
    # Most of a group must share the word: "lifting" is not about engines for "lifting engine".
    uses = group_uses(store)
    shared = np.bincount(index.group[sharing], index.uses[sharing], len(uses))
    large = np.flatnonzero(uses >= fewest)
    ours = _profile(store, own)
    for group in _largest(store, large[2 * shared[large] > uses[large]]).tolist():
        links = _links_of(search, group, relation)
        if len(links.documents) >= fewest and (
            not ours or cosine_of_counts(ours, _profile(store, links)) >= _MIN_LIKENESS
        ):
            yield group


def _largest(store: Store, groups: Integers) -> Integers:
    groups = groups[~among(groups, vague_groups(store))]
    return groups[np.argsort(-group_uses(store)[groups], kind="stable")[:_GROUPS_TRIED]]


def _described(search: Search, group: int, relation: Relation, reason: str) -> Nearby:
    store, links = search.store, _links_of(search, group, relation)
    best = dict(_profile(store, links).most_common(_ANSWERS))
    name, *names = group_names(store, np.array([group, *best]))
    answers = tuple(map(Tally, names, best.values()))
    return Nearby(name, len(links.documents), reason, answers)


def _links_of(search: Search, group: int, relation: Relation) -> Links:
    return _group_links(search.store, group, relation).within(search.scope, stated=search.stated)


@cached
def _group_links(store: Store, group: int, relation: Relation) -> Links:
    links = read_links(store, relation, members(store, group))
    return links[index_of(store).group[links.other] != group]


def _profile(store: Store, links: Links) -> Counter[int]:
    """The number of documents behind each group of answers."""
    groups, documents = tally(index_of(store).group[links.other], links.document_id)
    return Counter(dict(zip(groups.tolist(), documents.tolist(), strict=True)))
