"""The user's cache, where the unpacked starter and the joined models are kept."""

import atexit
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path, user_state_path

# Until then, another installation of whybase or an open REPL may still need its version.
_DISUSED_SECONDS = 14 * 24 * 3600
_UNFINISHED = "whybase-unfinished-"


def user_folder(*, state: bool = False) -> Path:
    """Where whybase keeps its cache or, with `state`, its history. WHYBASE_HOME moves both."""
    if home := os.environ.get("WHYBASE_HOME"):
        return Path(home)
    return user_state_path("whybase") if state else user_cache_path("whybase")


def cached_path(name: str, make: Callable[[Path], None]) -> Path:
    """The file or folder of this name in the cache. `make` writes it, and it appears whole.

    A name ends in a hexadecimal version: "starter-0a1b2c3d.db". Disused versions are deleted.
    """
    try:
        path = _cached_in(user_folder(), name, make)
    except OSError:
        return _cached_in(_temporary_folder(), name, make)
    with suppress(OSError):  # the cache may be write-protected
        # Many disks do not record reads. The time of change must stay, for open readers watch it.
        os.utime(path, ns=(time.time_ns(), path.stat().st_mtime_ns))
        _delete_disused_versions(path)
    return path


def _cached_in(folder: Path, name: str, make: Callable[[Path], None]) -> Path:
    path = folder / name
    if path.exists():
        return path
    from filelock import FileLock

    folder.mkdir(parents=True, exist_ok=True)
    # Workers that start together must not each do the work.
    with FileLock(folder / "cache.lock"):
        for killed in folder.glob(f"{_UNFINISHED}*"):
            shutil.rmtree(killed, ignore_errors=True)
        if not path.exists():
            with tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=folder) as scratch:
                make(Path(scratch, name))
                for written in filter(Path.is_file, Path(scratch).rglob("*")):
                    with written.open("rb+") as file:
                        os.fsync(file.fileno())
                Path(scratch, name).replace(path)
    return path


def _delete_disused_versions(path: Path) -> None:
    kind, _, version = path.stem.rpartition("-")
    for other in path.parent.glob(f"{kind}-{'[0-9a-f]' * len(version)}{path.suffix}"):
        if other != path and time.time() - other.stat().st_atime > _DISUSED_SECONDS:
            if other.is_dir():
                # Renamed first, so that a kill leaves no half of it under its name.
                shutil.rmtree(other.rename(other.with_name(_UNFINISHED + other.name)))
            else:
                other.unlink()


@cache
def _temporary_folder() -> Path:
    folder = tempfile.mkdtemp(prefix="whybase-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
