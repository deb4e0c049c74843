"""The user's cache, where the unpacked starter and the joined models are kept."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path, user_state_path


def user_folder(*, state: bool = False) -> Path:
    """Where whybase keeps its cache or, with `state`, its history. WHYBASE_HOME moves both."""
    if home := os.environ.get("WHYBASE_HOME"):
        return Path(home)
    return user_state_path("whybase") if state else user_cache_path("whybase")


def cached(name: str, make: Callable[[Path], None]) -> Path:
    """The file or folder of this name in the cache. `make` writes it, and it appears whole."""
    try:
        return _cached_in(user_folder(), name, make)
    except OSError:
        return _cached_in(_temporary_folder(), name, make)


def _cached_in(folder: Path, name: str, make: Callable[[Path], None]) -> Path:
    path = folder / name
    if path.exists():
        return path
    from filelock import FileLock

    folder.mkdir(parents=True, exist_ok=True)
    # Workers that start together must not each do the work.
    with FileLock(folder / "cache.lock"), tempfile.TemporaryDirectory(dir=folder) as scratch:
        if not path.exists():
            make(Path(scratch, name))
            for written in filter(Path.is_file, Path(scratch).rglob("*")):
                with written.open("rb+") as file:
                    os.fsync(file.fileno())
            Path(scratch, name).replace(path)
    return path


@cache
def _temporary_folder() -> Path:
    folder = tempfile.mkdtemp(prefix="whybase-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
