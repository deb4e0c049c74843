"""Matches found links with labelled ones, and counts precision and recall."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from whybase.english.function_words import FUNCTION_WORDS
from whybase.english.tokens import tokenize
from whybase.ingest.learning.datasets.link_passages import LabelledPassage


class TextLink(NamedTuple):
    """A link with its spans as written."""

    cause: str | None
    effect: str
    kind: str
    stance: str
    score: float = 1

    @property
    def is_counted(self) -> bool:
        """Answers count it, and so does the main score."""
        return self.cause is not None and self.stance != "negated"


@dataclass(frozen=True)
class LinkScore:
    labelled: int
    found: int
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, right: Sequence[bool], recalled: Sequence[bool]) -> "LinkScore":
        """From whether each found link is right, and whether each labelled one was found."""
        precision = sum(right) / max(len(right), 1)
        recall = sum(recalled) / max(len(recalled), 1)
        f1 = 2 * precision * recall / (precision + recall or 1)
        return cls(len(recalled), len(right), precision, recall, f1)


def text_links(passage: LabelledPassage) -> list[TextLink]:
    text = passage.text
    return [
        TextLink(text[slice(*cause)] if cause else None, text[slice(*effect)], kind, stance)
        for cause, effect, kind, stance in passage.links
    ]


def spans_match(one: str | None, other: str | None) -> bool:
    """They share a content word, and the shared words are at least a third of the longer one."""
    if one is None or other is None:
        return one is other
    words, other_words = set(tokenize(one)), set(tokenize(other))
    shared = words & other_words
    longer = max(len(words), len(other_words))
    return 3 * len(shared) >= longer and any(word not in FUNCTION_WORDS for word in shared)


def pair_up(found: Sequence[TextLink], labelled: Sequence[TextLink]) -> dict[int, int]:
    """The index of the labelled link that each right one matches. Higher scores choose first."""
    paired: dict[int, int] = {}
    for at, link in sorted(enumerate(found), key=lambda each: -each[1].score):
        for true_at, true in enumerate(labelled):
            fits = spans_match(link.cause, true.cause) and spans_match(link.effect, true.effect)
            if fits and true_at not in paired.values():
                paired[at] = true_at
                break
    return paired
