"""The labelled passages that the reader learns from."""

import zlib
from collections.abc import Iterable
from pathlib import Path

from recipe.public_text import pointed_at
from whybase.ingest.learning.datasets.link_passages import (
    LabelledPassage,
    passage_of,
    read_passages,
)

OUR_DATA = Path(__file__).parent / "data"
# One passage in this many is kept out of training, to calibrate the score on.
CALIBRATION_EVERY = 20
# Our own passages hold most of the denials, hedges, forms and shorthand.
WRITTEN_REPEATS = 2


def training_and_calibration(data: Path) -> tuple[list[LabelledPassage], list[LabelledPassage]]:
    passages = [
        *read_passages(data / "links/passages-train.jsonl"),
        *read_passages(OUR_DATA / "written.jsonl") * WRITTEN_REPEATS,
        *_pointed_at(data),
    ]
    # By a hash of the text, so that all the copies of a passage fall on one side.
    held_out = {p.text: p for p in passages if zlib.crc32(p.text.encode()) % CALIBRATION_EVERY == 0}
    return [p for p in passages if p.text not in held_out], list(held_out.values())


def development(data: Path) -> list[LabelledPassage]:
    return read_passages(data / "links/passages-dev.jsonl")


def _pointed_at(data: Path) -> Iterable[LabelledPassage]:
    for number, record in enumerate(pointed_at(OUR_DATA / "pointers.jsonl.xz", data)):
        yield passage_of({**record, "id": number})
