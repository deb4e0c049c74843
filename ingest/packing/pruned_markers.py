"""What a packed file keeps of the word pairs around markers."""

import json
import math

from whybase import schema
from whybase.database.store import ONCE, Store
from whybase.ingest.storage.rows import copy_tables, insert_rows
from whybase.relations.cosines import WEIGHTINGS
from whybase.relations.feature_groups import word_in
from whybase.relations.markers import MARKERS

# The + keeps SQLite scanning the table, rather than looking up every two stems.
_KNOWN_STEMS = "+stem1 IN (SELECT id FROM main.stems) AND +stem2 IN (SELECT id FROM main.stems)"
# How many pairs of each marker have each count, in the order in which they are kept. One threshold
# for all would leave rare markers no pairs, so a count is weighed against the square root of its
# marker's total.
_ROWS_BY_COUNT = f"""
    SELECT marker_id, count, rows FROM (
        SELECT marker_id, count, count(*) AS rows FROM full.marker_counts
        WHERE {_KNOWN_STEMS} GROUP BY marker_id, count)
    JOIN main.markers ON id = marker_id
    ORDER BY 1.0 * count * count / pairs DESC, marker_id"""
_COPY_PAIRS = f"""
    INSERT INTO main.marker_counts
    SELECT stem1, stem2, c.marker_id, c.count, spread
    FROM full.marker_counts c CROSS JOIN temp.rarest r ON r.marker_id = c.marker_id
    WHERE c.count >= r.count AND {_KNOWN_STEMS}"""
_SQUARED_NORMS = f"""
    SELECT marker, total(tfidf * tfidf), total(pmiidf * pmiidf),
           total(tfidf * tfidf * (stopped = 0)), total(pmiidf * pmiidf * (stopped = 0))
    FROM (SELECT marker, tfidf, pmiidf, stopped FROM main.marker_weights {ONCE})
    GROUP BY marker"""


def pack_markers(store: Store, max_rows: int) -> None:
    """Copy each marker's commonest pairs from `full`. Counts and idf stay; norms are redone."""
    execute = store.connection.execute
    copy_tables(store, "full", ["markers", "marker_idf"])
    forms = store.rows("SELECT form FROM main.forms")
    stems = sorted({store.morphology.analyse(form).stem for (form,) in forms})
    known = "WHERE stem IN (SELECT value FROM json_each(?)) ORDER BY id"
    copy_tables(store, "full", ["stems"], known, [json.dumps(stems)])
    execute("CREATE TEMP TABLE rarest (marker_id INTEGER PRIMARY KEY, count INTEGER)")
    insert_rows(store, "temp.rarest", _rarest_to_keep(store, max_rows).items())
    execute(_COPY_PAIRS)
    execute("DROP TABLE temp.rarest")
    execute(
        "DELETE FROM main.stems WHERE id NOT IN "
        "(SELECT stem1 FROM main.marker_counts UNION SELECT stem2 FROM main.marker_counts)"
    )
    _repair_norms(store)
    _drop_word_weights(store)


def _rarest_to_keep(store: Store, max_rows: int) -> dict[int, int]:
    """For each marker that keeps any pairs, the lowest count that fits in `max_rows`."""
    rarest = {}
    for marker, count, rows in store.rows(_ROWS_BY_COUNT):
        max_rows -= rows
        if max_rows < 0:
            break
        rarest[marker] = count
    return rarest


def _repair_norms(store: Store) -> None:
    store.connection.execute(schema.FILL_LOGARITHMS)  # the weights need them
    squares = {marker.text: [0.0] * len(WEIGHTINGS) for marker in MARKERS}
    squares |= {marker: sums for marker, *sums in store.rows(_SQUARED_NORMS)}
    norms = ", ".join(f"{name}_norm = ?" for name in WEIGHTINGS)
    store.connection.executemany(
        f"UPDATE main.markers SET {norms} WHERE marker = ?",
        ([*map(math.sqrt, sums), marker] for marker, sums in squares.items()),
    )


def _drop_word_weights(store: Store) -> None:
    """A word that the packed file leaves out must not live on in a relation model."""
    query = "SELECT word FROM full.words WHERE id NOT IN (SELECT id FROM main.words)"
    dropped = {word for (word,) in store.rows(query)}
    features = store.rows("SELECT DISTINCT feature FROM main.model_weights WHERE task = 'relate'")
    naming = [name for (name,) in features if word_in(name) in dropped]
    store.connection.execute(
        "DELETE FROM main.model_weights "
        "WHERE task = 'relate' AND feature IN (SELECT value FROM json_each(?))",
        [json.dumps(naming)],
    )
