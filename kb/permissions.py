"""Keeps whatever is made from a file from being more open than that file is."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_GROUP_SHIFT = 3  # in a mode, from the bits of others to those of the group


def restrict_like(path: Path, origins: Iterable[Path]) -> None:
    """Take from `path` each right that any of `origins` withholds from its group or from others."""
    if os.name != "posix":  # on Windows a file has the access list of its folder
        return
    found = [origin.stat() for origin in origins if origin.is_file()]
    # An origin may give its group more than others. Only the same group may have that in `path`.
    groups = {one.st_gid for one in found if _favours_its_group(one.st_mode)}
    if len(groups) == 1:
        with suppress(OSError):
            os.chown(path, -1, *groups)
    made = path.stat()
    mode = stat.S_IMODE(made.st_mode)
    for one in found:
        others = one.st_mode & stat.S_IRWXO
        group = one.st_mode & stat.S_IRWXG if one.st_gid == made.st_gid else others << _GROUP_SHIFT
        mode &= stat.S_IRWXU | group | others
    with suppress(OSError):  # a FAT disk has no modes
        path.chmod(mode)


def _favours_its_group(mode: int) -> bool:
    """Whether the group has a right that others lack."""
    return bool((mode >> _GROUP_SHIFT) & ~mode & stat.S_IRWXO)
