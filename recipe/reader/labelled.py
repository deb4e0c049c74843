"""The labelled passages that the reader learns from, and the public text that some point into."""

import csv
import json
import lzma
import re
import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import openpyxl

from whybase.ingest.learning.datasets.link_passages import (
    LabelledPassage,
    passage_of,
    read_passages,
)

OUR_DATA = Path(__file__).parent / "data"
# One passage in this many is kept out of training, to calibrate the score on.
CALIBRATION_SHARE = 20
# Our own passages hold most of the denials, hedges, forms and shorthand.
WRITTEN_REPEATS = 2

_TEXT_COLUMNS = {
    "osha-construction.xlsx": "Summary2",
    "gas-transmission.xlsx": "NARRATIVE",
    "gas-distribution.csv.xz": "NARRATIVE",
    "asrs-drones.csv": "Narrative",
    "causal-news-train.csv": "text",
}


def training_and_calibration(data: Path) -> tuple[list[LabelledPassage], list[LabelledPassage]]:
    passages = [
        *read_passages(data / "links/passages-train.jsonl"),
        *read_passages(OUR_DATA / "written.jsonl") * WRITTEN_REPEATS,
        *_pointed_at(data),
    ]
    parts: tuple[list[LabelledPassage], list[LabelledPassage]] = [], []
    for passage in passages:
        parts[zlib.crc32(passage.text.encode()) % CALIBRATION_SHARE == 0].append(passage)
    return parts[0], list({passage.text: passage for passage in parts[1]}.values())


def development(data: Path) -> list[LabelledPassage]:
    return read_passages(data / "links/passages-dev.jsonl")


def _pointed_at(data: Path) -> Iterable[LabelledPassage]:
    """Our labels of public text hold only offsets, and a checksum of what should be there."""
    with lzma.open(OUR_DATA / "pointers.jsonl.xz", "rt") as lines:
        for number, record in enumerate(map(json.loads, lines)):
            text = texts(data / record["file"])[record["record"]][slice(*record["passage"])]
            if zlib.crc32(text.encode()) != record["crc32"]:
                raise SystemExit(f"{record['file']} is not the file that was labelled.")
            yield passage_of({**record, "id": number, "text": text})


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
