"""Indexes the summed links of a file that was packed without text, from their phrases."""

import numpy as np

from whybase import schema
from whybase.answers.links import Relation
from whybase.database.integer_arrays import read_columns
from whybase.database.store import Store
from whybase.ingest.grouping.categories import apply_categories
from whybase.ingest.grouping.concept_index import INDEX_TABLES, index_concepts
from whybase.ingest.grouping.near_terms import LinkEnds
from whybase.ingest.storage.rows import insert_columns
from whybase.phrases.concepts import Concepts

# Where two concepts become one, their documents and patterns may be the same ones.
_TOTALS = [
    f"max({column})" if column in ("documents", "patterns") else f"sum({column})"
    for column in schema.columns("concept_sums")
    if column not in ("relation", "concept", "other")
]
_SUMS = f"""
    INSERT INTO {schema.with_columns("main.concept_sums")}
    SELECT relation, a.new, ifnull(b.new, 0), {", ".join(_TOTALS)}
    FROM temp.old_sums JOIN temp.renumbered a ON a.old = concept
    LEFT JOIN temp.renumbered b ON b.old = other WHERE b.vague IS NOT 1 GROUP BY 1, 2, 3
"""


def reindex_sums(store: Store) -> None:
    concepts, run = Concepts(store), store.connection.execute
    rows = store.rows("SELECT phrase, head, modifiers, actor FROM main.concepts ORDER BY id")
    old, uses = read_columns(store, ["id", "count"], "main.concepts")
    causal = f"main.concept_sums WHERE relation = {Relation.CAUSE}"
    *pairs, counts = read_columns(store, ["other", "concept", "count"], causal)
    ends = LinkEnds(*(np.repeat(np.searchsorted(old, end), counts) for end in pairs))
    readings = [concepts.read_again(*row) for row in rows]
    run("CREATE TEMP TABLE old_sums AS SELECT * FROM main.concept_sums")
    for table in (*INDEX_TABLES, "concept_sums"):
        run(f"DELETE FROM main.{table}")
    new, is_vague = index_concepts(store, concepts, readings, uses, ends)
    apply_categories(store)
    run("CREATE TEMP TABLE renumbered (old INTEGER PRIMARY KEY, new INTEGER, vague INTEGER)")
    insert_columns(store, "temp.renumbered", old, new, is_vague[new])
    for statement in (_SUMS, "DROP TABLE temp.old_sums", "DROP TABLE temp.renumbered"):
        run(statement)
