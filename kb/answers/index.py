"""Reads the index of concepts: their terms, their groups and their wordings."""

import json
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from whybase.database.caching import cached
from whybase.database.integer_arrays import Integers, parse_integers, read_columns
from whybase.database.postings import decode
from whybase.database.store import Store
from whybase.phrases.readings import Trait


class Place(IntEnum):
    """Where a term stands in a concept. In "loss of engine power" these are loss, power, engine."""

    HEAD = 0
    ARGUMENT = 1
    OBLIQUE = 2  # an argument after a preposition: "fell on rock"
    OTHER = 3


class Index(NamedTuple):
    """Columns of `concepts`, by id. Ids start at 1, so the first element of each is a dummy."""

    group: Integers
    traits: Integers
    uses: Integers
    size: Integers  # the number of its terms


class NearTerm(NamedTuple):
    term: str
    is_kind: bool
    is_sure: bool


_COLUMNS = """
    SELECT group_concat(group_id), group_concat(traits), group_concat(count),
           group_concat(modifiers, char(10))
    FROM main.concepts"""
_TEXTS = "SELECT (SELECT {} FROM {} WHERE id = value) FROM json_each(?)"


@cached
def index_of(store: Store) -> Index:
    ((*columns, modifiers),) = store.rows(_COLUMNS)
    group, traits, uses = map(parse_integers, columns)
    # The head, plus the words of `modifiers`, less the "not" that a denial has among those.
    size = 1 + _words_by_line(modifiers or "")[: len(group)] - (traits & int(Trait.NOT))
    return Index(*(np.concatenate([[0], column]) for column in (group, traits, uses, size)))


def _words_by_line(text: str) -> Integers:
    """How many words each line has. SQLite's `replace` takes twice as long to count them."""
    characters = np.frombuffer(f"\n{text}\n".encode(), np.uint8)
    gaps = np.flatnonzero((characters == ord(" ")) | (characters == ord("\n")))
    breaks = np.flatnonzero(characters[gaps] == ord("\n"))
    is_empty = np.diff(gaps[breaks]) == 1
    return np.diff(breaks) - is_empty


@cached
def group_uses(store: Store) -> Integers:
    """How many links name each group."""
    index = index_of(store)
    return np.bincount(index.group, index.uses).astype(np.int64)


@cached
def groups_of_remedies(store: Store) -> Integers:
    """The groups that most of their links word as a remedy, such as stitches or a repair."""
    index = index_of(store)
    as_remedies = np.bincount(index.group, index.uses * (index.traits & Trait.REMEDY > 0))
    return np.flatnonzero(2 * as_remedies > group_uses(store))


@cached
def holding(store: Store, term: str) -> tuple[Integers, np.ndarray]:
    """The concepts that hold a term, and its place in each."""
    blob = store.value("SELECT concepts FROM main.term_concepts WHERE term = ?", [term])
    concepts, places = np.divmod(decode(blob or b""), len(Place))
    return concepts, places.astype(np.int8)


@cached
def near_terms(store: Store, term: str) -> list[NearTerm]:
    query = "SELECT near, is_kind, is_sure FROM main.near_terms WHERE term = ?"
    return [NearTerm(*row) for row in store.rows(query, [term])]


def members(store: Store, *groups: int) -> Integers:
    """The concepts in any of the groups, ascending."""
    group_of = index_of(store).group
    if len(groups) == 1:  # as is usual, and many times quicker
        return np.flatnonzero(group_of == groups[0])
    return np.flatnonzero(np.isin(group_of, groups))


def group_names(store: Store, groups: Integers) -> list[str]:
    return _texts(store, "name", "main.concept_groups", groups)


def phrases(store: Store, concepts: Integers) -> list[str]:
    return _texts(store, "phrase", "main.concepts", concepts)


@cached
def vague_groups(store: Store) -> Integers:
    return read_columns(store, ["id"], "main.concept_groups WHERE vague")[0]


def _texts(store: Store, column: str, table: str, ids: Integers) -> list[str]:
    return [
        text for (text,) in store.rows(_TEXTS.format(column, table), [json.dumps(ids.tolist())])
    ]
