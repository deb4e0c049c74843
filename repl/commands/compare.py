"""`compare`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from whybase.repl.commands.options import (
    DEFAULT_ROWS,
    limit_option,
    narrowing_options,
    stated_option,
)
from whybase.repl.output.result import Result
from whybase.repl.registry import query, words_argument
from whybase.repl.views.differences import numbered, view
from whybase.repl.views.why import why_for

if TYPE_CHECKING:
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
@limit_option(DEFAULT_ROWS, "The most causes")
@stated_option
@narrowing_options
def compare(kb: KnowledgeBase, phrase: str, **options: Any) -> Result:
    """The causes, of PHRASE or of anything, that set two groups of documents apart."""
    result = kb.compare(phrase or None, **options)
    return Result(result, view(result), result.rows(), why_for(kb, numbered(result)), result.notes)
