"""Indexes anew the summed links of a file that was packed without text, from their phrases."""

from collections import Counter

from whybase import schema
from whybase.answers.concepts import Concept, Concepts
from whybase.database.store import Store
from whybase.ingest.storage.workspace import insert_rows

# Where two concepts become one, their documents and patterns may be the same ones.
_TOTALS = [
    f"max({column})" if column in ("documents", "patterns") else f"sum({column})"
    for column in schema.columns("concept_sums")[3:]
]
_SUMS = f"""
    INSERT INTO {schema.with_columns("main.concept_sums")}
    SELECT relation, a.new, ifnull(b.new, 0), {", ".join(_TOTALS)}
    FROM temp.old_sums JOIN temp.renumbered a ON a.old = concept
    LEFT JOIN temp.renumbered b ON b.old = other GROUP BY 1, 2, 3
"""
FILL_HEADS = """
    INSERT INTO main.concept_heads (term, first_concept, last_concept)
    SELECT head, min(id), max(id) FROM main.concepts GROUP BY head
"""


def reindex_sums(store: Store) -> None:
    reader, run = Concepts(store), store.connection.execute
    rows, totals = {}, Counter[tuple[str, ...]]()
    for id_, head, modifiers, actor, phrase, count in store.rows(
        "SELECT id, head, modifiers, actor, phrase, count FROM main.concepts"
    ):
        rows[id_] = (*_read_again(reader, Concept(head, modifiers, actor), phrase), phrase)
        totals[rows[id_]] += count
    ids = {row: number for number, row in enumerate(sorted(totals), 1)}
    run("CREATE TEMP TABLE old_sums AS SELECT * FROM main.concept_sums")
    run("CREATE TEMP TABLE renumbered (old INTEGER PRIMARY KEY, new INTEGER)")
    insert_rows(store, "temp.renumbered", ((old, ids[row]) for old, row in rows.items()))
    for table in ("concepts", "concept_heads", "concept_sums"):
        run(f"DELETE FROM main.{table}")
    insert_rows(store, "main.concepts", ((id_, *row, totals[row]) for row, id_ in ids.items()))
    for statement in (FILL_HEADS, _SUMS, "DROP TABLE temp.old_sums", "DROP TABLE temp.renumbered"):
        run(statement)


def _read_again(reader: Concepts, old: Concept, phrase: str) -> Concept:
    """The phrase's concept today. Which word was its head is not stored, so each is tried."""
    readings = []
    for word in [old.head, *reversed(phrase.split())]:
        readings.append(reader.read(phrase, word, "")[0]._replace(actor=old.actor))
        if readings[-1] == old:
            return old
    heads = {old.head, *reader.terms_of(old.head)}
    return next((concept for concept in readings if concept.head in heads), readings[0])
