"""`models`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click
from rich.console import RenderableType
from rich.filesize import decimal

from whybase.repl.output import terminal
from whybase.repl.output.result import Result
from whybase.repl.registry import action

if TYPE_CHECKING:
    from whybase.ingest import PretrainedModel


@action(examples=["models", "models fetch nli-deberta-v3-xsmall"])
@click.argument("verb", type=click.Choice(["fetch"], False), required=False, metavar="[fetch")
@click.argument("names", nargs=-1, metavar="NAME...]")
def models(verb: str | None, names: tuple[str, ...]) -> Result:
    """List the pretrained models, or fetch them ahead of time.

    Without a NAME, `models fetch` gets them all. They go to Hugging Face's cache or, if
    WHYBASE_MODELS names a folder, there. Only reading new text and `--model neural` need one.
    """
    from whybase.ingest import fetch_model, list_models

    listed = list_models()
    if verb:
        listed = [fetch_model(name) for name in names or [model.name for model in listed]]
    return Result(data=listed, view=_view(listed))


def _view(listed: "list[PretrainedModel]") -> Iterator[RenderableType]:
    rows = (
        [each.name, decimal(each.bytes), each.licence, each.used_for, each.folder or "not fetched"]
        for each in listed
    )
    yield terminal.table(["model", "size", "licence", "for", "folder"], rows)
