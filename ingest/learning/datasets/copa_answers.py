"""COPA's results format: for each question, its id and a 1 under the chosen alternative."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from whybase.errors import WhybaseError
from whybase.ingest.sources.decoding import read_lines

_MARKS = {1: "1 0", 2: "0 1", None: "0 0"}
_CHOICES = {marks: choice for choice, marks in _MARKS.items()}
_LINE = re.compile(r'"?(?P<id>.+?)"?[\s,;]+"?(?P<first>[01])"?[\s,;]+"?(?P<second>[01])"?[\s,;]*')


def write_answers(file: TextIO, answers: Iterable[tuple[str, int | None]]) -> None:
    file.writelines(f"{question_id} {_MARKS[choice]}\n" for question_id, choice in answers)


def read_answers(path: Path | str, ids: Sequence[str]) -> list[int | None]:
    """The file's choice for each of these questions."""
    name, choices = Path(path).name, dict[str, int | None]()
    if len(set(ids)) < len(ids):
        raise WhybaseError(f"The questions repeat an id, so {name} cannot be matched to them.")
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip(" \t,;") or line.startswith("#"):
            continue
        found = _LINE.fullmatch(line.strip())
        marks = found and f"{found['first']} {found['second']}"
        if not found or marks not in _CHOICES:
            raise WhybaseError(f'{name}:{number} is no answer. Write an id, then "1 0" or "0 1".')
        if choices.setdefault(found["id"], _CHOICES[marks]) != _CHOICES[marks]:
            raise WhybaseError(f"{name}:{number} answers {found['id']} again. Keep one answer.")
    if missing := [question_id for question_id in ids if question_id not in choices]:
        raise WhybaseError(
            f"{name} has no answer for {len(missing):,} of the questions, such as {missing[0]}. "
            "Give the questions that it was made for."
        )
    return [choices[question_id] for question_id in ids]
