"""Finds the starter: the packed knowledge base that ships inside the package."""

import atexit
import lzma
import os
import shutil
import tempfile
import zlib
from contextlib import closing
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path, user_state_path

from whybase import schema
from whybase.database.connection import connect, migrate_copy

ARCHIVE = Path(__file__).parents[1] / "starter.db.xz"
# An xz file ends with a checksum of its contents and an index, which tell one starter from another.
_FINGERPRINT_BYTES = 64


def user_folder(*, state: bool = False) -> Path:
    """Where whybase keeps its cache or, with `state`, its history. WHYBASE_HOME moves both."""
    if home := os.environ.get("WHYBASE_HOME"):
        return Path(home)
    return user_state_path("whybase") if state else user_cache_path("whybase")


def starter_path() -> Path:
    """The starter as a plain SQLite file, unpacked and migrated on first use."""
    try:
        return _unpacked(user_folder())
    except OSError:
        return _unpacked(_temporary_folder())


def is_starter(path: Path) -> bool:
    """Whether this is the unpacked copy that every command without -k shares."""
    return path.match("starter-????????.db") and path.resolve().parent == user_folder().resolve()


@cache
def _temporary_folder() -> Path:
    folder = tempfile.mkdtemp(prefix="whybase-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _unpacked(folder: Path) -> Path:
    path = folder / f"starter-{_fingerprint():08x}.db"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            partial = Path(scratch, path.name)
            with lzma.open(ARCHIVE) as source, partial.open("wb") as target:
                shutil.copyfileobj(source, target)
            with closing(connect(partial)) as connection:
                migrate_copy(connection)
            with partial.open("rb+") as target:
                os.fsync(target.fileno())
            partial.replace(path)
    return path


@cache
def _fingerprint() -> int:
    """Of the archive, and of the schema that it is migrated to."""
    with ARCHIVE.open("rb") as archive:
        archive.seek(-_FINGERPRINT_BYTES, os.SEEK_END)
        checksum = zlib.crc32(archive.read())
    for file in sorted(Path(schema.__file__).parent.glob("*.*")):
        checksum = zlib.crc32(file.read_bytes(), checksum)
    return checksum
