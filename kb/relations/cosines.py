"""How like each marker's document two arguments are (Biran and McKeown, section 3.3)."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass

from whybase.database.store import ONCE, Store
from whybase.relations.arguments import Argument
from whybase.relations.markers import STOP_LIST

# The paper divides a count by its document's largest, which a cosine cancels.
_TF = "c.count"
# The paper's log(count / (count1 * count2)) lacks the totals that make it a PMI, and so is
# negative. With them, a pair that is commoner around the marker than chance is positive.
_PMI = "max(0, ln(1.0 * c.count / m.pairs / a.share / b.share))"
_UNSTOPPED = "(NOT (a.stopped OR b.stopped))"

# The weight of a pair `c`, of stems `a` and `b`, in the document of marker `m`.
WEIGHTINGS = {
    "tfidf": f"{_TF} * i.idf",
    "pmiidf": f"{_PMI} * i.idf",
    "tfidf_stop": f"{_UNSTOPPED} * {_TF} * i.idf",
    "pmiidf_stop": f"{_UNSTOPPED} * {_PMI} * i.idf",
}
STEM_SHARE = "1.0 * count / (SELECT value FROM settings WHERE name = 'tokens')"

_ARGUMENT = f"""
    SELECT s.id, stem, stopped, {STEM_SHARE} AS share, j.value AS repeats
    FROM json_each({{}}) j CROSS JOIN stems s ON s.stem = j.key"""
# CROSS JOIN fixes the order of the loops: one look-up for each pair of the cross product.
_SHARED_PAIRS = f"""
    WITH a AS ({_ARGUMENT.format(":first")} {ONCE}),
         b AS ({_ARGUMENT.format(":second")} {ONCE})
    SELECT {{columns}}
    FROM a CROSS JOIN b
    CROSS JOIN marker_counts c ON c.stem1 = a.id AND c.stem2 = b.id
    CROSS JOIN marker_idf i ON i.spread = c.spread
    CROSS JOIN markers m ON m.id = c.marker_id"""


@dataclass(frozen=True)
class WordPair:
    word1: str  # as the arguments spell them
    word2: str
    count: int  # around the marker, in the corpus
    share: float  # of the marker's cosine


def marker_cosines(
    store: Store, first: Argument, second: Argument, weightings: Sequence[str]
) -> dict[str, dict[str, float]]:
    """Weighting -> marker -> cosine. A marker that shares no pair with them is left out."""
    products = ", ".join(
        f"sum(a.repeats * b.repeats * {WEIGHTINGS[name]}) / m.{name}_norm AS {name}"
        for name in weightings
    )
    query = _SHARED_PAIRS.format(columns=f"m.marker, {products}") + " GROUP BY c.marker_id"
    rows = store.rows(query, _stems(first, second))
    cosines = {}
    for name in weightings:
        norm = _norm(store, first, name) * _norm(store, second, name)
        cosines[name] = {row["marker"]: row[name] / norm for row in rows if row[name]}
    return cosines


def pairs_behind(store: Store, first: Argument, second: Argument, marker: str) -> list[WordPair]:
    """The pairs in a marker's tf-idf cosine: by fewest stop words, and then by size."""
    columns = f"a.stem, b.stem, c.count, a.repeats * b.repeats * {WEIGHTINGS['tfidf']} AS product"
    query = f"""{_SHARED_PAIRS.format(columns=columns)}
        WHERE c.marker_id = (SELECT id FROM markers WHERE marker = :marker) AND product > 0
        ORDER BY a.stopped + b.stopped, product DESC, a.stem, b.stem"""
    rows = store.rows(query, {**_stems(first, second), "marker": marker})
    forms1, forms2 = ({word.stem: word.form for word in side.words} for side in (first, second))
    total = sum(row["product"] for row in rows)
    return [
        WordPair(forms1[stem1], forms2[stem2], count, product / total)
        for stem1, stem2, count, product in rows
    ]


def _stems(first: Argument, second: Argument) -> dict[str, str]:
    return {"first": json.dumps(first.stems), "second": json.dumps(second.stems)}


def _norm(store: Store, argument: Argument, weighting: str) -> float:
    """The length of a cross product's vector is the product of its two sides' lengths."""
    left_out = stopped_stems(store) if weighting.endswith("_stop") else frozenset()
    return math.hypot(*(n for stem, n in argument.stems.items() if stem not in left_out))


def stopped_stems(store: Store) -> frozenset[str]:
    return frozenset(store.morphology.analyse(form).stem for form in STOP_LIST)
