"""`causes`, `effects`, `before` and `after`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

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
from whybase.repl.views.ranked_answers import answers_result

if TYPE_CHECKING:
    from whybase.knowledge_base import KnowledgeBase

_CAUSAL_QUESTIONS = ("causes", "effects")


def _register(question: str, summary: str, examples: list[str]) -> None:
    @words_argument("phrase", required=question not in _CAUSAL_QUESTIONS)
    @limit_option(DEFAULT_ROWS, "The most answers of each kind")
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
