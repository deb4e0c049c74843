"""Creates an output file whole or not at all, and never over another unasked."""

import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from whybase.errors import WhybaseError
from whybase.permissions import restrict_like

_SQLITE_HEADER = b"SQLite format 3\0"


@contextmanager
def new_file(path: Path, origins: Iterable[Path], *, force: bool = False) -> Iterator[TextIO]:
    """Open a UTF-8 text file that appears at `path` when the block ends without an error.

    Enter it before any slow work, so that a name already taken is refused at once.
    It is no more open than `origins`, the files that it is made from. "-" is standard output.
    """
    if str(path) == "-":
        yield sys.stdout
        return
    if path.is_char_device() or path.is_fifo():
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        return
    _check_free(path, force)
    target = path.resolve()
    try:
        scratch = tempfile.TemporaryDirectory(dir=target.parent, prefix=".whybase-")
    except OSError as error:
        raise WhybaseError(f"{path} cannot be made: {error.strerror}. Check its folder.") from error
    with scratch:
        partial = Path(scratch.name, target.name)
        with partial.open("w", encoding="utf-8", newline="") as file:
            yield file
        _check_free(path, force)
        if target.exists():
            shutil.copymode(target, partial)
        restrict_like(partial, origins)
        partial.replace(target)


def _check_free(path: Path, force: bool) -> None:
    if path.is_dir():
        raise WhybaseError(f"{path} is a folder. Give the name of a file.")
    if not path.exists():
        return
    with path.open("rb") as file:
        if file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
            raise WhybaseError(f"{path} is a database, and is never replaced. Give another name.")
    if not force:
        raise WhybaseError(f"{path} already exists. Give another name, or --force to replace it.")
