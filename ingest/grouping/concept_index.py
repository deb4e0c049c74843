"""Fills the tables of concepts, their terms and their groups."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from whybase.answers.index import Place
from whybase.database.integer_arrays import Integers
from whybase.database.store import Store
from whybase.ingest.counting.positions import encoded
from whybase.ingest.grouping.events import undirected
from whybase.ingest.grouping.groups import make_groups
from whybase.ingest.grouping.joining import joined
from whybase.ingest.grouping.names import name_of
from whybase.ingest.grouping.near_terms import LinkEnds, near_terms
from whybase.ingest.grouping.usual_terms import usual_terms
from whybase.ingest.storage.rows import insert_columns, insert_rows
from whybase.phrases.concepts import Concepts
from whybase.phrases.readings import Reading, Role

INDEX_TABLES = ("concepts", "concept_heads", "concept_groups", "term_concepts", "near_terms")
_FILL_HEADS = """
    INSERT INTO main.concept_heads (term, first_concept, last_concept)
    SELECT head, min(id), max(id) FROM main.concepts GROUP BY head
"""


class Indexed(NamedTuple):
    concept_of: Integers  # the id of each reading's concept
    is_vague: np.ndarray  # by a concept's id


def index_concepts(
    store: Store, concepts: Concepts, found: Sequence[Reading], uses: Integers, ends: LinkEnds
) -> Indexed:
    """Fill INDEX_TABLES from the readings, and return each one's concept.

    `uses` counts the links that name each of `found`, and `ends` are the causal ones.
    """
    readings, place_of = _one_for_each_concept(found)
    counts = np.bincount(place_of, uses, len(readings)).astype(np.int64)
    ends = LinkEnds(*(place_of[end] for end in ends))

    terms = _index_terms(store, readings)
    group_of, is_vague = _index_groups(store, concepts, readings, counts, ends, terms)
    traits = list(map(concepts.traits, readings))
    if readings:
        ids = range(1, len(readings) + 1)
        columns = [*zip(*map(_row, readings), strict=True), counts, traits, group_of, group_of]
        insert_columns(store, "main.concepts", ids, *columns)
    store.connection.execute(_FILL_HEADS)
    return Indexed(place_of + 1, np.concatenate([[True], is_vague]).astype(bool))


def _row(reading: Reading) -> tuple[str, str, str, str]:
    """The columns that tell one concept from another."""
    return reading.head, " ".join(reading.modifiers), reading.actor, reading.phrase


def _one_for_each_concept(found: Sequence[Reading]) -> tuple[list[Reading], Integers]:
    """A reading of each concept, in the order of their rows, and the place of each of `found`."""
    rows = list(map(_row, found))
    distinct: dict[tuple[str, ...], Reading] = {}
    for row, reading in zip(rows, found, strict=True):
        distinct[row] = min(reading, distinct.get(row, reading))
    places = {row: place for place, row in enumerate(sorted(distinct))}
    return [distinct[row] for row in places], np.fromiter(map(places.get, rows), np.int64)


def _index_terms(store: Store, readings: list[Reading]) -> list[str]:
    """Fill `term_concepts`, and return its terms."""
    postings: dict[str, list[int]] = defaultdict(list)
    head, argument, oblique, other = map(int, Place)
    for id_, reading in enumerate(readings, 1):
        places = {term: other for _, terms in reading.arguments for term in terms[1:]}
        for role, (noun, *_) in sorted(reading.arguments, reverse=True):
            places[noun] = oblique if role is Role.OBLIQUE else argument
        places[reading.head] = head
        for term, place in places.items():
            postings[term].append(id_ * len(Place) + place)
    postings.pop("", None)
    if terms := sorted(postings):
        values = np.fromiter(chain.from_iterable(map(postings.__getitem__, terms)), np.int64)
        starts = np.cumsum([0, *(len(postings[term]) for term in terms[:-1])])
        insert_columns(store, "main.term_concepts", terms, encoded(values, starts))
    return terms


def _index_groups(
    store: Store,
    concepts: Concepts,
    readings: list[Reading],
    counts: Integers,
    ends: LinkEnds,
    terms: list[str],
) -> tuple[Integers, np.ndarray]:
    """Each reading's group, and whether that is vague."""
    near = near_terms(readings, terms, ends, concepts)
    insert_rows(store, "main.near_terms", ((n.term, n.near, n.is_kind, n.is_sure) for n in near))
    # Sequences are worded more barely than causes, so they decide only where there are no causes.
    causal = np.bincount(np.concatenate(ends), minlength=len(readings)).tolist()
    heads = [undirected(reading.head) for reading in readings]
    with_causes = set(compress(heads, causal))
    weights = [
        uses if head in with_causes else count
        for head, uses, count in zip(heads, causal, counts.tolist(), strict=True)
    ]
    usual = usual_terms(concepts, readings, weights, near)

    members: dict[str, list[int]] = defaultdict(list)
    vague: dict[str, bool] = {}
    groups = make_groups(store, concepts, readings, weights, usual, ends)
    for group in joined(groups, near, usual, ends):
        name, is_vague = name_of(concepts, group, usual)
        members[name] += [member.place for member in group.members]
        vague[name] = is_vague and vague.get(name, True)
    rows = [(id_, name, vague[name]) for id_, name in enumerate(sorted(members), 1)]
    insert_rows(store, "main.concept_groups", rows)
    group_of = np.zeros(len(readings), np.int64)
    for id_, name, _ in rows:
        group_of[members[name]] = id_
    return group_of, np.array([True, *(is_vague for _, _, is_vague in rows)])[group_of]
