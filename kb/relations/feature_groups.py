"""Every group of features that a relation model may list, and what each needs from a file."""

import math
import zlib
from collections.abc import Collection, Mapping

from whybase.database.caching import cached
from whybase.database.feature_queries import Query
from whybase.database.store import Store
from whybase.relations.arguments import Argument
from whybase.relations.cosines import WEIGHTINGS, cosines_query, marker_cosines
from whybase.relations.cues import WORD_CUES, cues
from whybase.relations.families import FAMILIES, FeatureFamily, Features, Instance
from whybase.relations.markers import MARKERS

CUES = "cue"
COSINES = "marker cosines"  # all of the marker groups, as one
# Cosines are skewed, and their square roots suit a linear model better.
_ROOTS = {f"root_{weighting}": weighting for weighting in WEIGHTINGS}
MARKER_GROUPS = {**{weighting: weighting for weighting in WEIGHTINGS}, **_ROOTS}
OTHER_GROUPS = {**FAMILIES, CUES: FeatureFamily(cues, ("wordnet",))}

_LEXICON_ROWS = """
    SELECT word, score, 0, 0 FROM polarities WHERE lexicon = :name
    UNION ALL SELECT word, class, 0, 0 FROM verb_classes WHERE lexicon = :name
    UNION ALL SELECT word, pleasantness, activation, imagery FROM affect WHERE :name = 'affect'
    UNION ALL SELECT name, entries, 0, 0 FROM lexicons WHERE name = :name"""


def extract(
    store: Store,
    first: Argument,
    second: Argument,
    groups: Collection[str],
    lexicons: Mapping[str, str],
) -> Features:
    """The features of some groups, named "group: feature". `lexicons` is by group."""
    weightings = sorted({MARKER_GROUPS[group] for group in groups if group in MARKER_GROUPS})
    cosines = marker_cosines(store, first, second, weightings) if weightings else {}
    features = {}
    for group in groups:
        if group in MARKER_GROUPS:
            found, scale = cosines[MARKER_GROUPS[group]], math.sqrt if group in _ROOTS else float
            values = {marker.text: scale(found.get(marker.text, 0)) for marker in MARKERS}
        else:
            values = OTHER_GROUPS[group].measure(
                Instance(store, first, second, lexicons.get(group))
            )
        features.update({f"{group}: {name}": value for name, value in values.items()})
    return features


def queries_behind(
    store: Store,
    first: Argument,
    second: Argument,
    groups: Collection[str],
    lexicons: Mapping[str, str],
) -> dict[str, list[Query]]:
    """The queries that `extract` runs, by group. A group that Python computes has none."""
    found = {COSINES: [cosines_query(store, first, second)]}
    for group in groups:
        if group in OTHER_GROUPS:
            instance = Instance(store, first, second, lexicons.get(group))
            OTHER_GROUPS[group].measure(instance)
            found[group] = instance.queries
    return found


def group_of(feature: str) -> str:
    return feature.partition(":")[0]


def word_in(feature: str) -> str | None:
    """The lemma from one of the arguments that a feature is named after, if any."""
    named = feature.removeprefix(f"{CUES}: ").startswith(WORD_CUES)
    return feature.rpartition(" ")[2] if named else None


def best_lexicons(store: Store) -> dict[str, str | None]:
    """For each group that reads a lexicon, the best that the file has, or None."""
    present = {name for (name,) in store.rows("SELECT name FROM lexicons")}
    return {
        group: next((name for name in family.lexicons if name in present), None)
        for group, family in OTHER_GROUPS.items()
        if family.lexicons
    }


def lexicon_checksum(store: Store, name: str) -> int:
    """Changes when another list is imported under the name. For WordNet, when its size does."""
    return _checksum(store, _LEXICON_ROWS, name=name)


def marker_table_checksum(store: Store) -> int:
    """Changes when the markers are counted from other text, or pruned by `pack`."""
    query = "SELECT occurrences, pairs, printf('%.6g %.6g', tfidf_norm, pmiidf_norm) FROM markers"
    return _checksum(store, query)


@cached
def _checksum(store: Store, query: str, **parameters: str) -> int:
    rows = sorted(repr(tuple(row)) for row in store.rows(query, parameters))
    return zlib.crc32("".join(rows).encode())
