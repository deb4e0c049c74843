"""Imports Brown clusters: "cluster word" lines, or a `paths` file's "bits word count" lines."""

import re
from pathlib import Path

from whybase.database.store import Store
from whybase.english.tokens import fold
from whybase.ingest.lexicons.entries import entries, replace_rows
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.log import ReadLog

_ENTRY = re.compile(r"(?P<cluster>\d{1,200})[\t ]+(?P<word>[^\t ]+)(?:[\t ]+(?P<count>\d{1,18}))?")
_BITS = re.compile("[01]+")
_MAX_DIGITS = 18  # of an SQLite integer


def import_brown(store: Store, path: Path, name: str, log: ReadLog) -> int:
    """Store each word's cluster: that of its lower-case spelling, or else of its commonest."""
    best: dict[str, tuple[bool, int, str]] = {}
    with Input(path, log) as file:
        for entry in entries(file, _ENTRY, "a cluster and a word"):
            word = fold(entry["word"])
            claim = (word == entry["word"], int(entry["count"] or 0), entry["cluster"])
            best[word] = max(claim, best.get(word, claim))
    numbers = _numbered({cluster for _, _, cluster in best.values()})
    rows = ((word, numbers[cluster]) for word, (_, _, cluster) in best.items())
    return replace_rows(store, "brown_clusters", rows)


def _numbered(clusters: set[str]) -> dict[str, int]:
    """An integer for each cluster. Bit strings, of which 01 and 001 differ, go in sorted order."""
    if all(map(_BITS.fullmatch, clusters)) or max(map(len, clusters)) > _MAX_DIGITS:
        return {bits: number for number, bits in enumerate(sorted(clusters), 1)}
    return {cluster: int(cluster) for cluster in clusters}
