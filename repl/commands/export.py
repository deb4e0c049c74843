"""`export`."""

import sys
from pathlib import Path

import click

from whybase.errors import WhybaseError
from whybase.knowledge_base import KnowledgeBase
from whybase.repl.commands.causes import stated_option, where_option
from whybase.repl.commands.report import nothing_found
from whybase.repl.output import graph_files
from whybase.repl.output.new_files import new_file
from whybase.repl.output.result import Result
from whybase.repl.registry import PATH, SHARE, force_option, query, words_argument


@query(
    examples=[
        "export -o graph.csv",
        "export -o graph.graphml --min-count 2",
        "export pump failure --format dot",
    ],
    section=SHARE,
    csv=True,
)
@words_argument("phrase", required=False)
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Default: standard output.")
@click.option(
    "--format",
    "kind",
    type=click.Choice(list(graph_files.WRITERS), case_sensitive=False),
    help="Default: as the output's name ends, or else csv.",
)
@click.option(
    "--min-count", type=click.IntRange(1), default=1, metavar="N", help="Leave out rarer edges."
)
@where_option
@stated_option
@force_option
def export(
    kb: KnowledgeBase,
    phrase: str,
    output: Path | None,
    kind: str | None,
    min_count: int,
    where: str | None,
    stated: bool,
    force: bool,
) -> Result:
    """Write the causal graph as CSV, GraphML or DOT.

    With PHRASE, only its leading causes and effects, and theirs: few enough to draw.
    """
    write = graph_files.WRITERS[kind or _format_of(output)]
    notes = []
    if phrase:
        with kb.snapshot():
            sides = [
                ask(phrase, where=where, depth=2, stated=stated) for ask in (kb.causes, kb.effects)
            ]
        edges = [edge for edge in graph_files.neighbourhood(*sides) if edge.count >= min_count]
        notes = [] if any(side.answers for side in sides) else [nothing_found(sides[0])]
    else:
        edges = kb.edges(min_count, where, stated)
    if output is None:
        rows = graph_files.as_rows(edges)
        return Result(data=rows, view=lambda: write(sys.stdout, edges), rows=rows, notes=notes)
    with new_file(output, [kb.path], force=force) as file:
        write(file, edges)
    return Result(data={"file": output}, view=[], notes=[*notes, f"Wrote {output}."])


def _format_of(output: Path | None) -> str:
    ending = output.suffix.lower().removeprefix(".") if output else ""
    kind = {"": "csv", "gv": "dot", "xml": "graphml"}.get(ending, ending)
    if kind not in graph_files.WRITERS:
        raise WhybaseError(
            f"{output} names no format. Add --format {'|'.join(graph_files.WRITERS)}."
        )
    return kind
