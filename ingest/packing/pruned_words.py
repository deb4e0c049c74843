"""What a packed file keeps of the words and their window pairs."""

import json

import numpy as np

from whybase.database.store import Store
from whybase.english.function_words import FUNCTION_WORDS
from whybase.ingest.storage.rows import copy_tables, save_settings

# Without the text, a rare word that is not in the dictionary is likely a name or a number that
# identifies its document.
_RAREST_UNKNOWN_WORD = 5
# Rare dictionary words are worth a point on e-CARE and rare names nothing, so the former go first.
_DICTIONARY_BOOST = 20

_BEST_WORDS = """
    WHERE id IN (
        SELECT id FROM full.words
        WHERE word NOT IN (SELECT value FROM json_each(:leave_out))
          AND (count >= :rarest OR word IN (SELECT form FROM main.dictionary)
               OR word IN (SELECT value FROM json_each(:function_words)))
        ORDER BY count * iif(word IN (SELECT form FROM main.dictionary), :boost, 1) DESC, word
        LIMIT :rows)"""
# Count times PMI picks pairs that serve `choose` better than the commonest do.
# CROSS JOIN keeps the scan in key order.
_SCORED_PAIRS = """
    SELECT word1, word2, p.count,
           p.count * ln(1.0 * p.count * :pairs / a.first_total / b.second_total) AS score
    FROM full.window_pairs p
    CROSS JOIN main.words a ON a.id = p.word1 CROSS JOIN main.words b ON b.id = p.word2"""


def pack_words(store: Store, max_rows: int, leave_out: list[str], *, text: bool) -> None:
    """Copy the commonest words from `full`, with their spellings."""
    values = {
        "leave_out": json.dumps(leave_out),
        "function_words": json.dumps(list(FUNCTION_WORDS)),
        "rarest": 1 if text else _RAREST_UNKNOWN_WORD,
        "boost": _DICTIONARY_BOOST,
        "rows": max_rows,
    }
    copy_tables(store, "full", ["words"], _BEST_WORDS, values)
    copy_tables(store, "full", ["forms"], "WHERE word_id IN (SELECT id FROM main.words)")


def pack_window_pairs(store: Store, max_rows: int) -> None:
    """Copy from `full` the pairs of kept words that have the highest count times PMI."""
    run = store.connection.execute
    values = {"pairs": store.setting("window_pairs")}
    scores = np.fromiter((score for _, _, _, score in run(_SCORED_PAIRS, values)), float)
    best_dropped = -np.inf
    if len(scores) > max_rows:
        best_dropped = np.sort(scores)[-max_rows - 1]
        save_settings(store, weak_pairs_dropped=True)
    kept = f"SELECT word1, word2, count FROM ({_SCORED_PAIRS}) WHERE score > :cut"
    run(f"INSERT INTO main.window_pairs {kept}", {**values, "cut": float(best_dropped)})
