"""Passages as tokens, with their links as token positions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from whybase.english.sentences import split_sentences
from whybase.ingest.learning.datasets.link_passages import LabelledPassage, Offsets
from whybase.ingest.links.reader.tokens import Tokens

Rows = tuple[int, int]  # a span's first token and its end, counting the opening token


class Verdict(NamedTuple):
    """In the order of the judge's columns."""

    linked: bool
    implied: bool
    hedged: bool
    negated: bool


@dataclass
class Example:
    tokens: Tokens
    ids: list[int]
    spans: list[Rows] = field(default_factory=list)
    links: dict[tuple[Rows, Rows], Verdict] = field(default_factory=dict)
    unexplained: list[Rows] = field(default_factory=list)  # effects with an unknown cause


def unlabelled(text: str, tokenizer: Tokenizer) -> Example:
    sentences = [sentence for _, sentence in split_sentences(text)]
    tokens = Tokens.of(sentences, tokenizer)
    return Example(tokens, tokens.framed(0, len(tokens.ids)))


def labelled(passage: LabelledPassage, tokenizer: Tokenizer) -> Example:
    example = unlabelled(passage.text, tokenizer)
    tokens = example.tokens
    starts = np.array(_sentence_starts(passage.text, tokens.sentences))
    offsets = np.array(tokens.offsets) + starts[tokens.sentence_of, None]

    def rows(span: Offsets) -> Rows:
        within = np.flatnonzero((offsets[:, 1] > span[0]) & (offsets[:, 0] < span[1]))
        return int(within[0]) + 1, int(within[-1]) + 2  # row 0 is the opening token

    for cause, effect, kind, stance in passage.links:
        if cause is None:
            example.unexplained.append(rows(effect))
        else:
            verdict = Verdict(True, kind == "implied", stance == "hedged", stance == "negated")
            example.links[rows(cause), rows(effect)] = verdict
    example.spans = sorted({*example.unexplained, *(s for pair in example.links for s in pair)})
    return example


def _sentence_starts(text: str, sentences: Sequence[str]) -> list[int]:
    starts, at = [], 0
    for sentence in sentences:
        starts.append(max(text.find(sentence, at), at))
        at = starts[-1] + len(sentence)
    return starts
