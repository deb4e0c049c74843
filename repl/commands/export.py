"""`export`."""

import sys
from functools import partial
from pathlib import Path

import click

from whybase.errors import WhybaseError
from whybase.knowledge_base import KnowledgeBase
from whybase.listings import Edges
from whybase.repl.commands.options import stated_option, where_option
from whybase.repl.output import graph_files
from whybase.repl.output.new_files import new_file
from whybase.repl.output.result import Result
from whybase.repl.output.safe_csv import save_csv, write_csv
from whybase.repl.output.terminal import counted
from whybase.repl.registry import PATH, SHARE, force_option, query, words_argument
from whybase.repl.views.answer_scope import no_links_note


@query(
    examples=[
        "export -o graph.csv",
        "export -o graph.graphml --min-count 2",
        "export pump failure --format dot",
        "export --documents -o causes.csv",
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
@click.option("--documents", is_flag=True, help="Write each document's causes and fields.")
@where_option
@stated_option
@force_option
def export(
    kb: KnowledgeBase,
    phrase: str,
    output: Path | None,
    kind: str | None,
    min_count: int,
    documents: bool,
    where: str | None,
    stated: bool,
    force: bool,
) -> Result:
    """Write the causal graph as CSV, GraphML or DOT, or each document's causes.

    With PHRASE, only its leading causes and effects, and theirs: few enough to draw.

    --documents gives a table to pivot: a row for each document, cause and effect, with the
    document's fields. Sum count_once to count documents. With PHRASE, only its causes.
    """
    if documents:
        if min_count > 1 or kind not in (None, "csv"):
            raise click.UsageError("--documents writes CSV, and takes no --min-count.")
        return _documents(kb, phrase, output, where, stated, force)
    write = graph_files.WRITERS[kind or _format_of(output)]
    notes = []
    if subject := phrase and kb.subject_of(phrase):
        with kb.snapshot():
            sides = [
                ask(subject, where=where, depth=2, stated=stated) for ask in (kb.causes, kb.effects)
            ]
        edges = Edges(edge for edge in graph_files.neighbourhood(*sides) if edge.count >= min_count)
        notes = [] if any(side.answers for side in sides) else [no_links_note(sides[0])]
    else:
        edges = kb.edges(min_count, where, stated)
    if output is None:
        rows = edges.rows()
        return Result(data=rows, view=lambda: write(sys.stdout, edges), rows=rows, notes=notes)
    with new_file(output, [kb.path], force=force) as file:
        write(file, edges)
    return Result(data={"file": output}, view=[], notes=[*notes, f"Wrote {output}."])


def _documents(
    kb: KnowledgeBase,
    phrase: str,
    output: Path | None,
    where: str | None,
    stated: bool,
    force: bool,
) -> Result:
    found = kb.document_causes(phrase or None, where, stated)
    rows = found.rows()
    total = len({row.document_id for row in found})
    explained = total - sum(row.cause is None for row in found)
    note = f"whybase found a cause in {explained:,} of {counted(total, 'document')}."
    note += " The others have one row, with no cause." * (explained < total)
    notes = [note if total else "No document matches, so the table is empty."]
    if output is None:
        write = partial(write_csv, sys.stdout, rows.columns, rows.values)
        return Result(data=found, view=write, rows=rows, notes=notes)
    save_csv(output, rows, kb.path, force=force)
    return Result(data={"file": output}, view=[], notes=[*notes, f"Wrote {output}."])


def _format_of(output: Path | None) -> str:
    ending = output.suffix.lower().removeprefix(".") if output else ""
    kind = {"": "csv", "gv": "dot", "xml": "graphml"}.get(ending, ending)
    if kind not in graph_files.WRITERS:
        raise WhybaseError(
            f"{output} names no format. Add --format {'|'.join(graph_files.WRITERS)}."
        )
    return kind
