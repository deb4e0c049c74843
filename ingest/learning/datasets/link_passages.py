"""Reads passages labelled with causal links: JSON Lines, with spans as character offsets."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, get_args

from whybase.errors import WhybaseError
from whybase.ingest.links.spans import Kind, Stance
from whybase.ingest.sources.decoding import read_text

Offsets = tuple[int, int]


class LabelledLink(NamedTuple):
    cause: Offsets | None  # None where the cause is said to be unknown
    effect: Offsets
    kind: Kind
    stance: Stance


@dataclass(frozen=True)
class LabelledPassage:
    id: str
    source: str
    text: str
    links: list[LabelledLink]


def read_passages(path: Path) -> list[LabelledPassage]:
    passages = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            passages.append(passage_of({"id": number, **json.loads(line)}))
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            problem = f"it has no {error}" if isinstance(error, KeyError) else error
            raise WhybaseError(
                f"{path}, line {number}, is not a labelled passage: {problem}. Each line is like "
                '{"text": "Ice caused a fall.", "links": [{"cause": [0, 3], "effect": [11, 17]}]}'
            ) from error
    if not passages:
        raise WhybaseError(f"{path} has no passages.")
    return passages


def passage_of(record: dict[str, Any]) -> LabelledPassage:
    text = record["text"]
    if not isinstance(text, str):
        raise TypeError("its text is not a string")
    links = [
        LabelledLink(
            None if link["cause"] is None else _offsets(link["cause"], text),
            _offsets(link["effect"], text),
            _one_of(Kind, link.get("kind", "stated")),
            _one_of(Stance, link.get("stance", "asserted")),
        )
        for link in record["links"]
    ]
    return LabelledPassage(str(record["id"]), str(record.get("source", "")), text, links)


def _offsets(span: Any, text: str) -> Offsets:
    start, end = map(int, span)
    if not 0 <= start < end <= len(text):
        raise ValueError(f"the span {span} does not lie in its text")
    return start, end


def _one_of(choices: Any, value: Any) -> Any:
    if value not in get_args(choices):
        raise ValueError(f"{value!r} is not {' or '.join(get_args(choices))}")
    return value
