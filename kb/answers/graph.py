"""The whole causal graph, with a node for each group."""

from collections.abc import Iterator

import numpy as np

from whybase.answers.filters.conditions import scope_of
from whybase.answers.index import group_names, index_of, vague_groups
from whybase.answers.links import Relation
from whybase.answers.matching.search import Search
from whybase.answers.results import Edge
from whybase.database.integer_arrays import among, tally
from whybase.database.store import Store

_IMPORTED = """
    SELECT cause, effect, count, NULL, source, NULL, NULL FROM imported_pairs
    WHERE count >= ? ORDER BY source, count DESC, cause, effect
"""


def edges(
    store: Store, *, min_count: int = 1, where: str | None = None, stated: bool = False
) -> Iterator[Edge]:
    """The asserted links, those in most documents first; then, unless `where`, imported pairs."""
    scope, group_of = scope_of(store, where), index_of(store).group
    links = Search(store, None, scope, stated=stated).links(Relation.CAUSE)
    links = links[~among(group_of[links.concept], vague_groups(store))]
    pairs, pair, counts = np.unique(
        group_of[links.other] << 32 | group_of[links.concept],
        return_inverse=True,
        return_counts=True,
    )
    _, documents = tally(pair, links.document_id)
    implied = np.bincount(pair, links.implied).astype(np.int64)
    order = np.lexsort([-counts, -documents])
    order = order[counts[order] >= min_count]
    causes, effects = (group_names(store, end) for end in np.divmod(pairs[order], 1 << 32))
    for cause, effect, place in zip(causes, effects, order, strict=True):
        count, unstated = int(counts[place]), int(implied[place])
        yield Edge(cause, effect, count, int(documents[place]), "text", count - unstated, unstated)
    if not where:
        yield from (Edge(*row) for row in store.rows(_IMPORTED, [min_count]))
