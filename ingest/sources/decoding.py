"""Bytes to text. Every kind of line end becomes "\\n"."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, Any

import chardet

from whybase.ingest.sources.inputs import BLOCK_BYTES, Input
from whybase.ingest.sources.limits import MAX_RECORD_CHARS, MAX_WHOLE_CHARS

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def _as_windows_1252(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# An error handler and not a candidate for chardet, which would take it for all of a UTF-8 file on
# the evidence of one byte, and cannot see a first accent that comes late in a stream.
codecs.register_error("windows-1252", _as_windows_1252)


def read_text(path: Path | str) -> str:
    """The whole of a text file, plain or compressed."""
    with Input(path) as file:
        return whole_text(file)


def read_lines(path: Path | str) -> Iterator[str]:
    """Each line of a text file, plain or compressed, without its line end."""
    with Input(path) as file:
        yield from lines(file)


def text_stream(file: Input, data: IO[bytes] | None = None) -> io.TextIOWrapper:
    head = file.head.replace(b"\x1b", b" ")  # chardet takes a log's colour codes for binary data
    found = chardet.detect(head, include_encodings=ENCODINGS, no_match_encoding="utf-8")
    if found["encoding"] is None:
        raise file.unreadable("is not text. Save it as UTF-8")
    return io.TextIOWrapper(data or file.stream(), found["encoding"], errors="windows-1252")


def head_text(file: Input) -> str:
    """The start of the text, which leaves the file unread."""
    return text_stream(file, io.BytesIO(file.head)).read()


def whole_text(file: Input, max_chars: int = MAX_WHOLE_CHARS) -> str:
    text = text_stream(file).read(max_chars + 1)
    if len(text) > max_chars:
        raise file.unreadable(f"is over the limit of {max_chars:,} characters. Split it")
    return text


def text_blocks(file: Input) -> Iterator[str]:
    return iter(partial(text_stream(file).read, BLOCK_BYTES), "")


def lines(file: Input) -> Iterator[str]:
    """Lines without their ends. One past the limit is logged and comes out empty."""
    read_line = partial(text_stream(file).readline, MAX_RECORD_CHARS + 1)
    for number, line in zip(count(1), iter(read_line, "")):
        if len(line) > MAX_RECORD_CHARS and not line.endswith("\n"):
            file.log.skip(f"a line over {MAX_RECORD_CHARS:,} characters", file.place(number))
            while line and not line.endswith("\n"):
                line = read_line()
            line = ""
        yield line.removesuffix("\n")
