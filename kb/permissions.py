"""Keeps whatever is made from a file from being more open than that file is."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def restrict_like(path: Path, origins: Iterable[Path]) -> None:
    """Take from `path` each right that any of `origins` withholds from its group or from others."""
    if os.name != "posix":  # on Windows a file has the access list of its folder
        return
    found = [origin.stat() for origin in origins if origin.is_file()]
    # These let their own group do more than others, and no other group may gain that.
    groups = {one.st_gid for one in found if one.st_mode >> 3 & ~one.st_mode & stat.S_IRWXO}
    if len(groups) == 1:
        with suppress(OSError):
            os.chown(path, -1, *groups)
    made = path.stat()
    mode = stat.S_IMODE(made.st_mode)
    for one in found:
        others = one.st_mode & stat.S_IRWXO
        group = one.st_mode & stat.S_IRWXG if one.st_gid == made.st_gid else others << 3
        mode &= stat.S_IRWXU | group | others
    with suppress(OSError):  # a FAT disk has no modes
        path.chmod(mode)
