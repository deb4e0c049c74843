"""Records from JSON Lines, from a JSON array, or from a JSON object that wraps them."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, islice
from typing import Any

from whybase.ingest.sources.decoding import head_text, lines, text_stream
from whybase.ingest.sources.document import Document
from whybase.ingest.sources.formats.sgml import article_text
from whybase.ingest.sources.inputs import BLOCK_BYTES, Input
from whybase.ingest.sources.limits import MAX_NESTING, MAX_WHOLE_CHARS
from whybase.ingest.sources.nested_fields import as_text
from whybase.ingest.sources.options import ANY_TEXT, Wanted
from whybase.ingest.sources.profile import PLAIN_LEAD, Profile
from whybase.ingest.sources.records import SAMPLE_RECORDS, Record, Records, numbered

# Not strict, so that a raw tab inside a string is read.
_DECODER = json.JSONDecoder(strict=False)
_REMARKS = ("//", "```")
# What may stand before the first value: space, a comment or a code fence.
_FILLER = re.compile(r"\A(?:\s+|(?://|```).*)*+")
_OBJECT_ON_A_LINE = re.compile(r"^\{.*\}[ \t]*\n\s*\{", re.MULTILINE)
# How far down in an object its list of records is looked for.
_WRAPPER_DEPTH = 3
# As Python writes a missing figure, after its key.
_NOT_A_NUMBER = re.compile(r'(?<=[^\\]":) ?(?:NaN|-?Infinity)\b')
_DEPTH_CHANGES = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


def read_json(file: Input, wanted: Wanted) -> Iterator[Document]:
    records = map(_with_wiki_paragraphs, json_records(file, wanted))
    return Records(file.source, file.name, records).documents(wanted, file.log)


def _with_wiki_paragraphs(record: Record) -> Record:
    """A record of WikiExtractor's --json gets the paragraphs that its <doc> elements have."""
    match record.value:
        case {"url": str(url), "title": str(title), "text": str(text)} if "?curid=" in url:
            return Record(record.row, record.value | {"text": article_text(title, text)})
    return record


def json_records(file: Input, wanted: Wanted = ANY_TEXT) -> Iterator[Record]:
    """Each record with its line, or with its place in the array. The contents tell the layout."""
    head = _FILLER.sub("", head_text(file))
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
    return numbered(chain(first, values))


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
    import ijson

    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True, allow_comments=True)
    builder, depth, in_array, line, size = ijson.ObjectBuilder(), 0, False, 1, 0
    for piece in chain(_strict_pieces(file), [None]):  # None ends the input
        try:
            parser.send(piece.encode()) if piece else parser.close()
        except (ijson.JSONError, ValueError, ArithmeticError) as error:
            if piece is None:
                raise file.unreadable("is cut short. Save or copy it again") from None
            cause = " ".join(str(error).splitlines()[:1]).rpartition("error: ")[2].rstrip(".")
            problem = f"is not valid JSON at line {line:,} ({cause[:80]})"
            raise file.unreadable(f"{problem}. Mend it there") from None
        for event, value in events:
            if depth == 0 and event == ("end_array" if in_array else "start_array"):
                in_array = not in_array
                continue
            builder.event(event, float(value) if isinstance(value, Decimal) else value)
            if (depth := depth + _DEPTH_CHANGES.get(event, 0)) == 0:
                yield builder.value
                builder, size = ijson.ObjectBuilder(), 0
            elif depth > 10 * MAX_NESTING:  # up to here, only the record is skipped
                raise file.unreadable(f"is nested over the limit of {MAX_NESTING} levels")
        events.clear()
        line += (piece or "").count("\n")
        if (size := size + len(piece or "")) > MAX_WHOLE_CHARS:
            raise file.unreadable(
                f"has a JSON value over the limit of {MAX_WHOLE_CHARS:,} characters. "
                "Save its records as an array or as JSON Lines"
            )


def _strict_pieces(file: Input) -> Iterator[str]:
    """Lines, or parts of long ones, without the code fences, tabs and NaNs that ijson refuses."""
    stream = text_stream(file)
    while piece := stream.readline(BLOCK_BYTES):
        while piece[-1] not in "\n,}" and len(piece) < 2 * BLOCK_BYTES and (more := stream.read(1)):
            piece += more  # so as not to part a NaN from its key
        is_fence = piece.startswith("```") and piece.strip("`jsonl \n") == ""
        yield "\n" if is_fence else _NOT_A_NUMBER.sub("null", piece.replace("\t", " "))


def _unwrapped(whole: dict[str, Any], wanted: Wanted) -> list[Any]:
    """The records of a file that is one object: itself, or a collection that has far more text."""

    def words(records: list[Any]) -> int:
        sample = [record for record in records[:SAMPLE_RECORDS] if isinstance(record, dict)]
        return Profile("", sample).words(wanted)

    if whole.keys() >= {"key", "fields"}:  # one issue from Jira
        return [whole]
    own = {key: value for key, value in whole.items() if as_text(value)}
    best = max(_collections(whole, _WRAPPER_DEPTH), key=words, default=[])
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
