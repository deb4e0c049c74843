"""What a packed file keeps of the links."""

from collections.abc import Callable
from functools import cache
from itertools import product

from whybase import schema
from whybase.answers.links import Relation
from whybase.database.store import Store
from whybase.database.vectors import decode_vector
from whybase.english.tokens import tokenize
from whybase.ingest.counting.link_sums import reindex_sums
from whybase.ingest.storage.rows import copy_tables
from whybase.phrases.concepts import concepts_of
from whybase.phrases.meanings import ANYONE
from whybase.phrases.readings import THING

# Shares of the row budget. Causes are what people ask for, and the rarer kind of link.
_CAUSAL_SUMS = 0.5
_TEMPORAL_SUMS = 0.15
_EACH_PAIR_TABLE = 0.1

# Most links are told once, and many of those are a story's accidents. A link's worth is the cosine
# of its two ends, raised or lowered by these, which were set by reading everyday words' answers.
_DOCUMENT_COUNT_WEIGHT = 0.35
_COPIED = 0.3
_HEAD_COUNT_WEIGHT = 0.05  # such links fold into one answer
_WELL_KNOWN = 0.025
_NAMED = 0.25
_DENIED = 0.2  # without its sentence, a denial cannot be judged

_IS_TEMPORAL = f"relation IN ({Relation.EARLIER}, {Relation.LATER})"
# A passage that is copied into several documents is told once: its spans lie in the same places.
# So `tellings` counts the different pairs of offsets, each pair shifted into one integer.
_ALL_SUMS = f"""
    CREATE TEMP TABLE sums AS
    SELECT relation, concept, other, count(*) AS count, count(DISTINCT document_id) AS documents,
           count(DISTINCT pattern) AS patterns, sum(hedged) AS hedged, sum(implied) AS implied,
           count(DISTINCT iif({_IS_TEMPORAL},
               (SELECT earlier_start << 20 | later_end FROM full.temporal_claims WHERE id = claim),
               (SELECT cause_start << 20 | effect_end FROM full.causal_claims WHERE id = claim)
           )) AS tellings
    FROM full.concept_links GROUP BY relation, concept, other
    UNION ALL SELECT {", ".join(schema.columns("concept_sums"))}, documents FROM full.concept_sums
"""
# Up to four documents may word a common fact alike without having copied it.
_SOURCES = "min(documents, 4 * tellings)"
_BEST_SUMS = f"""
    INSERT INTO main.concept_sums
    SELECT relation, concept, other, s.count, documents, patterns, hedged, implied FROM temp.sums s
    JOIN full.concepts a ON a.id = s.concept
    LEFT JOIN full.concepts b ON b.id = s.other
    WHERE ({_IS_TEMPORAL}) = :temporal
      AND is_kept(a.phrase) AND is_kept(a.actor) AND is_kept(b.phrase) AND is_kept(b.actor)
    ORDER BY relatedness(a.head || ' ' || a.modifiers, b.head || ' ' || b.modifiers)
             + {_DOCUMENT_COUNT_WEIGHT} * ln({_SOURCES})
             - {_COPIED} * ln(1.0 * documents / {_SOURCES})
             + {_HEAD_COUNT_WEIGHT} * ln(sum({_SOURCES})
                                         OVER (PARTITION BY relation, a.head, b.head))
             + {_WELL_KNOWN} * ln(min(a.count, ifnull(b.count, a.count)))
             - {_NAMED} * (has_name(a.phrase) OR has_name(b.phrase))
             - {_DENIED} * (relation >= {Relation.DENIED_CAUSE}) DESC,
             concept + other, concept, relation
    LIMIT :rows
"""
_THEIR_CONCEPTS = """
    WHERE id IN (SELECT concept FROM main.concept_sums UNION SELECT other FROM main.concept_sums)
"""
_BEST_PAIRS = """
    WHERE is_kept({first}) AND is_kept({second})
    ORDER BY count DESC, length({first}) + length({second}), {first}, {second} LIMIT ?
"""


def pack_answers(store: Store, max_rows: int, *, text: bool) -> None:
    """Copy the tables of answers: whole with `text`, since every claim is kept, or else as sums."""
    if text:
        copy_tables(store, "full", schema.tables("answers"))
    else:
        _pack_sums(store, max_rows)


def _pack_sums(store: Store, max_rows: int) -> None:
    """Keep the best supported sums from the attached file `full`, in words that were kept."""
    spellings = "SELECT form FROM main.forms UNION SELECT word FROM main.words"
    kept = {word for (word,) in store.rows(spellings)} | {THING, ANYONE}
    run = store.connection.execute
    store.connection.create_function(
        "is_kept", 1, cache(lambda phrase: kept.issuperset(tokenize(phrase or "")))
    )
    is_name = concepts_of(store).meanings.is_name
    store.connection.create_function(
        "has_name", 1, lambda phrase: any(map(is_name, (phrase or "").split()))
    )
    store.connection.create_function("relatedness", 2, _relatedness(store))
    run(_ALL_SUMS)
    for temporal, share in [(False, _CAUSAL_SUMS), (True, _TEMPORAL_SUMS)]:
        run(_BEST_SUMS, {"temporal": temporal, "rows": int(max_rows * share)})
    run("DROP TABLE temp.sums")
    copy_tables(store, "full", ["concepts"], _THEIR_CONCEPTS)
    copy_tables(store, "full", ["abbreviations"], "WHERE is_kept(word) AND is_kept(phrase)")
    reindex_sums(store)  # a group must not be named by a wording that was left out
    for table, first, second in [
        ("causal_pairs", "cause", "effect"),
        ("temporal_pairs", "earlier", "later"),
    ]:
        best = _BEST_PAIRS.format(first=first, second=second)
        copy_tables(store, "full", [table], best, [int(max_rows * _EACH_PAIR_TABLE)])


def _relatedness(store: Store) -> Callable[[str, str | None], float]:
    """A function of two phrases: the mean cosine of the words that they do not share, or 0."""
    query = "SELECT word, vector FROM full.word_vectors JOIN full.words ON id = word_id"
    vectors = {word: decode_vector(blob) for word, blob in store.rows(query)}

    def between(first: str, second: str | None) -> float:
        ones, others = set(first.split()), set((second or "").split())
        pairs = list(product(sorted(ones - others), sorted(others - ones)))
        cosines = (vectors[a].dot(vectors[b]) for a, b in pairs if a in vectors and b in vectors)
        return float(sum(cosines)) / max(len(pairs), 1)

    return between
