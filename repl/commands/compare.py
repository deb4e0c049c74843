"""`compare`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from whybase.repl.commands.causes import limit_option, narrowing_options, stated_option
from whybase.repl.output.result import Result, Rows
from whybase.repl.registry import query, words_argument
from whybase.repl.views.differences import numbered, view
from whybase.repl.views.highlighting import why_for

if TYPE_CHECKING:
    from whybase.answers import Comparison
    from whybase.knowledge_base import KnowledgeBase


@query(
    examples=[
        "compare --where \"site = 'Mill'\"",
        'compare pump failure --where "year >= 2023" --against "year < 2020"',
    ],
    csv=True,
    why=True,
)
@words_argument("phrase", required=False)
@click.option(
    "--where", metavar="CONDITION", required=True, help="Group A: an SQL condition on the fields."
)
@click.option("--against", metavar="CONDITION", help="Group B. Default: the other documents.")
@limit_option(10, "The most causes")
@stated_option
@narrowing_options
def compare(kb: KnowledgeBase, phrase: str, **options: Any) -> Result:
    """The causes, of PHRASE or of anything, that set two groups of documents apart."""
    result = kb.compare(phrase or None, **options)
    return Result(result, view(result), _rows(result), why_for(kb, numbered(result)), result.notes)


def _rows(result: Comparison) -> Rows:
    paired = (f"{name}_{side}" for name in ("documents", "size", "rate") for side in "ab")
    columns = ["phrase", *paired, "low_a", "high_a", "low_b", "high_b", "p", "beyond_chance"]
    rows = [
        [
            row.phrase,
            *row.documents,
            *result.sizes,
            *row.rates,
            *row.intervals[0],
            *row.intervals[1],
            row.p,
            row.beyond_chance,
            row.length_may_explain,
            row.thin,
            *next(([e.sentence, e.document] for e in row.support.evidence), [None, None]),
        ]
        for row in result.answers
    ]
    return Rows([*columns, "length_may_explain", "thin", "sentence", "document"], rows)
