"""A document as every reader yields it, and the repairs that make any document safe to store."""

import math
import re
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any, NamedTuple

from whybase.ingest.sources.cleaning.html_markup import unescaped
from whybase.ingest.sources.limits import MAX_DOCUMENT_CHARS, MAX_NESTING
from whybase.ingest.sources.log import ReadLog

_SURROGATE = re.compile("[\ud800-\udfff]")

# The sources that are no files.
STANDARD_INPUT, PYTHON, NLTK_PREFIX = "<stdin>", "<python>", "nltk:"
# The row of a document that is all of its file.
WHOLE_FILE = 0
# In a notation: every value is a string, whatever it means.
UNTYPED = "untyped"
# In a notation: the source is a table with semicolons between its cells.
SEMICOLONS = "semicolons"


class Document(NamedTuple):
    source: str  # an absolute path, STANDARD_INPUT, PYTHON, or NLTK_PREFIX and a corpus
    name: str  # the source's own id, else file and row, else the file's name
    title: str | None
    text: str  # as the source has it, before cleaning
    metadata: dict[str, Any]  # as written. ingest/fields gives it types once all is stored
    row: int | None = None  # its place in the source, from 1, or WHOLE_FILE; None if it has an id
    record: Mapping[str, Any] | None = None  # every field of a row, as its source has it
    notation: tuple[str, ...] = ()  # what is known of how its values are written; see text.sql


class _TooDeepError(Exception):
    pass


def storable(document: Document, log: ReadLog) -> Document | None:
    """The document as it can be stored, or None if it has to be skipped."""
    source, name, title, text, metadata, row, record, notation = document
    faults: set[str] = set()
    name, text = _repaired(name, faults), _repaired(text, faults)
    try:
        metadata = _json_safe(metadata, faults, MAX_NESTING)
        record = _json_safe(record, set(), MAX_NESTING)
    except _TooDeepError:
        log.skip(f"nested over {MAX_NESTING} levels deep", name)
        return None
    if len(text) > MAX_DOCUMENT_CHARS:
        log.skip(f"a document over {MAX_DOCUMENT_CHARS:,} characters", name)
        return None
    if not text or text.isspace():
        log.skip("no text", name)
    title = " ".join(_repaired(unescaped(title or ""), faults).split()) or None
    for fault in sorted(faults):
        log.repair(fault, name)
    source = _repaired(source, set())
    return Document(source, name, title, text.strip(), metadata, row, record, notation)


def _repaired(text: str, faults: set[str]) -> str:
    if "\0" in text:
        faults.add("NUL characters removed")
        text = text.replace("\0", " ")
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError:
            text = _SURROGATE.sub("\ufffd", text)
        if "\ufffd" in text:
            faults.add("invalid characters, kept as U+FFFD")
    return text


def _json_safe(value: Any, faults: set[str], levels: int) -> Any:
    if isinstance(value, str):
        return _repaired(value, faults)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if levels == 0:
        raise _TooDeepError
    if isinstance(value, Mapping):
        return {
            _repaired(str(key), faults): _json_safe(item, faults, levels - 1)
            for key, item in value.items()
        }
    if isinstance(value, list | tuple | set):
        items = sorted(value, key=str) if isinstance(value, set) else value
        return [_json_safe(item, faults, levels - 1) for item in items]
    if isinstance(value, date | time):
        return value.isoformat()
    if hasattr(value, "tolist"):  # numpy's numbers and arrays
        if str(getattr(value, "dtype", "")).startswith("datetime64"):
            value = value.astype(str)  # or else it would be a count of nanoseconds
        return _json_safe(value.tolist(), faults, levels - 1)
    return None if isinstance(value, bytes) else _repaired(str(value), faults)
