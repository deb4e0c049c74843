"""The whole causal graph, with rewordings of a concept as one node."""

from collections.abc import Iterator

import numpy as np

from whybase.answers.concepts import Concept, concepts_of
from whybase.answers.conditions import documents_where
from whybase.answers.links import Relation, read_links
from whybase.answers.results import Edge
from whybase.answers.topic import named_by_id
from whybase.database.integer_arrays import Integers, among, read_columns, tally
from whybase.database.store import Store

_IMPORTED = """
    SELECT cause, effect, count, NULL, source, NULL, NULL FROM imported_pairs
    WHERE count >= ? ORDER BY source, count DESC, cause, effect
"""


def edges(
    store: Store, *, min_count: int = 1, where: str | None = None, stated: bool = False
) -> Iterator[Edge]:
    """The asserted links, those in most documents first; then, unless `where`, imported pairs."""
    table = "concept_links" if "sentences" in store.layers else "concept_sums"
    source = f"(SELECT DISTINCT concept FROM {table} WHERE relation = {Relation.CAUSE})"
    (effects,) = read_columns(store, ["concept"], source)
    links = read_links(store, Relation.CAUSE, effects.tolist(), stated=stated)
    if where:
        links = links[among(links.document_id, documents_where(store, where))]
    phrases, node_of = _nodes(store, np.concatenate([links.other, links.concept]))
    causes, effects = np.split(node_of, 2)
    keep = (causes != effects) & (effects >= 0)
    pairs, pair, counts = np.unique(
        causes[keep] << 32 | effects[keep], return_inverse=True, return_counts=True
    )
    _, documents = tally(pair, links.document_id[keep])
    implied = np.bincount(pair, links.implied[keep]).astype(np.int64)
    for place in np.lexsort([-counts, -documents]):
        if counts[place] >= min_count:
            cause, effect = divmod(int(pairs[place]), 1 << 32)
            count, unstated = int(counts[place]), int(implied[place])
            ends = phrases[cause], phrases[effect]
            yield Edge(*ends, count, int(documents[place]), "text", count - unstated, unstated)
    if not where:
        yield from (Edge(*row) for row in store.rows(_IMPORTED, [min_count]))


def _nodes(store: Store, ids: Integers) -> tuple[list[str], Integers]:
    """The nodes' names, in alphabetical order, and each concept's node; -1 if it is empty."""
    found, place = np.unique(ids, return_inverse=True)
    rows = named_by_id(store, found.tolist())
    is_empty = concepts_of(store).is_empty
    names: dict[Concept, str] = {}
    for named in sorted(rows, key=lambda named: (-named.uses, named.phrase)):
        if not is_empty(named.concept.head, named.concept.modifiers):
            names.setdefault(named.concept._replace(actor=""), named.phrase)
    numbers = {name: number for number, name in enumerate(sorted(set(names.values())))}
    nodes = [numbers.get(names.get(named.concept._replace(actor=""), ""), -1) for named in rows]
    return list(numbers), np.array(nodes, np.int64)[place]
