"""Reproduces COPACETIC on a knowledge base, by default the starter, which is not changed.

    python bench/copacetic.py DATA [-k FILE] [--paper TEXT] [--test]

DATA holds copa-dev.xml, on which the systems are cross-validated. With --test they are also scored
on its copa-test.xml, beside its published-answers/. TEXT is the paper as plain text, for its seven
worked questions. For the paper's lexicons, import `inquirer` and `brown` into FILE first.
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
from whybase.ingest.learning.svm import SvmFit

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
@click.argument("data", type=Path)
@click.option("-k", "file", type=Path)
@click.option("--paper", type=Path)
@click.option("--test", is_flag=True)
def main(data: Path, file: Path | None, paper: Path | None, test: bool) -> None:
    with KnowledgeBase.open(file) as kb, kb.snapshot():
        kb.store.require("links", "COPACETIC")
        lexicons = [row["name"] for row in kb.sql("SELECT name FROM lexicons")]
        print(f"{kb.setting('tokens'):,} words; lexicons: {', '.join(lexicons)}\n")
        development = QuestionTable(kb.store, [read_items(data / "copa-dev.xml")], FEATURES)
        fits = {name: development.fit(features) for name, features in SYSTEMS.items()}
        print("| system | development, cross-validated | ties |\n|---|---|---|")
        for name, fit in fits.items():
            margins = fit.held_out_log_odds
            print(f"| {name} | {tied_accuracy(margins):.1%} | {np.sum(margins.round(9) == 0)} |")
        if test:
            print_test(kb, data, fits)
        if paper:
            print_worked(kb, worked_questions(paper))


def print_test(kb: KnowledgeBase, data: Path, fits: dict[str, SvmFit]) -> None:
    items = read_items(data / "copa-test.xml")
    test = QuestionTable(kb.store, [items], FEATURES)
    margins = {name: test.matrix(SYSTEMS[name]) @ fit.weights for name, fit in fits.items()}
    # COPA demands an answer, so a tie goes to the first alternative.
    first_is_right = np.array([item.answer == 1 for item in items])
    right = {name: np.where(m == 0, first_is_right, m > 0).tolist() for name, m in margins.items()}
    for path in sorted(data.glob("published-answers/*")):
        choices = read_answers(path, [item.id for item in items])
        theirs = [choice == item.answer for choice, item in zip(choices, items, strict=True)]
        right[f"published: {path.stem}"] = theirs
    print("\n| system | test | ties | p against svm_combined |\n|---|---|---|---|")
    for name, correct in right.items():
        ties = np.sum(margins[name] == 0) if name in margins else ""
        p_value = accuracy_p_value(right["svm_combined"], correct)
        print(f"| {name} | {np.mean(correct):.1%} | {ties} | {p_value:.3f} |")


def print_worked(kb: KnowledgeBase, items: list[LabelledQuestion]) -> None:
    """As the file's stored models answer them, and which way each of the other features pulls."""
    columns = [*MODELS, *FEATURES[1:]]
    print(f"\n| question | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for item in items:
        asked = item.question.premise, *item.question.alternatives, item.question.ask
        choices = {model: kb.choose(*asked, model) for model in MODELS}
        picks = [choice.choice for choice in choices.values()]
        picks += [choices["svm_combined"].features[name].favours for name in FEATURES[1:]]
        verdicts = ({item.answer: "right", None: "tie"}.get(pick, "wrong") for pick in picks)
        print(f"| {item.id} | {' | '.join(verdicts)} |")


def worked_questions(paper: Path) -> list[LabelledQuestion]:
    return [
        LabelledQuestion(number, Question(premise, (a, b), ask.lower()), WORKED_ANSWERS[number])
        for number, ask, premise, a, b in _WORKED.findall(paper.read_text(encoding="utf-8"))
    ]


if __name__ == "__main__":
    main()
