"""How a file changes: one writer at a time, in one transaction, or not at all."""

import errno
import logging
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from whybase import schema
from whybase.database.connection import address, connect, explained, open_as_stored
from whybase.database.outdated import catch_up_copy, is_outdated, scratch_copy, upgrade_advice
from whybase.database.seal import unseal
from whybase.database.starter import is_starter
from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.ingest.storage.saving import begin, changing
from whybase.permissions import restrict_like

PRUNED = "pruned.db"  # a copy of the file that is being packed
_LOCK = "lock"
_COPY = "copy.db"  # of the file that is being changed, or of an outdated one that is being read


class Workspace:
    """The folder FILE.building, held by the one command that is writing FILE."""

    def __init__(self, path: Path, folder: Path) -> None:
        self.path = path
        self.folder = folder
        self._draft = folder / "draft.db"
        self._copy = folder / _COPY

    @contextmanager
    def draft(self) -> Iterator[Store]:
        """An empty knowledge base that nobody else can see, to `publish` or to copy from."""
        self.discard_draft()
        with closing(connect(self._draft, create=True, scratch=True)) as connection:
            begin(connection)
            schema.create(connection)
            yield Store(connection, self._draft)
            unseal(connection)  # the settings may have been copied from a file that has a seal
            connection.execute("COMMIT")

    def discard_draft(self) -> None:
        self._draft.unlink(missing_ok=True)

    def discard_checkpoints(self) -> None:
        """Delete what an interrupted build kept in order to resume."""
        for path in self.folder.iterdir():
            if path.name != _LOCK and not path.name.startswith(_COPY):
                path.unlink()

    def clear(self) -> None:
        """Delete what no later command can resume from."""
        self.discard_draft()
        self._copy.unlink(missing_ok=True)
        (self.folder / PRUNED).unlink(missing_ok=True)

    def publish(self, origins: Iterable[Path] = ()) -> None:
        """Rename the finished draft to the file. It grants no access that `origins` do not."""
        usual = self.folder / "mode"  # a new file shows what the umask and the folder allow
        usual.touch()
        with suppress(OSError):  # a FAT disk has no modes
            shutil.copymode(usual, self._draft)
        usual.unlink()
        restrict_like(self._draft, origins)
        with self._draft.open("rb+") as draft:
            os.fsync(draft.fileno())
        refuse_existing(self.path)
        # A journal left by a deleted file of this name would be played back into the new one.
        Path(f"{self.path}-journal").unlink(missing_ok=True)
        self._draft.rename(self.path)

    @contextmanager
    def transaction(self, *, brief: bool = False, rederive: bool = True) -> Iterator[Store]:
        """The existing file, migrated. Readers see its old state or its new one.

        Only a `brief` change is made in place. One that ends in a recount need not `rederive`.
        """
        with changing(self.path, self._copy, brief=brief, rederive=rederive) as store:
            yield store


@contextmanager
def workspace(path: Path) -> Iterator[Workspace]:
    """Become the file's only writer."""
    if is_starter(path):
        raise WhybaseError(f"{path} is the shared starter. Copy it, and change the copy.")
    if not path.parent.is_dir():
        raise WhybaseError(f"There is no folder {path.parent}. Make it, or choose another path.")
    if path.is_file() and not os.access(path, os.W_OK):  # SQLite would say so only after the work
        raise WhybaseError(f"{path} cannot be written. Check its permissions, or change a copy.")
    folder = Path(f"{path.resolve()}.building")
    lock = folder / _LOCK
    try:
        folder.mkdir(0o700, exist_ok=True)
        with suppress(OSError):  # one that an earlier version left is open to all
            folder.chmod(0o700)
        with explained(path), FileLock(lock, blocking=False, mode=0o600):
            space = Workspace(path, folder)
            space.clear()
            try:
                yield space
            finally:
                space.clear()
                # Windows refuses this while the lock is held, and deletes it on release.
                with suppress(OSError):
                    lock.unlink()
    except Timeout:
        raise WhybaseError(f"Another whybase is writing {path}. Wait until it ends.") from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            message = f"{path} is unchanged: the disk is full. Free some space and try again."
            raise WhybaseError(message) from error
        if error.filename == str(folder):
            message = f"Cannot make {folder} ({error.strerror}). Choose another place for the file."
            raise WhybaseError(message) from error
        if isinstance(error, PermissionError) and error.filename == str(lock):
            message = f"Another user is writing {path}, or has left {folder}. Wait, or ask them."
            raise WhybaseError(message) from error
        raise
    finally:
        with suppress(OSError):  # the folder stays while it holds a lock, or work to resume
            folder.rmdir()


@contextmanager
def writing(path: str | Path, *, brief: bool = False) -> Iterator[Store]:
    """One locked transaction on an existing file."""
    open_as_stored(Path(path)).close()
    with workspace(Path(path)) as space, space.transaction(brief=brief) as store:
        yield store
        note = upgrade_advice(store)
    if note:
        logging.getLogger("whybase").warning(note)


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise WhybaseError(f"{path} already exists. Choose another name, or delete it first.")


def attach(store: Store, path: Path, name: str) -> None:
    """Make another knowledge base's tables readable as `name.table`."""
    store.connection.execute(f"ATTACH ? AS {name}", [address(path.resolve(), "ro")])


@contextmanager
def attached(draft: Store, path: Path, name: str, *, rederive: bool = True) -> Iterator[None]:
    """Attach a file to a draft for a while. SQLite detaches only between transactions."""
    with ExitStack() as stack:
        with explained(path), closing(open_as_stored(path)) as original:
            if is_outdated(original, rederive=rederive):
                known_as, path = path.name, draft.path.with_name(_COPY)
                stack.callback(path.unlink, missing_ok=True)
                with closing(scratch_copy(original, path)) as copy:
                    catch_up_copy(copy, known_as, rederive=rederive)
        attach(draft, path, name)
        yield
        draft.connection.execute("COMMIT")
        draft.connection.execute(f"DETACH {name}")
        draft.connection.execute("BEGIN")
