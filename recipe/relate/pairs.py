"""The pairs of texts that `relate`'s language model learns from, each with the markers that fit."""

import csv
import random
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from recipe.public_text import pointed_at, texts
from whybase.english.sentences import split_sentences
from whybase.english.tokens import fold
from whybase.ingest.learning.datasets.labelled_pairs import Example
from whybase.ingest.learning.datasets.relation_files import read_relations
from whybase.relations.markers import MARKERS
from whybase.relations.written import opening_marker

OUR_DATA = Path(__file__).parent / "data"
GDTB_TRAIN = "discourse/gdtb-train.rels"
# One of GDTB's documents in this many is kept from the network, to score and calibrate it on.
HELD_OUT_SHARE = 6

# A label says which markers would fit. Ours are the first words here, and GDTB's the others.
_SENSES = {
    "because reason": "because, since, as, for",
    "so result": "so, therefore, thus, as a result, consequently, hence, accordingly",
    "purpose": "in order, so that",
    "condition": "if",
    "contrast similarity": "in contrast, by contrast, whereas, while, on the other hand",
    "but concession": "but, however, yet, nevertheless, nonetheless, still, although, though",
    "then precedence": "then, later, afterward, subsequently, next, thereafter, finally",
    "previously succession": "previously, earlier, after",
    "meanwhile synchronous": "meanwhile, simultaneously, when",
    "and conjunction": "and, also, in addition, additionally, moreover, furthermore, similarly",
    "specifically level-of-detail manner": "specifically, in particular, in fact",
    "example instantiation": "for example, for instance",
    "restated equivalence": "in other words, in short, indeed",
    "instead substitution": "instead, rather",
    "disjunction": "or, alternatively",
}
MARKERS_OF = {
    label: tuple(row.split(", ")) for key, row in _SENSES.items() for label in key.split()
}

CORPUS_FILES = ("textbooks-00", "stories-00", "wikipedia-02", "simplewiki-01", "fiction-02")
_REPORTS = ("incidents/cabin-reports.jsonl.xz", "accidents/ntsb.jsonl.xz")
_CHARS_A_FILE = 14_000_000
_WORDS_A_SIDE = range(3, 24)
# A word such as "since" is a marker inside a sentence only where a clause follows.
_INSIDE = re.compile(
    r"(?:,? (because|although|whereas|so that|as soon as|unless|until|if|when|while|now that)"
    r"|, (but|so|since|as|for|or|yet|though|and|then)| (after|before|once))"
    r" (?=(?:i|you|he|she|it|we|they|there) )|,? (because) (?!of)| (in order) (?=to )"
)


class Pair(NamedTuple):
    first: str
    second: str
    markers: tuple[str, ...]  # any of these fits


def self_labelled(data: Path, count: int) -> list[Pair]:
    """Pairs whose marker was written, and is cut out. Rare markers get more than their share."""
    by_marker = defaultdict(list)
    for name in (*(f"corpus/{stem}.jsonl.xz" for stem in CORPUS_FILES), *_REPORTS):
        for pair in _written_pairs(_sample(texts(data / name))):
            if all(len(side.split()) in _WORDS_A_SIDE for side in pair[:2]):
                by_marker[pair.markers].append(pair)
    shares = {markers: len(pairs) ** 0.45 for markers, pairs in by_marker.items()}
    scale = count / sum(shares.values())
    return [
        pair
        for markers, pairs in by_marker.items()
        for pair in random.sample(pairs, min(len(pairs), round(scale * shares[markers])))
    ]


def _sample(documents: list[str]) -> Iterator[str]:
    """The opening of each document, so that a file gives about _CHARS_A_FILE."""
    share = _CHARS_A_FILE / sum(map(len, documents))
    return (text[: int(share * len(text))] for text in documents)


def _written_pairs(documents: Iterator[str]) -> Iterator[Pair]:
    for text in documents:
        for first, second in pairwise(fold(sentence) for _, sentence in split_sentences(text)):
            if re.search('["“”]', first + second):
                continue
            if (marker := opening_marker(second)) in MARKERS:
                yield Pair(first, second.removeprefix(marker.text).lstrip(" ,"), (marker.text,))
            elif found := _INSIDE.search(second):
                written = tuple(filter(None, found.groups()))
                yield Pair(second[: found.start()], second[found.end() :], written)


def model_labelled(data: Path) -> list[Pair]:
    """Adjacent sentences of the public text. Some have two labels."""
    return [
        Pair(
            record["text"][: record["second"]],
            record["text"][record["second"] :],
            tuple(marker for label in record["labels"] for marker in MARKERS_OF[label]),
        )
        for record in pointed_at(OUR_DATA / "pointers.jsonl.xz", data)
    ]


def model_written() -> list[Pair]:
    with (OUR_DATA / "written.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [Pair(row["first"], row["second"], MARKERS_OF[row["marker"]]) for row in rows]


def gdtb(data: Path) -> list[Pair]:
    """The implicit relations of GDTB train, less those held out."""
    lines = (data / GDTB_TRAIN).read_text("utf-8").split("\n")
    return [
        Pair(example.first, example.second, _markers_of(lines[example.line - 1].split("\t")[-2]))
        for example in read_relations([data / GDTB_TRAIN]).examples
        if not is_held_out(example.document)
    ]


def held_out(data: Path) -> list[Example]:
    examples = read_relations([data / GDTB_TRAIN]).examples
    return [example for example in examples if is_held_out(example.document)]


def is_held_out(document: str) -> bool:
    return zlib.crc32(document.encode()) % HELD_OUT_SHARE == 0


def _markers_of(sense: str) -> tuple[str, ...]:
    return next(MARKERS_OF[part] for part in reversed(sense.split(".")) if part in MARKERS_OF)
