"""Counts more keys than fit in memory: sorted runs, spilled to disk and merged.

A run is a sorted array of 64-bit entries, each a key in the high bits and a count in the low
ones. Merging runs is then a plain sort, which numpy does several times faster than an argsort.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from whybase.database.integer_arrays import Integers, group_starts
from whybase.errors import WhybaseError
from whybase.ingest.workers.pool import Pool, Result

Run = NDArray[np.uint64]

# Entries merged at a time: 8 MB, and at most some 100 MB as Python integers on their way to SQL.
BLOCK_ENTRIES = 1_000_000
# Enough to keep the one writer busy. More would only wait in its memory.
_BLOCKS_IN_FLIGHT = 4
# Every so many entries of a run stay in memory, to plan the blocks.
_SAMPLE_STEP = 512


def make_run(keys: NDArray[np.integer], key_space: int) -> Run:
    """Count a batch's keys, each from 0 to below `key_space`. Called in workers."""
    bits = _count_bits(key_space)
    ordered = np.sort(keys.astype(np.uint64, copy=False))
    starts = group_starts(ordered)
    counts = np.diff(starts, append=len(ordered)).astype(np.uint64)
    distinct = ordered[starts] << bits
    # A count too large for its bits takes several entries.
    most = np.uint64(2 ** int(bits) - 1)
    if counts.max(initial=0) <= most:
        return distinct | counts
    full = np.repeat(distinct | most, ((counts - 1) // most).astype(np.int64))
    return np.sort(np.concatenate([full, distinct | ((counts - 1) % most + 1)]))


def merge_runs(
    runs: Iterable[Run],
    key_space: int,
    folder: Path,
    pool: Pool,
    finish: Callable[[Integers, Integers], Result],
    *,
    unit: int = 1,
) -> Iterator[Result]:
    """Spill the runs in `folder`, and have the workers merge them in ascending blocks.

    Yields what `finish` makes of each block's keys and total counts. No block is empty, and keys
    with the same `key // unit` come in one.
    """
    bits = _count_bits(key_space)
    with TemporaryFile(dir=folder) as spill:
        spilled = [_Spilled.write(spill, run) for run in runs if len(run)]
        blocks = _blocks(spill, spilled, bits, unit)
        yield from pool.at_most(_BLOCKS_IN_FLIGHT).map(partial(_merge, bits, finish), blocks)


def _blocks(spill: IO[bytes], runs: list["_Spilled"], bits: np.uint64, unit: int) -> Iterator[Run]:
    """For each range of keys, the entries that the runs have in it, end to end."""
    if not runs:
        return
    samples = np.sort(np.concatenate([run.samples for run in runs])) >> bits
    step = BLOCK_ENTRIES // _SAMPLE_STEP
    limits = np.unique(samples[step::step] // unit * unit) << bits
    cursors = [0] * len(runs)
    for limit in [*limits, None]:
        pieces = [run.read(spill, at, limit) for run, at in zip(runs, cursors, strict=True)]
        cursors = [at + len(piece) for at, piece in zip(cursors, pieces, strict=True)]
        if len(entries := np.concatenate(pieces)):
            yield entries


def _merge(bits: np.uint64, finish: Callable[[Integers, Integers], Result], block: Run) -> Result:
    entries = np.sort(block)
    keys = (entries >> bits).view(np.int64)
    counts = (entries & np.uint64(2 ** int(bits) - 1)).view(np.int64)
    starts = group_starts(keys)
    return finish(keys[starts], np.add.reduceat(counts, starts))


class _Spilled(NamedTuple):
    offset: int
    length: int
    samples: Run

    @classmethod
    def write(cls, spill: IO[bytes], run: Run) -> "_Spilled":
        offset = spill.tell()
        spill.write(run.data)
        return cls(offset, len(run), run[::_SAMPLE_STEP].copy())

    def read(self, spill: IO[bytes], start: int, limit: np.uint64 | None) -> Run:
        """The entries from `start` that lie below `limit`."""
        end = self.length
        if limit is not None:
            end = min(end, int(self.samples.searchsorted(limit)) * _SAMPLE_STEP)
        spill.seek(self.offset + 8 * start)
        entries = np.frombuffer(spill.read(8 * max(end - start, 0)), np.uint64)
        return entries if limit is None else entries[: entries.searchsorted(limit)]


def _count_bits(key_space: int) -> np.uint64:
    bits = 64 - max(key_space.bit_length(), 1)
    if bits < 1:
        raise WhybaseError("The corpus has too many distinct words to count. Build it in parts.")
    return np.uint64(bits)
