"""`train choose` and `evaluate choose`."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.console import RenderableType
from rich.text import Text

from whybase.knowledge_base import KnowledgeBase
from whybase.models.opting_in import DEFAULT
from whybase.repl.commands.choose import model_option
from whybase.repl.output import terminal
from whybase.repl.output.new_files import new_file
from whybase.repl.output.result import Result, Rows
from whybase.repl.output.safe_csv import write_csv
from whybase.repl.registry import PATH, action, evaluate, force_option, query, train

if TYPE_CHECKING:
    from whybase.ingest.choice import ChooseEvaluation, ChooseTraining


@action("choose", group=train, target=True, examples=["train choose copa-dev.xml -k reports.db"])
@click.argument("data", nargs=-1, required=True, type=PATH)
@click.option("--model", "models", multiple=True, metavar="NAME", help="Fit only this model.")
def train_command(path: Path, data: tuple[Path, ...], models: tuple[str, ...]) -> Result:
    """Fit the models of `choose` to two-choice questions.

    DATA is COPA XML, SuperGLUE JSON Lines or e-CARE JSON Lines.
    """
    from whybase.ingest.choice import train_choose

    training = train_choose(path, data, models)
    return Result(data=training, view=_training_view(training), notes=training.notes)


@query(
    "choose",
    group=evaluate,
    csv=True,
    examples=[
        "evaluate choose copa-test.xml --items items.csv",
        "evaluate choose copa-test.xml -k big.db --model svm_combined --against bigram_pmi",
    ],
)
@click.argument("data", type=PATH)
@model_option
@click.option(
    "--against",
    multiple=True,
    metavar="MODEL|FILE",
    help="Test the difference from another model, or from a file of answers.",
)
@click.option("--answers", type=PATH, metavar="FILE", help="Score this file in place of a model.")
@click.option("--write-answers", "answers_out", type=PATH, metavar="FILE", help="Save the answers.")
@click.option("--items", type=PATH, metavar="FILE", help="Save each question's features as CSV.")
@force_option
def evaluate_command(
    kb: KnowledgeBase,
    data: Path,
    model: str | None,
    against: tuple[str, ...],
    answers: Path | None,
    answers_out: Path | None,
    items: Path | None,
    force: bool,
) -> Result:
    """Score `choose` on two-choice questions.

    DATA is COPA XML, SuperGLUE JSON Lines or e-CARE JSON Lines. A file of answers is in COPA's
    results format. --csv prints what --items saves.
    """
    from whybase.ingest.choice import evaluate_choose, write_answers

    if answers and model not in (None, DEFAULT):
        raise click.UsageError("Score --answers or --model. To compare the two, use --against.")
    if items and answers_out and items.resolve() == answers_out.resolve():
        raise click.UsageError("--items and --write-answers name the same file. Give each its own.")
    with ExitStack() as stack:
        answers_file, items_file = (
            path and stack.enter_context(new_file(path, [kb.path, data], force=force))
            for path in (answers_out, items)
        )
        evaluation = evaluate_choose(kb, data, model, answers=answers, against=against)
        rows = _item_rows(evaluation)
        if answers_file:
            write_answers(answers_file, ((p.item.id, p.choice) for p in evaluation.predictions))
        if items_file:
            write_csv(items_file, rows.columns, rows.values)
    return Result(
        data=evaluation, view=_evaluation_view(evaluation), rows=rows, notes=evaluation.notes
    )


def _training_view(training: "ChooseTraining") -> Iterator[RenderableType]:
    yield f"Trained on {terminal.counted(training.n, 'question')}."
    for model in training.models:
        yield ""
        yield Text(model.name, terminal.HEADING)
        for file, accuracy in model.cross_validated.items():
            yield f"{accuracy:.1%} cross-validated on {Path(file).name}"
        yield terminal.table(["feature", "weight"], model.weights.items())


def _evaluation_view(evaluation: "ChooseEvaluation") -> Iterator[RenderableType]:
    low, high = evaluation.interval
    yield Text.assemble(
        (f"{evaluation.model}: {evaluation.accuracy:.1%}", terminal.HEADING),
        f" of {terminal.counted(evaluation.n, 'question')} (95% interval {low:.1%} to {high:.1%})",
    )
    if evaluation.unanswered:
        yield f"No answer to {evaluation.unanswered:,} of them, counted as wrong."
    for rival in evaluation.against:
        yield f"{rival.name}: {rival.accuracy:.1%}, p = {rival.p_value:.3f} (paired randomisation)"
    if evaluation.calibration_error is not None:
        yield f"Expected calibration error: {evaluation.calibration_error:.3f}"
        yield ""
        rows = (
            [
                f"{step.min_probability:.0%} or more",
                f"{step.coverage:8.1%}",
                f"{step.accuracy:8.1%}",
            ]
            for step in evaluation.coverage
        )
        yield terminal.table(["probability", "coverage", "accuracy"], rows)


def _item_rows(evaluation: "ChooseEvaluation") -> Rows:
    features = [f"{name}_{side}" for name in evaluation.predictions[0].features for side in (1, 2)]
    question = ["id", "ask", "premise", "alternative_1", "alternative_2"]
    outcome = ["answer", "choice", "probability", "correct"]
    values = [
        [
            *(p.item.id, p.item.question.ask, p.item.question.premise),
            *p.item.question.alternatives,
            *(p.item.answer, p.choice, p.probability, int(p.correct)),
            *(value for both in p.features.values() for value in both),
        ]
        for p in evaluation.predictions
    ]
    return Rows([*question, *outcome, *features], values)
