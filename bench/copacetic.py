"""Reproduces COPACETIC on a knowledge base: fits on COPA's development set, scores its test set.

    python bench/copacetic.py FILE DATA [--paper TEXT]

DATA holds copa-dev.xml, copa-test.xml and published-answers/. TEXT is the paper as plain text,
for its seven worked questions. For the paper's lexicons, import `inquirer` and `brown` into FILE
first. The file is not changed.
"""

import re
from pathlib import Path

import click
import numpy as np

from whybase import KnowledgeBase
from whybase.choice.features import MODELS
from whybase.choice.questions import Question
from whybase.ingest.learning.datasets.copa import LabelledQuestion, read_items
from whybase.ingest.learning.datasets.copa_answers import read_answers
from whybase.ingest.learning.question_table import QuestionTable, tied_accuracy
from whybase.ingest.learning.significance import accuracy_p_value

FEATURES = MODELS["svm_combined"]
SYSTEMS = {
    "svm_combined": FEATURES,
    **{f"{name} alone": (name,) for name in FEATURES},
    **{f"without {name}": tuple(f for f in FEATURES if f != name) for name in FEATURES},
}
# The paper's number for each worked question, and its right alternative.
WORKED_ANSWERS = {"15": 1, "379": 2, "63": 1, "495": 1, "468": 2, "490": 1, "494": 1}
_WORKED = re.compile(
    r"Question (\d+) \(Find the (\w+)\)\s+Premise: (.+)\s+Alternative 1: (.+)\s+Alternative 2: (.+)"
)


@click.command(help=__doc__)
@click.argument("file", type=Path)
@click.argument("data", type=Path)
@click.option("--paper", type=Path)
def main(file: Path, data: Path, paper: Path | None) -> None:
    test_items = read_items(data / "copa-test.xml")
    worked_items = worked_questions(paper) if paper else []
    with KnowledgeBase.open(file) as kb, kb.store.snapshot():
        for layer in ("positions", "links"):
            kb.store.require(layer, "COPACETIC")
        lexicons = [row["name"] for row in kb.sql("SELECT name FROM lexicons")]
        print(f"{kb.store.setting('tokens'):,} words; lexicons: {', '.join(lexicons)}\n")
        development, test, worked = (
            QuestionTable(kb.store, [items], FEATURES)
            for items in (read_items(data / "copa-dev.xml"), test_items, worked_items)
        )

    fits = {name: development.fit(features) for name, features in SYSTEMS.items()}
    margins = {name: test.matrix(SYSTEMS[name]) @ fit.weights for name, fit in fits.items()}
    # COPA demands an answer, so a tie goes to the first alternative.
    first_is_right = np.array([item.answer == 1 for item in test_items])
    right = {name: np.where(m == 0, first_is_right, m > 0).tolist() for name, m in margins.items()}
    ours = right["svm_combined"]
    print("| system | development, cross-validated | test | ties | p against svm_combined |")
    print("|---|---|---|---|---|")
    for name, fit in fits.items():
        scores = f"{tied_accuracy(fit.held_out_log_odds):.1%} | {np.mean(right[name]):.1%}"
        p_value = accuracy_p_value(ours, right[name])
        print(f"| {name} | {scores} | {np.sum(margins[name] == 0)} | {p_value:.3f} |")
    for path in sorted(data.glob("published-answers/*")):
        choices = read_answers(path, [item.id for item in test_items])
        theirs = [choice == item.answer for choice, item in zip(choices, test_items, strict=True)]
        p_value = accuracy_p_value(ours, theirs)
        print(f"| published: {path.stem} | | {np.mean(theirs):.1%} | | {p_value:.3f} |")

    if worked_items:
        shown = list(SYSTEMS)[: 1 + len(FEATURES)]
        print(f"\n| question | {' | '.join(shown)} |\n|---|{'---|' * len(shown)}")
        signs = np.sign([worked.matrix(SYSTEMS[name]) @ fits[name].weights for name in shown])
        for item, row in zip(worked_items, signs.T, strict=True):
            verdicts = ({1: "right", 0: "tie", -1: "wrong"}[sign] for sign in row)
            print(f"| {item.id} | {' | '.join(verdicts)} |")


def worked_questions(paper: Path) -> list[LabelledQuestion]:
    return [
        LabelledQuestion(number, Question(premise, (a, b), ask.lower()), WORKED_ANSWERS[number])
        for number, ask, premise, a, b in _WORKED.findall(paper.read_text(encoding="utf-8"))
    ]


if __name__ == "__main__":
    main()
