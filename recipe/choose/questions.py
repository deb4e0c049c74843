"""The questions that `choose`'s language model learns from. None is from COPA."""

import csv
import json
import lzma
import random
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from recipe.reader.labelled import training_and_calibration
from whybase.english.tokens import tokenize
from whybase.ingest.learning.datasets.copa import LabelledQuestion, read_items

OUR_DATA = Path(__file__).parent / "data"
E_CARE = "choice/e-care-train.jsonl"
# Of each ten of e-CARE's questions, two score the finished model and one weighs its features.
E_CARE_PARTS = {"held-out": (4, 9), "weighing": (0,), "tuning": (1, 2, 3, 5, 6, 7, 8)}

_ASKS_FOR_CAUSE = re.compile("Why did|need to do before")
_ASKS_FOR_EFFECT = re.compile("will happen|do next|feel")
_MAX_SOCIAL_WORDS = 22
_SPAN_WORDS = range(2, 11)
# Shorter words are mostly grammar.
_MIN_TELLING_LETTERS = 4

Pair = tuple[str, str]  # a cause and an effect


class Contrast(NamedTuple):
    """Each of the right pairs is likelier than each of the wrong ones."""

    right: list[Pair]
    wrong: list[Pair]

    @classmethod
    def of(cls, premise: str, right: str, wrong: str, ask: str) -> "Contrast":
        if ask == "cause":
            return cls([(right, premise)], [(wrong, premise)])
        return cls([(premise, right)], [(premise, wrong)])


def e_care(data: Path) -> list[Contrast]:
    return [
        Contrast.of(
            item.question.premise,
            item.question.alternatives[item.answer - 1],
            item.question.alternatives[2 - item.answer],
            item.question.ask,
        )
        for item in e_care_part(data, "tuning")
    ]


def e_care_part(data: Path, part: str) -> list[LabelledQuestion]:
    items = read_items(data / E_CARE)
    return [item for number, item in enumerate(items) if number % 10 in E_CARE_PARTS[part]]


def social_iqa(data: Path) -> list[Contrast]:
    """Its questions about what came before or after, each with one of its two wrong answers."""
    contrasts = []
    with lzma.open(data / "commonsense/social-iqa.jsonl.xz", "rt") as lines:
        for record in map(json.loads, lines):
            wrong = [record[f"answer{letter}"] for letter in "ABC"]
            right = wrong.pop(record["label"] - 1)
            for ask, asks in (("cause", _ASKS_FOR_CAUSE), ("effect", _ASKS_FOR_EFFECT)):
                if asks.search(record["question"]):
                    contrasts.append(
                        Contrast.of(record["context"], right, random.choice(wrong), ask)
                    )
    return [each for each in contrasts if len(" ".join(each.right[0]).split()) <= _MAX_SOCIAL_WORDS]


def report_links(data: Path) -> list[Contrast]:
    """The link reader's labelled links, each against a span from another text of its trade."""
    by_source = defaultdict(list)
    for passage in training_and_calibration(data)[0]:
        for link in passage.links:
            if link.cause and link.stance == "asserted":
                pair = passage.text[slice(*link.cause)], passage.text[slice(*link.effect)]
                if all(len(span.split()) in _SPAN_WORDS for span in pair):
                    by_source[passage.source].append(pair)
    contrasts = []
    for pairs in by_source.values():
        for cause, effect in dict.fromkeys(pairs):
            other_cause, other_effect = random.choice(pairs)
            if are_rivals((cause, effect), (other_cause, other_effect)):
                wrong = random.choice([(other_cause, effect), (cause, other_effect)])
                contrasts.append(Contrast([(cause, effect)], [wrong]))
    return contrasts


def are_rivals(one: Pair, other: Pair) -> bool:
    """Whether two links' causes share no telling word, and nor do their effects."""
    shared = ({*tokenize(a)} & {*tokenize(b)} for a, b in zip(one, other, strict=True))
    return all(len(word) < _MIN_TELLING_LETTERS for words in shared for word in words)


def twins() -> list[Contrast]:
    """Two causes in one setting, and their effects. Neither side alone can give the answer."""
    with (OUR_DATA / "twins.tsv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [Contrast([(a, of_a), (b, of_b)], [(a, of_b), (b, of_a)]) for a, of_a, b, of_b in rows]
