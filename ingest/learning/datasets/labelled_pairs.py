"""A labelled pair of texts, and the checks that every layout's rows pass through."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from whybase.english.tokens import fold, tokenize
from whybase.english.word_classes import CLITICS
from whybase.relations.arguments import MAX_ARGUMENT_CHARS
from whybase.relations.markers import RELATIONS

# The paper trains on relations with no marker in the text, and counts EntRel as Expansion.
_USED_KINDS = frozenset({"implicit", "entrel"})
_OTHER_KINDS = frozenset({"explicit", "altlex", "altlexc", "hypophora", "norel"})
# Treebanks split "didn't" into "did n't", which people's own text never does.
_SPLIT_CLITIC = re.compile(rf"(?<=\w) (?=n['’]t\b|['’](?:{CLITICS})\b)", re.IGNORECASE)
_LINES_SHOWN = 50


class PairRecord(NamedTuple):
    """A row as its layout gives it."""

    line: int
    first: str
    second: str
    sense: str  # "Comparison.Contrast", or just the class
    kind: str = "implicit"
    document: str = ""
    between_sentences: bool = True
    section: int | None = None  # of the PDTB


class Malformed(NamedTuple):
    line: int
    reason: str


@dataclass(frozen=True)
class Example:
    first: str
    second: str
    relation: str
    document: str
    between_sentences: bool
    section: int | None
    file: str
    line: int


@dataclass(frozen=True)
class Problem:
    file: str
    line: int
    reason: str


@dataclass
class LabelledPairs:
    examples: list[Example] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)  # rows that were left out
    other_kinds: int = 0  # explicit relations and the like, which are left out by design
    remarks: list[str] = field(default_factory=list)

    def add(self, file: str, row: PairRecord | Malformed) -> None:
        if isinstance(row, Malformed):
            self.problems.append(Problem(file, *row))
        elif _kind(row.kind) in _OTHER_KINDS:
            self.other_kinds += 1
        elif fault := _fault(row):
            self.problems.append(Problem(file, row.line, fault))
        else:
            first, second = _tidied(row.first), _tidied(row.second)
            context = (row.document, row.between_sentences, row.section)
            self.examples.append(Example(first, second, _relation(row), *context, file, row.line))

    def notes(self) -> list[str]:
        """What was left out, in one note for each file and reason."""
        lines = defaultdict(list)
        for problem in self.problems:
            lines[problem.file, problem.reason].append(problem.line)
        notes = [
            f"Left out {file}, {_listed(numbers)}: {reason}."
            for (file, reason), numbers in lines.items()
        ]
        return notes + self.remarks


def relation_of(sense: str) -> str | None:
    """The class that a sense belongs to: "Comparison.Contrast" is a comparison."""
    name = re.split(r"[.:]", fold(sense))[0].strip()
    return "expansion" if name == "entrel" else name if name in RELATIONS else None


def is_kind(text: str) -> bool:
    """Whether this is a type of relation, such as Implicit."""
    return _kind(text) in _USED_KINDS | _OTHER_KINDS


def _tidied(text: str) -> str:
    return _SPLIT_CLITIC.sub("", " ".join(text.split()))


def _kind(text: str) -> str:
    return fold(text).strip(" .")


def _relation(row: PairRecord) -> str:
    return "expansion" if _kind(row.kind) == "entrel" else relation_of(row.sense) or ""


def _fault(row: PairRecord) -> str | None:
    """Why a row cannot be used, or None if it can."""
    if _kind(row.kind) not in _USED_KINDS:
        return f'unknown relation type "{row.kind[:40]}"'
    if not _relation(row):
        return f'unknown label "{row.sense[:60]}"' if row.sense.strip() else "no label"
    for text in (row.first, row.second):
        if len(text) > MAX_ARGUMENT_CHARS:
            return f"an argument is over the limit of {MAX_ARGUMENT_CHARS:,} characters"
        if not tokenize(text):
            return "masked text" if "_" in text else "an argument has no words"
    return None


def _listed(numbers: list[int]) -> str:
    shown = ", ".join(map(str, numbers[:_LINES_SHOWN]))
    more = f" and {len(numbers) - _LINES_SHOWN:,} more" if len(numbers) > _LINES_SHOWN else ""
    return f"line{'s' if len(numbers) > 1 else ''} {shown}{more}"
