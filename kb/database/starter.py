"""Finds the starter: the packed knowledge base that ships inside the package."""

import lzma
import os
import shutil
import zlib
from contextlib import closing
from functools import cache
from pathlib import Path

from whybase import schema
from whybase.database.connection import connect
from whybase.database.outdated import catch_up_copy
from whybase.database.user_folder import cached_path, user_folder

ARCHIVE = Path(__file__).parents[1] / "starter.db.xz"
# An xz file ends with a checksum of its contents and an index, which tell one starter from another.
_FINGERPRINT_BYTES = 64


def starter_path() -> Path:
    """The starter as a plain SQLite file, unpacked and migrated on first use."""
    return cached_path(f"starter-{_fingerprint():08x}.db", _unpack)


def is_starter(path: Path) -> bool:
    """Whether this is the unpacked copy that every command without -k shares."""
    return path.match("starter-????????.db") and path.resolve().parent == user_folder().resolve()


def _unpack(path: Path) -> None:
    with lzma.open(ARCHIVE) as source, path.open("wb") as target:
        shutil.copyfileobj(source, target)
    with closing(connect(path, scratch=True)) as connection:
        catch_up_copy(connection, path.name)


@cache
def _fingerprint() -> int:
    """Of the archive, and of the schema and analyser that it is brought up to."""
    with ARCHIVE.open("rb") as archive:
        archive.seek(-_FINGERPRINT_BYTES, os.SEEK_END)
        checksum = zlib.crc32(archive.read())
    folder = Path(schema.__file__).parent
    for file in sorted([*folder.glob("*.*"), *folder.glob("fingerprints/*")]):
        checksum = zlib.crc32(file.read_bytes(), checksum)
    return checksum
