"""Finds the files behind paths, folders and globs, and tells paths from texts."""

import glob
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from whybase import schema
from whybase.errors import WhybaseError
from whybase.ingest.sources.document import NLTK_PREFIX
from whybase.ingest.sources.formats.catalogue import BY_SUFFIX
from whybase.ingest.sources.inputs import STDIN, format_suffix
from whybase.ingest.sources.log import ReadLog

# Hidden files, Office's lock files, and what macOS adds to an archive.
_HIDDEN_PREFIXES = (".", "~$", "__MACOSX")
# What SQLite and `build` keep beside a database.
_WORKING_SUFFIXES = (".building", "-journal", "-wal", "-shm")
_APPLICATION_ID_BYTES = slice(68, 72)  # in SQLite's file header
_MAX_PATH_CHARS = 4096


class Location(NamedTuple):
    path: Path
    named: bool = True  # False if it was found in a folder or by a glob
    table: str = ""
    name: str = ""  # for its documents

    @property
    def nltk_corpus(self) -> str | None:
        name = str(self.path)
        is_corpus = name.startswith(NLTK_PREFIX) and not self.path.exists()
        return name.removeprefix(NLTK_PREFIX) if is_corpus else None

    @property
    def size(self) -> int | None:
        """In bytes, unless it is a pipe or a corpus."""
        return self.path.stat().st_size if self.path != STDIN and self.path.is_file() else None


def locate(paths: Iterable[Path], log: ReadLog) -> list[Location]:
    """Every file meant, in order and once each."""
    found: dict[tuple[Path, str], Location] = {}
    for path in paths:
        for location in _expand(path, log):
            key = (location.path.resolve(), location.table)
            if location.named or key not in found:
                found[key] = location
    names = _short_names({location.path for location in found.values()})
    return [location._replace(name=names[location.path]) for location in found.values()]


def is_plainly_path(text: str) -> bool:
    """Whether a string names a source, or looks like a mistyped attempt to."""
    if not text.strip() or len(text) > _MAX_PATH_CHARS or re.search("[\n\0]", text):
        return False
    if text == str(STDIN) or os.path.lexists(text) or _with_table(text):
        return True
    if " " not in text and (text.startswith(NLTK_PREFIX) or "/" in text or os.sep in text):
        return True
    return format_suffix(Path(text)) in BY_SUFFIX or any(_matches(text))


def _short_names(paths: set[Path]) -> dict[Path, str]:
    """Each file's name, with as many of its folders as it takes to tell it from the others."""

    def tails(path: Path) -> list[str]:
        parts = Path(os.path.normpath(path.absolute())).parts
        return [Path(*parts[-length:]).as_posix() for length in range(1, len(parts) + 1)]

    uses = Counter(path.name for path in paths)
    shared = {path: tails(path) for path in paths if uses[path.name] > 1}
    uses = Counter(tail for choices in shared.values() for tail in choices)
    return {path: min(shared.get(path, [path.name]), key=uses.__getitem__) for path in paths}


def _expand(path: Path, log: ReadLog) -> Iterator[Location]:
    if not os.path.lexists(path):
        path = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises for an unknown user)
    if path == STDIN or (str(path).startswith(NLTK_PREFIX) and not os.path.lexists(path)):
        yield Location(path)
    elif os.path.isdir(path):  # noqa: PTH112 (Path's raises for a name that is too long)
        yield from _walk(path, log)
    elif os.path.exists(path):  # noqa: PTH110
        if _is_knowledge_base(path):
            raise WhybaseError(
                f"{path} is a knowledge base, not a source. Name it first to add to it, "
                "or join two with `whybase merge`."
            )
        yield Location(path)
    elif location := _with_table(str(path)):
        yield location
    elif matches := sorted(map(Path, _matches(str(path)))):
        for match in filter(_is_wanted, matches):
            yield from _walk(match, log) if match.is_dir() else _found(match, log)
    else:
        problem = "matches no file" if glob.has_magic(str(path)) else "does not exist"
        raise WhybaseError(f"{path} {problem}. Check the name.")


def _walk(folder: Path, log: ReadLog) -> Iterator[Location]:
    def report(error: OSError) -> None:
        log.skip("a folder that cannot be opened", str(error.filename))

    for parent, folders, files in os.walk(folder, onerror=report):
        folders[:] = sorted(name for name in folders if _is_wanted(Path(parent, name)))
        for path in filter(_is_wanted, sorted(Path(parent, name) for name in files)):
            yield from _found(path, log)


def _found(path: Path, log: ReadLog) -> Iterator[Location]:
    if not path.is_file():
        log.skip("a broken link or a special file", path.name)
    elif not _is_knowledge_base(path):
        yield Location(path, named=False)


def _is_wanted(path: Path) -> bool:
    return not (path.name.startswith(_HIDDEN_PREFIXES) or path.name.endswith(_WORKING_SUFFIXES))


def _is_knowledge_base(path: Path) -> bool:
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        header = file.read(_APPLICATION_ID_BYTES.stop)
    marked = int.from_bytes(header[_APPLICATION_ID_BYTES]) == schema.APPLICATION_ID
    return marked and header.startswith(b"SQLite format 3")


def _with_table(text: str) -> Location | None:
    """Read FILE:TABLE, which names one table of a database or one sheet of a workbook."""
    file, _, table = text.rpartition(":")
    return Location(Path(file), table=table) if table and os.path.isfile(file) else None  # noqa: PTH113


def _matches(pattern: str) -> Iterator[str]:
    return glob.iglob(pattern, recursive=True)  # noqa: PTH207 (Path's takes no absolute pattern)
