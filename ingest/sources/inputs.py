"""One file or pipe as a stream of bytes, decompressed, measured and kept within the limits."""

import io
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, Self

from xopen import xopen

from whybase.errors import WhybaseError
from whybase.ingest.sources.document import STANDARD_INPUT, WHOLE_FILE, Document
from whybase.ingest.sources.limits import MAX_EXPANSION, expands_too_far
from whybase.ingest.sources.log import ReadLog, StrictLog, UnreadableError

STDIN = Path("-")
COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
# Large enough that the work for each block is negligible, small enough for smooth progress.
BLOCK_BYTES = 1 << 18
# How much of a compressed file is unpacked on trial. This much prose takes under a second.
_TRIAL_BYTES = 4_000_000


def format_suffix(path: Path) -> str:
    """The suffix that tells the format: ".csv" for "Reports.CSV.gz"."""
    compressed = path.suffix.lower() in COMPRESSED_SUFFIXES
    return (Path(path.stem) if compressed else path).suffix.lower()


class Input:
    """Opened once and read once, so that a pipe works wherever a file does.

    `head` is the first block, for telling formats apart. Without a log, any bad row is an error.
    """

    def __init__(
        self, path: Path | str, log: ReadLog | None = None, table: str = "", name: str = ""
    ) -> None:
        self.path = Path(path)
        self.log = log or StrictLog()
        self.table = table  # the one sheet or table wanted, if the user named it
        self.suffix = format_suffix(self.path)
        self.is_pipe = self.path == STDIN or self.path.is_fifo()
        if self.is_pipe:
            self.name = self.source = STANDARD_INPUT
        else:
            self.name = name or self.path.name
            self.source = str(self.path.resolve()) + (f":{table}" if table else "")

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            try:
                raw = sys.stdin.buffer if self.path == STDIN else self.path.open("rb")
            except OSError as error:
                problem = f"cannot be opened ({error.strerror}). Check the name and permissions"
                raise UnreadableError(f"{self.path} {problem}.") from error
            if self.path != STDIN:
                stack.enter_context(raw)
            self._meter = _Meter(raw, self.log)
            packed = io.BufferedReader(self._meter)
            with self.parsing("a compressed file"):
                self._stream = stack.enter_context(xopen(packed, "rb", threads=0))
                self.head: bytes = self._stream.read(BLOCK_BYTES)
            self._is_compressed = self._stream is not packed
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()

    @property
    def _is_regular_file(self) -> bool:
        return not self.is_pipe and self.path.is_file()

    def document(self, text: str, title: str | None = None) -> Document:
        """The whole file as one document."""
        # A pipe has no name to know it by, so what comes next through it is not a new version.
        return Document(self.source, self.name, title, text, {}, 1 if self.is_pipe else WHOLE_FILE)

    def place(self, row: int) -> str:
        return f"{self.name}:{row}"

    def unreadable(self, problem: str) -> UnreadableError:
        return UnreadableError(f"{self.name} {problem}.")

    def find_table(self, names: list[str]) -> str:
        """The sheet or table that the user named, in any letter case."""
        for name in names:
            if name.lower() == self.table.lower():
                return name
        raise WhybaseError(f'{self.name} has no table "{self.table}". It has: {", ".join(names)}.')

    @contextmanager
    def parsing(self, kind: str) -> Iterator[None]:
        """Explain a library's failure on a damaged file. Each has many exceptions of its own."""
        try:
            yield
        except WhybaseError:
            raise
        except Exception as error:
            detail = " ".join(str(error).split())[:120] or type(error).__name__
            problem = f"cannot be read as {kind} ({detail}). Save or copy it again"
            raise self.unreadable(problem) from error

    def stream(self) -> IO[bytes]:
        """The contents, from the start."""
        return io.BufferedReader(_Joined(self.blocks()), BLOCK_BYTES)

    def blocks(self) -> Iterator[bytes]:
        if self._is_compressed and self._is_regular_file:
            # Unpacking is far quicker than what follows it, so the limit is tried beforehand.
            with Input(self.path, name=self.name) as trial:
                for _ in trial._checked_blocks():
                    if trial._meter.count > _TRIAL_BYTES:
                        break
        return self._checked_blocks()

    def _checked_blocks(self) -> Iterator[bytes]:
        block, unpacked = self.head, 0
        while block:
            unpacked += len(block)
            self.check_expansion(self._meter.count, unpacked)
            yield block
            with self.parsing("a whole file"):
                block = self._stream.read(BLOCK_BYTES)

    def on_disk(self) -> Path:
        """The contents as a plain file: this one, or a temporary copy of a pipe or archive."""
        if self._is_regular_file and not self._is_compressed:
            return self.path
        copy = Path(self._stack.enter_context(tempfile.TemporaryDirectory()), "copy")
        with copy.open("wb") as target:
            target.writelines(self.blocks())
        return copy

    def seekable(self) -> IO[bytes]:
        """The contents for a library that jumps about in them."""
        raw = self._stack.enter_context(self.on_disk().open("rb"))
        self.log.bytes_read -= self._meter.count  # those bytes will be counted again
        return io.BufferedReader(_Meter(raw, self.log))

    def zipped(self) -> IO[bytes]:
        """As `seekable`, for a format that is a zip archive, once its unpacked size is checked."""
        stream = self.seekable()
        with zipfile.ZipFile(stream) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        self.check_expansion(stream.seek(0, io.SEEK_END), unpacked)
        return stream

    def check_expansion(self, packed_bytes: int, unpacked_bytes: int) -> None:
        if expands_too_far(packed_bytes, unpacked_bytes):
            raise self.unreadable(
                f"unpacks to over {MAX_EXPANSION} times its size, which is the limit. "
                "If you trust it, unpack it yourself"
            )


class _Joined(io.RawIOBase):
    """Blocks of bytes as one readable stream."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = blocks
        self._block = io.BytesIO()

    def readinto(self, buffer: Any) -> int:
        if size := self._block.readinto(buffer):
            return size
        self._block = io.BytesIO(next(self._blocks, b""))
        return self._block.readinto(buffer)

    def readable(self) -> bool:
        return True


class _Meter(io.RawIOBase):
    """Counts the bytes that come off the disk, for progress and for the limit on expansion."""

    def __init__(self, raw: Any, log: ReadLog) -> None:
        self._raw = raw
        self._log = log
        self.count = 0

    def readinto(self, buffer: Any) -> int:
        size = self._raw.readinto(buffer)
        self.count += size
        self._log.bytes_read += size
        return size

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._raw.seekable()

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._raw.seek(offset, whence)
