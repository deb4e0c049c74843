"""What a long job tells whoever is watching."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    stage: str  # "Reading", "Counting window pairs", ...
    words: int  # that this stage has dealt with so far
    fraction: float | None  # of this stage, from 0 to 1, where that can be known


Watcher = Callable[[Progress], None]


def unwatched(progress: Progress) -> None:
    """The watcher for callers who give none."""
