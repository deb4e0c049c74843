"""Gapped bigrams, too many to tabulate, counted from the positional index by SQL functions.

A unit is a term, or two terms with a space between them. Those two may come in either order.
"""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from whybase.choice.clauses import COLLOCATION, MAX_GAP_TOKENS, PHRASAL, Clause
from whybase.database.caching import cached
from whybase.database.postings import Positions, positions
from whybase.database.store import Store

# Goodwin et al., section 3.1. Both units begin within it.
WINDOW_TOKENS = 100
_CACHED_UNITS = 1_000


class Occurrences(NamedTuple):
    """The first and last token of each, both ascending."""

    starts: Positions
    ends: Positions


def units(clause: Clause) -> list[str]:
    """Each term alone and with its neighbour, as in the paper's figure 5, less the rival's."""
    shared = {tuple(sorted(unit)) for unit in _units(clause.rival.terms)}
    return sorted(" ".join(u) for u in _units(clause.terms) if tuple(sorted(u)) not in shared)


def _units(terms: list[str]) -> set[tuple[str, ...]]:
    return {*zip(terms), *pairwise(terms)}


@cached
def unit_index(store: Store) -> "UnitIndex":
    """The file's index. From then on SQL has `unit_count(unit)` and `joint_count(unit, unit)`."""
    index = UnitIndex(store)
    store.connection.create_function("unit_count", 1, index.unit_count)
    store.connection.create_function("joint_count", 2, index.joint_count)
    return index


def add_sql_functions(store: Store) -> None:
    """For users' SQL. A file without the index lacks them, so that they never count 0 in error."""
    if "positions" in store.layers:
        unit_index(store)


class UnitIndex:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._find = lru_cache(_CACHED_UNITS)(self._occurrences)

    def unit_count(self, unit: str) -> int:
        return len(self._find(unit).starts)

    def joint_count(self, first: str, second: str) -> int:
        """Pairs of occurrences that share a window, in either order, and do not overlap."""
        rare, common = sorted(map(self._find, (first, second)), key=lambda found: len(found.starts))
        near = common.starts.searchsorted(rare.starts + WINDOW_TOKENS)
        near -= common.starts.searchsorted(rare.starts - WINDOW_TOKENS, side="right")
        overlapping = common.starts.searchsorted(rare.ends, side="right")
        overlapping -= common.ends.searchsorted(rare.starts)
        return int((near - overlapping).sum())

    def meetings(self, first: str, second: str, window: int) -> Positions:
        """Rows of (first token, last token) where the units share a window, the closest first."""
        a, b = self._find(first), self._find(second)
        stretches = [_followed(a, b, window - 2), _followed(b, a, window - 2)]
        starts, ends = np.concatenate(stretches, axis=1)
        return np.column_stack([starts, ends])[np.argsort(ends - starts, kind="stable")]

    def _occurrences(self, unit: str) -> Occurrences:
        if " " in unit:
            first, second = map(self._find, unit.split(" "))
            orders = [_followed(first, second, MAX_GAP_TOKENS)]
            if first is not second:
                orders.append(_followed(second, first, MAX_GAP_TOKENS))
            starts, ends = np.sort(np.concatenate(orders, axis=1))
            return Occurrences(starts, ends)
        for mark, gap in ((COLLOCATION, 0), (PHRASAL, MAX_GAP_TOKENS)):
            opening, _, last = unit.rpartition(mark)
            if opening:
                return _followed(self._find(opening), self._find(last), gap)
        places = positions(self._store, unit)
        return Occurrences(places, places)


def _followed(first: Occurrences, second: Occurrences, gap: int) -> Occurrences:
    """Each of `first`, extended to the next of `second` if at most `gap` tokens intervene."""
    following = second.starts.searchsorted(first.ends, side="right")
    found = np.flatnonzero(following < len(second.starts))
    found = found[second.starts[following[found]] - first.ends[found] <= gap + 1]
    return Occurrences(first.starts[found], second.ends[following[found]])
