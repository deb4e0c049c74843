"""The public text that our own labels point into."""

import csv
import json
import lzma
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import openpyxl

_TEXT_COLUMNS = {
    "osha-construction.xlsx": "Summary2",
    "gas-transmission.xlsx": "NARRATIVE",
    "gas-distribution.csv.xz": "NARRATIVE",
    "asrs-drones.csv": "Narrative",
    "causal-news-train.csv": "text",
}


def pointed_at(pointers: Path, data: Path) -> Iterator[dict[str, Any]]:
    """Each record with its `text`. It holds only offsets, and a checksum of what is there."""
    with lzma.open(pointers, "rt") as lines:
        for record in map(json.loads, lines):
            text = texts(data / record["file"])[record["record"]][slice(*record["passage"])]
            if zlib.crc32(text.encode()) != record["crc32"]:
                raise SystemExit(f"{record['file']} is not the file that was labelled.")
            yield record | {"text": text}


@cache
def texts(path: Path) -> list[str]:
    """Each record's text, single-spaced. whybase's own readers may change; offsets must not."""
    return [" ".join(text.split()) for text in _raw_texts(path)]


def _raw_texts(path: Path) -> Iterable[str]:
    if path.suffix == ".xlsx":
        sheets = openpyxl.load_workbook(path, read_only=True).worksheets
        return _column(path, sheets[path.name == "gas-transmission.xlsx"].values)
    opener = lzma.open if path.suffix == ".xz" else open
    with opener(path, "rt", encoding="utf-8", errors="replace", newline="") as file:
        if path.name in _TEXT_COLUMNS:
            return _column(path, csv.reader(file))
        if path.name.startswith("semeval"):
            marked = re.findall(r'^\d+\t"(.*)"\s*$', file.read(), re.MULTILINE)
            return [re.sub(r"</?e\d>", "", sentence) for sentence in marked]
        records = [json.loads(line) for line in file]
    if path.name.startswith("github"):
        return [update["message"] for record in records for update in record["updates"]]
    return [record["text"] for record in records]


def _column(path: Path, table: Iterable[Sequence[object]]) -> list[str]:
    header, *rows = table
    at = list(header).index(_TEXT_COLUMNS[path.name])
    return [str(row[at] or "") for row in rows]
