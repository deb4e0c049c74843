"""Reads columns of ids as arrays, and treats those as sets and ranges."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from whybase.database.store import Parameters, Store

Integers = NDArray[np.int64]


def read_columns(
    store: Store, names: Sequence[str], source: str, parameters: Parameters = ()
) -> list[Integers]:
    """Integer columns as arrays. One string a column is several times faster than rows."""
    selected = ", ".join(f"group_concat({name})" for name in names)
    (row,) = store.rows(f"SELECT {selected} FROM {source}", parameters)
    return list(map(parse_integers, row))


def parse_integers(listed: str | None) -> Integers:
    """What `group_concat` gave, which is null for no rows."""
    return np.fromstring(listed or "", np.int64, sep=",")


def group_starts(ordered: NDArray[np.integer]) -> Integers:
    """Where each stretch of equal values begins."""
    changed = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=changed[1:])
    return np.flatnonzero(changed)


def ranges(starts: Integers, lengths: Integers) -> Integers:
    """range(start, start + length) for each, end to end. It pairs words without a loop."""
    offsets = np.repeat(starts + lengths - lengths.cumsum(), lengths)
    offsets += np.arange(len(offsets))
    return offsets


def concatenated(arrays: Iterable[Integers]) -> Integers:
    """The arrays end to end. There may be none."""
    return np.concatenate([np.empty(0, np.int64), *arrays])


def distinct(values: Integers) -> Integers:
    """As np.unique, whose first call spends tens of milliseconds on imports."""
    ordered = np.sort(values)
    return ordered[group_starts(ordered)]


def among(values: Integers, ascending: Integers) -> NDArray[np.bool_]:
    """Whether each value is in the sorted array."""
    if not len(ascending):
        return np.zeros(len(values), bool)
    return np.equal(ascending.take(np.searchsorted(ascending, values), mode="clip"), values)


def tally(keys: Integers, values: Integers) -> tuple[Integers, Integers]:
    """Each key, in ascending order, and the number of different values that it has."""
    # Ids fit 32 bits, so a key and its value sort as one integer.
    owners = distinct(keys << 32 | values) >> 32
    starts = group_starts(owners)
    return owners[starts], np.diff(starts, append=len(owners))
