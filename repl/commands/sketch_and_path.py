"""`sketch` and `path`: the neighbourhood of a word, and the way from one to another."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from whybase.repl.commands.options import limit_option, stated_option, where_option
from whybase.repl.output.result import Result
from whybase.repl.registry import query, words_argument
from whybase.repl.views.paths import paths_result
from whybase.repl.views.sketch import numbered, view
from whybase.repl.views.why import why_for

if TYPE_CHECKING:
    from whybase.knowledge_base import KnowledgeBase


@query(examples=["sketch fire", "sketch pump failure"], why=True)
@words_argument("word")
@limit_option(6, "The most answers of each kind")
@stated_option
def sketch(kb: KnowledgeBase, word: str, limit: int, stated: bool) -> Result:
    """A word's causes, effects, sequences, company and polarity, on one screen."""
    result = kb.sketch(word, limit=limit, stated=stated)
    return Result(result, view(result), why=why_for(kb, numbered(result)), notes=result.notes)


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
