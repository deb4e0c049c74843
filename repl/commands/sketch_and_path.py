"""`sketch` and `path`: the neighbourhood of a word, and the way from one to another."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from whybase.repl.commands.causes import limit_option, stated_option, where_option
from whybase.repl.output.result import Result
from whybase.repl.output.terminal import CAUSE, EFFECT, HEADING, QUIET, counted, heading
from whybase.repl.registry import query, words_argument
from whybase.repl.views.answer_scope import THIN_LEGEND, coverage_lines, nothing_found, thin_warning
from whybase.repl.views.highlighting import Excerpt
from whybase.repl.views.ranked_answers import WORDINGS
from whybase.repl.views.why import why_for

if TYPE_CHECKING:
    from whybase.answers import Answer, Paths, Sketch
    from whybase.knowledge_base import KnowledgeBase

# Two panes side by side fill 80 columns.
_PANE_PHRASE_COLUMNS = 28
_PANES = {
    "causes": "Causes",
    "effects": "Effects",
    "before": "Just before (sequence)",
    "after": "Just after (sequence)",
}


@query(examples=["sketch fire", "sketch pump failure"], why=True)
@words_argument("word")
@limit_option(6, "The most answers of each kind")
@stated_option
def sketch(kb: KnowledgeBase, word: str, limit: int, stated: bool) -> Result:
    """A word's causes, effects, sequences, company and polarity, on one screen."""
    result = kb.sketch(word, limit=limit, stated=stated)
    rows = [
        (
            WORDINGS[name].link(result.word, answer.phrase, "→" if WORDINGS[name].side else "then"),
            answer,
        )
        for name in _PANES
        for answer in getattr(result, name)
    ]
    return Result(result, _sketch_view(result), why=why_for(kb, rows), notes=result.notes)


def _sketch_view(result: Sketch) -> Iterator[RenderableType]:
    facts = [result.pos] if result.pos and result.count else []
    if result.count is not None:
        facts.append(f"seen {counted(result.count, 'time')}")
    yield heading(result.word, " · ".join(facts))
    yield from coverage_lines(result.coverage, "a cause", "before")

    rows = [answer for name in _PANES for answer in getattr(result, name)]
    yield from thin_warning(rows)
    panes, number = [], 1
    for name, title in _PANES.items():
        answers = getattr(result, name)
        panes.append(_pane(title, answers, number, WORDINGS[name].style))
        number += len(answers)
    if number == 1:
        yield from nothing_found(result)
    for left, right in (panes[:2], panes[2:]) if number > 1 else ():
        pair = Table.grid(padding=(0, 3))
        pair.add_row(left, right)
        yield from ("", pair)
    if any(answer.thin for answer in rows):
        yield from ("", Text(THIN_LEGEND, QUIET))
    if result.collocates:
        company = [Text.assemble(c.word, (f"\xa0{c.count:,}", QUIET)) for c in result.collocates]
        yield from (
            "",
            Text("Often followed by", HEADING),
            Padding.indent(Text("  ").join(company), 3),
        )
    if result.polarity:
        scores = ", ".join(f"{score:+.2f} ({name})" for name, score in result.polarity.items())
        yield from ("", Text.assemble(("Polarity", HEADING), f"  {scores}"))


def _pane(title: str, answers: Sequence[Answer], first_number: int, style: str) -> Table:
    pane = Table(box=None, padding=0, header_style=HEADING)
    pane.add_column(width=3, style=QUIET)
    pane.add_column(title, width=_PANE_PHRASE_COLUMNS, overflow="fold")
    pane.add_column(Text("docs", "not bold dim"), width=7, justify="right")
    for number, answer in enumerate(answers, first_number):
        documents = Text.assemble(("thin " * answer.thin, QUIET), f"{answer.documents:,}")
        pane.add_row(f"{number:>2}", Text(answer.phrase, style), documents)
    if not answers:
        pane.add_row("", Text("none found", QUIET))
    return pane


@query(examples=["path rain famine", 'path corrosion "pump failure" --steps 4'], csv=True, why=True)
@click.argument("start", metavar="FROM")
@click.argument("end", metavar="TO")
@limit_option(3, "The most chains")
@click.option("--steps", type=int, default=3, metavar="N", help="The most steps in a chain (3).")
@where_option
@stated_option
def path(kb: KnowledgeBase, start: str, end: str, **options: Any) -> Result:
    """The best supported causal chains from one thing to another."""
    return paths_result(kb, kb.paths(start, end, **options))


def paths_result(kb: KnowledgeBase, result: Paths) -> Result:
    steps = [step for chain in result.paths for step in chain.steps]
    why = why_for(kb, [(f"{s.cause} → {s.effect}", s.support) for s in steps])
    return Result(result, _path_view(result), result.rows(), why, result.notes)


def _path_view(result: Paths) -> Iterator[RenderableType]:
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
