"""Draws the result of `path`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from whybase.repl.output.result import Result
from whybase.repl.output.terminal import CAUSE, EFFECT, HEADING, QUIET, counted
from whybase.repl.views.highlighting import Excerpt
from whybase.repl.views.why import why_for

if TYPE_CHECKING:
    from whybase.answers import Paths
    from whybase.knowledge_base import KnowledgeBase


def paths_result(kb: KnowledgeBase, result: Paths) -> Result:
    steps = [step for chain in result.paths for step in chain.steps]
    why = why_for(kb, [(f"{s.cause} → {s.effect}", s.support) for s in steps])
    return Result(result, _view(result), result.rows(), why, result.notes)


def _view(result: Paths) -> Iterator[RenderableType]:
    if not result.paths:
        yield f"No evidence of a chain from {result.start} to {result.end}."
    number = 0
    for chain in result.paths:
        yield Text(
            " → ".join([chain.steps[0].cause, *(step.effect for step in chain.steps)]), HEADING
        )
        for step in chain.steps:
            number += 1
            support = (
                f"  {counted(step.support.documents, 'document')}{' · thin' * step.support.thin}"
            )
            link = Text.assemble((step.cause, CAUSE), " → ", (step.effect, EFFECT))
            yield Text.assemble((f"{number:>2}  ", QUIET), link, (support, QUIET))
            yield from (Padding.indent(Excerpt(item), 4) for item in step.support.evidence[:1])
        yield ""
    if any(len(chain.steps) > 1 for chain in result.paths):
        yield Text("The steps of a chain may come from different documents.", QUIET)
