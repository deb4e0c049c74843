"""`train relate` and `evaluate relate`."""

import json
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.console import RenderableType
from rich.text import Text

from whybase.knowledge_base import KnowledgeBase
from whybase.relations.markers import RELATIONS
from whybase.repl.commands.relate import model_option
from whybase.repl.output import terminal
from whybase.repl.output.new_files import new_file
from whybase.repl.output.result import Result, Rows
from whybase.repl.output.safe_csv import write_csv
from whybase.repl.registry import PATH, action, evaluate, force_option, query, train

if TYPE_CHECKING:
    from whybase.ingest.relations import Difference, RelateEvaluation, RelateTraining, Scores

data_argument = click.argument("data", nargs=-1, required=True, type=PATH)
sections_option = click.option(
    "--all-sections", is_flag=True, help="Use all of the PDTB, not the paper's sections."
)


@action("relate", group=train, target=True, examples=["train relate gdtb-train.rels -k big.db"])
@data_argument
@click.option("--corpus", type=PATH, metavar="FILE", help="Learn from this file's sentences too.")
@click.option(
    "--teach",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Have neural score N pairs of those sentences, for default to learn from.",
)
@sections_option
def train_command(
    path: Path, data: tuple[Path, ...], corpus: Path | None, teach: int, all_sections: bool
) -> Result:
    """Fit the models of `relate` to labelled pairs of sentences.

    DATA is DISRPT .rels, PDTB 2.0 pipe or CSV, a PDTB 3.0 folder with gold/ and raw/, CoNLL JSON,
    or a table with the columns first, second and label. Of the PDTB, sections 2-20 are used.
    """
    from whybase.ingest.relations import train_relate

    training = train_relate(path, data, corpus=corpus, teach=teach, all_sections=all_sections)
    return Result(data=training, view=_training_view(training), notes=training.notes)


@query(
    "relate",
    group=evaluate,
    csv=True,
    examples=[
        "evaluate relate gdtb-dev.rels --items items.csv",
        "evaluate relate gdtb-train.rels --model tfidf --against pmiidf --cross-validate",
    ],
)
@data_argument
@model_option
@click.option("--against", multiple=True, metavar="MODEL", help="Test the difference from a model.")
@click.option("--cross-validate", is_flag=True, help="Fit and score ten stratified folds of DATA.")
@click.option("--items", type=PATH, metavar="FILE", help="Save each pair's features as CSV.")
@sections_option
@force_option
def evaluate_command(
    kb: KnowledgeBase,
    data: tuple[Path, ...],
    model: str | None,
    against: tuple[str, ...],
    cross_validate: bool,
    items: Path | None,
    all_sections: bool,
    force: bool,
) -> Result:
    """Score `relate` on labelled pairs of sentences.

    DATA is as for `train relate`. Of the PDTB, sections 21-22 are scored, or 2-20 cross-validated.
    --csv prints what --items saves.
    """
    from whybase.ingest.relations import evaluate_relate

    with new_file(items, [kb.path, *data], force=force) if items else nullcontext() as items_file:
        evaluation = evaluate_relate(
            kb,
            data,
            model,
            against=against,
            cross_validate=cross_validate,
            all_sections=all_sections,
        )
        if items_file:
            rows = _item_rows(evaluation)
            write_csv(items_file, rows.columns, rows.values)
    view = _evaluation_view(evaluation)
    return Result(data=evaluation, view=view, rows=_item_rows(evaluation), notes=evaluation.notes)


def _training_view(training: "RelateTraining") -> Iterator[RenderableType]:
    counts = ", ".join(f"{count:,} {relation}" for relation, count in training.relations.items())
    yield f"Trained on {terminal.counted(training.n, 'pair')}: {counts}."
    if training.corpus_pairs:
        yield f"default also learnt from {training.corpus_pairs:,} pairs of the corpus."
    yield f"Lexicons: {', '.join(sorted(set(training.lexicons.values())))}."
    yield f"Models: {', '.join(training.models)}."


def _evaluation_view(evaluation: "RelateEvaluation") -> Iterator[RenderableType]:
    name = evaluation.model + (f", in {evaluation.folds} folds" if evaluation.folds else "")
    rivals = evaluation.against
    yield from _scores_view(f"{name}, all pairs", evaluation, {r.model: r for r in rivals})
    if 0 < evaluation.between_sentences.n < evaluation.n:
        apart = {rival.model: rival.between_sentences for rival in rivals}
        yield ""
        yield from _scores_view(f"{name}, between sentences", evaluation.between_sentences, apart)


def _scores_view(
    title: str, scores: "Scores", rivals: "dict[str, Difference]"
) -> Iterator[RenderableType]:
    yield Text.assemble(
        (f"{title}: macro F1 {scores.macro_f1:.1%}", terminal.HEADING),
        f", accuracy {scores.accuracy:.1%}, of {terminal.counted(scores.n, 'pair')}",
    )
    rule = scores.first_word_rule
    yield f"First-word rule: macro F1 {rule.macro_f1:.1%}, accuracy {rule.accuracy:.1%}"
    for name, rival in rivals.items():
        yield (
            f"{name}: macro F1 {rival.macro_f1:.1%} (p = {rival.p_value:.3f}), accuracy "
            f"{rival.accuracy:.1%} (p = {rival.accuracy_p_value:.3f}), by paired randomisation"
        )
    yield f"Expected calibration error: {scores.calibration_error:.3f}"
    yield ""
    lines = {"four-way": [(scores.f1[r], scores.class_accuracy[r]) for r in RELATIONS]}
    for name, by_class in (("binary", scores.binary), ("always yes", scores.always_yes)):
        if by_class:
            lines[name] = [(yes_no.f1, yes_no.accuracy) for yes_no in by_class.values()]
    yield terminal.table(
        ["F1 (accuracy), %", *RELATIONS],
        (
            [name, *(f"{100 * f1:4.1f} ({100 * accuracy:4.1f})" for f1, accuracy in cells)]
            for name, cells in lines.items()
        ),
    )
    yield ""
    confusion = ([relation, *row.values()] for relation, row in scores.confusion.items())
    yield terminal.table(["true \\ predicted", *RELATIONS], confusion)


def _item_rows(evaluation: "RelateEvaluation") -> Rows:
    """A column for each measure. The cues, of which there are thousands, share one as JSON."""
    measures = list(evaluation.items[0].measures)

    def values() -> Iterator[list[object]]:
        for item in evaluation.items:
            example, prediction = item
            cues = {name: round(x, 4) for name, x in item.cues.items()}
            yield [
                *(example.file, example.line, example.first, example.second),
                *(int(example.between_sentences), example.relation, prediction.relation),
                *prediction.probabilities.values(),
                *(prediction.features[name] for name in measures),
                json.dumps(cues, ensure_ascii=False) if cues else "",
            ]

    about = ["file", "line", "first", "second", "between_sentences", "label", "prediction"]
    return Rows([*about, *RELATIONS, *measures, "cues"], values())
