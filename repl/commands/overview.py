"""`overview` and `ask`: the ways in for someone who has no phrase in mind."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from whybase.answers import Answers, Overview
from whybase.repl.commands.options import (
    DEFAULT_ROWS,
    by_option,
    depth_option,
    limit_option,
    narrowing_options,
    stated_option,
    where_option,
)
from whybase.repl.output.result import Result
from whybase.repl.registry import query, words_argument
from whybase.repl.session import Session
from whybase.repl.views.overview import numbered, view
from whybase.repl.views.paths import paths_result
from whybase.repl.views.ranked_answers import answers_result
from whybase.repl.views.why import why_for

if TYPE_CHECKING:
    from whybase.knowledge_base import KnowledgeBase


@query(
    examples=["overview", "overview --where \"site = 'Harbour'\"", "overview --by year"],
    csv=True,
    why=True,
)
@limit_option(DEFAULT_ROWS, "The most events, and the most causes")
@where_option
@by_option
@stated_option
def overview(kb: KnowledgeBase, **options: Any) -> Result:
    """The main things that happen, each with its leading causes."""
    return _overview_result(kb, kb.overview(**options))


@query(
    examples=[
        "ask why do pumps fail",
        'ask "what does corrosion lead to?" --where "year >= 2022"',
        'ask "what goes wrong most?"',
    ],
    csv=True,
    why=True,
)
@words_argument("question")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="The most rows of each kind.")
@where_option
@by_option
@depth_option
@narrowing_options
@stated_option
def ask(kb: KnowledgeBase, question: str, **options: Any) -> Result:
    """Answer a QUESTION in plain words. The word `ask` can be left out."""
    result = kb.ask(question, **options)
    if isinstance(result, Answers):
        return answers_result(kb, result, options["limit"] or DEFAULT_ROWS)
    if isinstance(result, Overview):
        return _overview_result(kb, result)
    return paths_result(kb, result)


def _overview_result(kb: KnowledgeBase, result: Overview) -> Result:
    context = click.get_current_context()
    session = context.ensure_object(Session)
    file = context.params["kb_path"] or session.path
    shown = view(result, lambda command: session.line_for(command, file))
    return Result(result, shown, result.rows(), why_for(kb, numbered(result)), result.notes)
