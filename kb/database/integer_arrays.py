"""Reads columns of ids as arrays, and treats those as sets."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from whybase.database.store import Parameters, Store

Integers = NDArray[np.int64]


def read_columns(
    store: Store, names: Sequence[str], source: str, parameters: Parameters = ()
) -> list[Integers]:
    """Integer columns as arrays. One string a column is several times faster than rows."""
    joined = ", ".join(f"group_concat({name})" for name in names)
    (row,) = store.rows(f"SELECT {joined} FROM {source}", parameters)
    return [np.fromstring(text or "", np.int64, sep=",") for text in row]


def distinct(values: Integers) -> Integers:
    """As np.unique, whose first call spends tens of milliseconds on imports."""
    ordered = np.sort(values)
    return ordered[np.diff(ordered, prepend=-1) != 0]


def among(values: Integers, ascending: Integers) -> NDArray[np.bool_]:
    return np.searchsorted(ascending, values, "right") > np.searchsorted(ascending, values)


def tally(keys: Integers, values: Integers) -> tuple[Integers, Integers]:
    """Each key, in ascending order, and the number of different values that it has."""
    owners = distinct(keys << 32 | values) >> 32
    starts = np.flatnonzero(np.diff(owners, prepend=-1))
    return owners[starts], np.diff(starts, append=len(owners))
