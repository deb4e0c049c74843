"""`causes`, `effects`, `before` and `after`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from whybase.repl.output.result import Result
from whybase.repl.registry import query, words_argument
from whybase.repl.views.ranked_answers import numbered, sections, view
from whybase.repl.views.why import why_for

if TYPE_CHECKING:
    from whybase.answers import Answers
    from whybase.knowledge_base import KnowledgeBase

_CAUSAL_QUESTIONS = ("causes", "effects")

where_option = click.option(
    "--where",
    metavar="CONDITION",
    help="Use only the documents whose fields meet an SQL condition.",
)
stated_option = click.option(
    "--stated",
    is_flag=True,
    help="Count stated links only, and not implied ones.",
)
by_option = click.option(
    "--by", metavar="FIELD", help="Break the answers down by a field, or by year(FIELD)."
)
depth_option = click.option(
    "--depth", type=int, default=1, metavar="N", help="Ask the same of each answer, N levels deep."
)


def limit_option(default: int, what: str) -> Any:
    return click.option(
        "--limit", type=click.IntRange(1), default=default, metavar="N", help=f"{what} ({default})."
    )


def narrowing_options(command: Any) -> Any:
    exact = click.option(
        "--exact", is_flag=True, help="Count only phrases that hold the question's own words."
    )
    without = click.option(
        "--not",
        "without",
        multiple=True,
        metavar="WORDS",
        help="Leave out phrases that hold any of these words. Can repeat.",
    )
    return exact(without(command))


def _register(question: str, summary: str, examples: list[str]) -> None:
    @words_argument("phrase", required=question not in _CAUSAL_QUESTIONS)
    @limit_option(10, "The most answers of each kind")
    @where_option
    @by_option
    @depth_option
    @narrowing_options
    def command(kb: KnowledgeBase, phrase: str, limit: int, **options: Any) -> Result:
        result = getattr(kb, question)(phrase or None, limit=limit, **options)
        return answers_result(kb, result, limit)

    command.__doc__ = summary
    if question in _CAUSAL_QUESTIONS:
        stated_option(command)
    query(question, examples=examples, csv=True, why=True)(command)


def answers_result(kb: KnowledgeBase, result: Answers, limit: int) -> Result:
    parts = sections(result, limit)
    why = why_for(kb, numbered(result, parts))
    return Result(result, view(result, parts), result.rows(), why, result.notes)


_register(
    "causes",
    "What brings PHRASE about, and what comes just before it.\n\n"
    "With no PHRASE, the commonest causes of anything.",
    [
        "causes fire",
        "causes pump failure --depth 2",
        "causes leak --not oil",
        'causes --where "year >= 2023"',
        'causes worker fell --where "year >= 2020" --by site',
    ],
)
_register(
    "effects",
    "What PHRASE brings about, and what comes just after it.\n\n"
    "With no PHRASE, the commonest effects of anything.",
    ["effects flooding", "effects corrosion --by year --stated"],
)
_register("before", "What is told as coming just before PHRASE.", ["before fall --limit 20"])
_register("after", "What is told as coming just after PHRASE.", ["after losing power"])
