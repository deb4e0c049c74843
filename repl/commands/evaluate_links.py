"""`evaluate links`."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.console import RenderableType
from rich.text import Text

from whybase.repl.commands.options import EXTRACTOR_NAMES, workers_option
from whybase.repl.output import terminal
from whybase.repl.output.result import Result, Rows
from whybase.repl.output.terminal import counted
from whybase.repl.registry import PATH, action, evaluate

if TYPE_CHECKING:
    from whybase.ingest import LinkEvaluation, LinkScore


@action(
    "links",
    group=evaluate,
    csv=True,
    examples=["evaluate links passages.jsonl", "evaluate links passages.jsonl --extractor fast"],
)
@click.argument("data", type=PATH)
@click.option("--extractor", type=EXTRACTOR_NAMES, default="accurate", help="Default: accurate.")
@workers_option
def evaluate_command(data: Path, extractor: str, workers: int | None) -> Result:
    """Score the causal links found in labelled passages.

    DATA is JSON Lines, each with a `text` and its `links`. The passages are built as any text is.
    --csv prints the wrong and the missed links.
    """
    from whybase.ingest import LinkMistake, evaluate_links
    from whybase.repl.output.progress_bar import watching

    with watching() as watch:
        scored = evaluate_links(data, extractor=extractor, workers=workers, progress=watch)
    return Result(data=scored, view=_view(scored), rows=Rows(LinkMistake._fields, scored.mistakes))


def _view(scored: "LinkEvaluation") -> Iterator[RenderableType]:
    yield Text.assemble(
        (f"{scored.extractor}: F1 {scored.f1:.3f}", terminal.HEADING),
        f", precision {scored.precision:.3f}, recall {scored.recall:.3f}",
    )
    yield (
        f"{counted(scored.passages, 'passage')}, {counted(scored.labelled, 'labelled link')}, "
        f"{scored.found:,} found. Denials and unknown causes count only by stance."
    )
    yield from _table("source", scored.by_source)
    yield from _table("kind", scored.by_kind)
    yield from _table("stance", scored.by_stance)
    yield f"Denials taken for links: {scored.denials_asserted:,}."
    yield from _table("score", {f"{low} or more": row for low, row in scored.by_min_score.items()})


def _table(heading: str, scores: "Mapping[str, LinkScore]") -> Iterator[RenderableType]:
    if scores:
        rows = (
            [name, s.labelled, s.found, s.precision, s.recall, s.f1] for name, s in scores.items()
        )
        yield ""
        yield terminal.table([heading, "labelled", "found", "precision", "recall", "F1"], rows)
