"""The links of a set of concepts, as arrays."""

import json
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from whybase.database.caching import cached
from whybase.database.integer_arrays import Integers, among, distinct, read_columns
from whybase.database.store import Parameters, Store


class Relation(IntEnum):
    """What the other end of a link is to the concept asked about."""

    CAUSE = 0
    EFFECT = 1
    EARLIER = 2
    LATER = 3
    DENIED_CAUSE = 4
    DENIED_EFFECT = 5
    UNKNOWN_CAUSE = 6

    @property
    def is_temporal(self) -> bool:
        return self in (Relation.EARLIER, Relation.LATER)

    @property
    def claims_table(self) -> str:
        return "temporal_claims" if self.is_temporal else "causal_claims"


@dataclass(frozen=True)
class Links:
    """The columns of `concept_links`, with one element for each statement."""

    concept: Integers
    claim: Integers
    other: Integers
    document_id: Integers
    pattern: Integers
    hedged: Integers
    implied: Integers
    position: Integers
    tokens: Integers

    def __len__(self) -> int:
        return len(self.claim)

    def __getitem__(self, which: NDArray) -> "Links":
        if which.dtype == bool:  # so that the mask is scanned once, and not for each column
            which = np.flatnonzero(which)
        return Links(*(getattr(self, name)[which] for name in _COLUMNS))

    @cached_property
    def documents(self) -> Integers:
        return distinct(self.document_id)

    def turned(self) -> "Links":
        """The same links, seen from their other ends."""
        return replace(self, concept=self.other, other=self.concept)

    def within(self, scope: Integers | None, *, stated: bool) -> "Links":
        """Those in the documents of `scope`; with `stated`, none that is only implied."""
        links = self if scope is None else self[among(self.document_id, scope)]
        return links[links.implied == 0] if stated else links


# Room for one question: a chain makes up to 100 readings, and a report about 40.
_READINGS_KEPT = 128
_COLUMNS = [column.name for column in fields(Links)]
_OF_CONCEPTS = "WHERE relation = ? AND concept IN (SELECT value FROM json_each(?))"


def read_links(store: Store, relation: Relation, concepts: Integers | None = None) -> Links:
    """The links of these concepts, which ascend, or else of all."""
    if concepts is None:
        return _all_links(store, relation)
    return _reader(store)(int(relation), json.dumps(concepts.tolist()))


@cached
def _reader(store: Store) -> Callable[[int, str], Links]:
    """Keeps its latest readings, since trees and chains often come back to the same groups."""
    return lru_cache(_READINGS_KEPT)(lambda *parameters: _read(store, _OF_CONCEPTS, parameters))


@cached
def _all_links(store: Store, relation: Relation) -> Links:
    return _read(store, "WHERE relation = ?", [int(relation)])


def _read(store: Store, condition: str, parameters: Parameters) -> Links:
    if "sentences" not in store.layers:
        return _from_sums(store, condition, parameters)
    return Links(*read_columns(store, _COLUMNS, f"concept_links {condition}", parameters))


def _from_sums(store: Store, condition: str, parameters: Parameters) -> Links:
    """Stand-in statements that add up to the stored sums, so that all files are asked alike."""
    names = ["concept", "other", "count", "documents", "patterns", "hedged", "implied"]
    sums = read_columns(store, names, f"concept_sums {condition}", parameters)
    count = sums[2]
    concept, other, _, documents, patterns, hedged, implied = (
        np.repeat(column, count) for column in sums
    )
    first = np.repeat(np.cumsum(count) - count, count)
    nth = np.arange(len(first)) - first
    return Links(
        concept=concept,
        claim=first + nth,
        other=other,
        document_id=first + nth % documents,
        pattern=nth % patterns,
        hedged=(nth < hedged).astype(np.int64),
        implied=(nth < implied).astype(np.int64),
        position=np.zeros_like(nth),
        tokens=np.zeros_like(nth),
    )
