"""Finds the starter: the packed knowledge base that ships inside the package."""

import lzma
import os
import shutil
import zlib
from contextlib import closing
from functools import cache
from pathlib import Path

from whybase import schema
from whybase.database.connection import connect, migrate_copy
from whybase.database.user_folder import cached, user_folder

ARCHIVE = Path(__file__).parents[1] / "starter.db.xz"
# An xz file ends with a checksum of its contents and an index, which tell one starter from another.
_FINGERPRINT_BYTES = 64


def starter_path() -> Path:
    """The starter as a plain SQLite file, unpacked and migrated on first use."""
    return cached(f"starter-{_fingerprint():08x}.db", _unpack)


def is_starter(path: Path) -> bool:
    """Whether this is the unpacked copy that every command without -k shares."""
    return path.match("starter-????????.db") and path.resolve().parent == user_folder().resolve()


def _unpack(path: Path) -> None:
    with lzma.open(ARCHIVE) as source, path.open("wb") as target:
        shutil.copyfileobj(source, target)
    with closing(connect(path)) as connection:
        migrate_copy(connection)


@cache
def _fingerprint() -> int:
    """Of the archive, and of the schema that it is migrated to."""
    with ARCHIVE.open("rb") as archive:
        archive.seek(-_FINGERPRINT_BYTES, os.SEEK_END)
        checksum = zlib.crc32(archive.read())
    for file in sorted(Path(schema.__file__).parent.glob("*.*")):
        checksum = zlib.crc32(file.read_bytes(), checksum)
    return checksum
