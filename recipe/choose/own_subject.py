"""Makes a knowledge base of one subject, and two-choice questions from reports that it lacks.

    python -m recipe.choose.own_subject FILE OUT

FILE is a built knowledge base. OUT.db is a copy without every tenth report, and OUT.jsonl holds
questions made from the links of those, each with its mirror.
"""

import json
import random
import shutil
from collections.abc import Iterator
from pathlib import Path

import click

from recipe.choose.questions import Pair, are_rivals
from whybase import KnowledgeBase
from whybase.ingest import remove

HELD_OUT_SHARE = 10
MAX_QUESTIONS = 1_000

_HELD_OUT = f"SELECT name FROM documents WHERE id % {HELD_OUT_SHARE} = 0"
_LINKS = f"""
    SELECT DISTINCT cause_text, effect_text FROM causal_links
    WHERE document IN ({_HELD_OUT}) AND NOT negated AND score >= 0.8
      AND instr(cause_text, ' ') AND instr(effect_text, ' ')
    ORDER BY 1, 2"""


@click.command(help=__doc__)
@click.argument("file", type=Path)
@click.argument("out", type=Path)
def main(file: Path, out: Path) -> None:
    with KnowledgeBase.open(file) as kb:
        links = [(row["cause_text"], row["effect_text"]) for row in kb.sql(_LINKS)]
        held_out = [row["name"] for row in kb.sql(_HELD_OUT)]
    random.Random(0).shuffle(links)
    questions = [json.dumps(question) + "\n" for question in _questions(links)]
    out.with_suffix(".jsonl").write_text("".join(questions[:MAX_QUESTIONS]), "utf-8")
    remove(shutil.copyfile(file, out.with_suffix(".db")), held_out)


def _questions(links: list[Pair]) -> Iterator[dict[str, object]]:
    """In SuperGLUE's layout."""
    couples = (both for both in zip(links[::2], links[1::2], strict=False) if are_rivals(*both))
    for number, both in enumerate(couples):
        asked = number % 2
        for label, link in enumerate(both):
            yield {
                "premise": link[1 - asked],
                "choice1": both[0][asked],
                "choice2": both[1][asked],
                "question": ("cause", "effect")[asked],
                "label": label,
            }


if __name__ == "__main__":
    main()
