"""The whole causal graph, with a node for each group."""

from collections.abc import Iterator
from itertools import repeat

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
    # Each name is read once, and in the order of the table.
    groups, ends = np.unique(np.divmod(pairs[order], 1 << 32), return_inverse=True)
    causes, effects = np.array(group_names(store, groups), object)[ends.reshape(2, -1)].tolist()
    counts, documents, implied = counts[order], documents[order], implied[order]
    figures = counts.tolist(), documents.tolist(), repeat("text"), (counts - implied).tolist()
    yield from map(Edge, causes, effects, *figures, implied.tolist())
    if not where:
        yield from (Edge(*row) for row in store.rows(_IMPORTED, [min_count]))
