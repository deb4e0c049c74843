"""Records from JSON Lines, from a JSON array, or from a JSON object that wraps them."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from whybase.ingest.sources.decoding import head_text, lines, text_blocks
from whybase.ingest.sources.document import Document
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.limits import MAX_NESTING, MAX_WHOLE_CHARS
from whybase.ingest.sources.options import ANY_TEXT, Wanted
from whybase.ingest.sources.records import SAMPLE_RECORDS, Record, Records
from whybase.ingest.sources.text_fields import PLAIN_LEAD, Profile

# Not strict, so that a raw tab inside a string is read.
_DECODER = json.JSONDecoder(strict=False)
_REMARKS = ("//", "```")
# What may stand between two values: space, commas, a comment or a code fence.
_FILLER = re.compile(r"(?:[\s,]+|(?://|```).*)*+")
_OBJECT_ON_A_LINE = re.compile(r"^\{.*\}[ \t]*\n\s*\{", re.MULTILINE)
_WRAPPER_DEPTH = 3


def read_json(file: Input, wanted: Wanted) -> Iterator[Document]:
    return Records(file.source, file.name, json_records(file, wanted)).documents(wanted, file.log)


def json_records(file: Input, wanted: Wanted = ANY_TEXT) -> Iterator[Record]:
    """Each record with its line, or with its place in the array. The contents tell the layout."""
    head = head_text(file)
    head = head[_skip_filler(head, 0) :]
    if head.startswith("["):
        by_line = False
    elif file.suffix in (".jsonl", ".ndjson"):
        by_line = not re.match(r"\{\s*\n\s+\"", head)
    else:
        by_line = bool(_OBJECT_ON_A_LINE.search(head))
    if by_line:
        return _line_records(file)
    values = _values(file)
    first = list(islice(values, 2))
    if len(first) == 1 and head.startswith("{"):
        first = _unwrapped(first[0], wanted)
    return (Record(*numbered) for numbered in enumerate(chain(first, values), 1))


def _line_records(file: Input) -> Iterator[Record]:
    for number, line in enumerate(lines(file), 1):
        # Joined files keep their byte-order marks.
        line = line.strip(" \t,\ufeff")
        if not line or line.startswith(_REMARKS):
            continue
        try:
            yield Record(number, _DECODER.decode(line))
        except ValueError:
            file.log.skip("not valid JSON", file.place(number))
        except RecursionError:
            file.log.skip(f"nested over {MAX_NESTING} levels deep", file.place(number))


def _values(file: Input) -> Iterator[Any]:
    """The top-level values, with arrays opened, holding little more than one value in memory."""
    blocks = text_blocks(file)
    text, position, lines_before, in_array = "", 0, 0, False

    def read_more() -> bool:
        """Double what is held, so that a long value is parsed only a few times."""
        nonlocal text, position, lines_before
        held = len(text) - position
        if held > MAX_WHOLE_CHARS:
            raise file.unreadable(
                f"has a JSON value over the limit of {MAX_WHOLE_CHARS:,} characters. "
                "Save its records as an array or as JSON Lines"
            )
        more, size = [], 0
        while size <= held and (block := next(blocks, None)) is not None:
            more.append(block)
            size += len(block)
        if size:
            lines_before += text.count("\n", 0, position)
            text, position = "".join([text[position:], *more]), 0
        return size > 0

    while True:
        start = _skip_filler(text, position)
        if start == len(text):
            if read_more():
                continue
            if in_array:
                raise file.unreadable("is cut short: its array never ends. Save or copy it again")
            return
        if text[start] == ("]" if in_array else "["):
            position, in_array = start + 1, not in_array
            continue
        try:
            value, position = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            # A value that runs past what is held fails on its last line.
            may_go_on = text.find("\n", error.pos) < 0 or "Unterminated" in error.msg
            if may_go_on and read_more():
                continue
            problem = f"is not valid JSON at line {lines_before + error.lineno:,} ({error.msg})"
            raise file.unreadable(f"{problem}. Mend it there") from None
        except RecursionError:
            raise file.unreadable(f"is nested over the limit of {MAX_NESTING} levels") from None
        except ValueError:
            raise file.unreadable("has a number with thousands of digits. Quote it") from None
        yield value


def _skip_filler(text: str, position: int) -> int:
    filler = _FILLER.match(text, position)
    assert filler
    return filler.end()


def _unwrapped(whole: dict[str, Any], wanted: Wanted) -> list[Any]:
    """The records of a file that is one object: itself, or a collection that has far more text."""

    def words(records: list[Any]) -> int:
        sample = [record for record in records[:SAMPLE_RECORDS] if isinstance(record, dict)]
        return Profile("", sample).words(wanted)

    best = max(_collections(whole, _WRAPPER_DEPTH), key=words, default=[])
    own = {key: value for key, value in whole.items() if not isinstance(value, dict)}
    is_record = isinstance(own.get("text"), str) or words(best) <= PLAIN_LEAD * words([own])
    return [whole] if is_record else best


def _collections(parent: dict[str, Any], depth: int) -> Iterator[list[Any]]:
    """Each way to read an object, or one inside it, as many records."""
    children = list(parent.values())
    if len(children) > 1 and all(isinstance(child, dict) for child in children):
        rows = children[0].keys()
        if all(row.isdigit() for row in rows):  # pandas' default: {column: {row: value}}
            yield [{name: cells.get(row) for name, cells in parent.items()} for row in rows]
        elif all(rows & child.keys() for child in children):  # {id: record}
            yield [{"id": key} | child for key, child in parent.items()]
            return
    for child in children:
        if isinstance(child, list):
            yield child
        elif isinstance(child, dict) and depth > 1:
            yield from _collections(child, depth - 1)
