"""Divides the starter's corpus into what is read for causes and what is only counted.

Fiction tells of its own characters' accidents, and so do articles on people, places and works.
Their causes would crowd out the ones that hold in general, but their words count like any others.
"""

import lzma
import re
from pathlib import Path
from typing import NamedTuple

_FICTION = ("children", "fiction")
_ENCYCLOPEDIAS = ("simplewiki", "wikipedia")
# A name or a number inside a sentence.
_PARTICULAR = re.compile(r"[a-z,] [A-Z\d]")
# Of an article's words. Bees and bankruptcy have fewer than this, and Angola and Audi more.
_MAX_SHARE_PARTICULAR = 0.1


class Parts(NamedTuple):
    read: Path
    counted: Path


def divide(files: list[Path], work: Path) -> Parts:
    """Write the lines of the compressed JSON Lines `files` to two files in `work`."""
    parts = Parts(work / "read.jsonl", work / "counted.jsonl")
    with (
        parts.read.open("w", encoding="utf-8") as read,
        parts.counted.open("w", encoding="utf-8") as counted,
    ):
        for file in files:
            with lzma.open(file, "rt", encoding="utf-8") as lines:
                for line in lines:
                    (read if _explains(file, line) else counted).write(line)
    return parts


def _explains(file: Path, line: str) -> bool:
    if file.name.startswith(_ENCYCLOPEDIAS):
        return len(_PARTICULAR.findall(line)) < _MAX_SHARE_PARTICULAR * line.count(" ")
    return not file.name.startswith(_FICTION)
