"""Draws the user's own categories and aliases."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from whybase.answers.categories import Alias, Category
from whybase.listings import Aliases
from whybase.repl.output import terminal
from whybase.repl.output.result import Rows
from whybase.repl.output.terminal import counted

_PHRASES_IN_A_ROW = 8


def listing(found: Sequence[Category]) -> list[RenderableType]:
    rows = [(c.name, c.documents, c.as_cause, c.as_effect, _some(c.phrases)) for c in found]
    columns = ["category", "documents", "as cause", "as effect", "phrases"]
    return [terminal.table(columns, rows)] if rows else []


def category(found: Category) -> list[RenderableType]:
    figures = f": {counted(found.documents, 'document')}"
    if found.documents:
        figures += f", as a cause in {found.as_cause:,} and as an effect in {found.as_effect:,}"
    blocks: list[RenderableType] = [
        Text.assemble((found.name, terminal.HEADING), f"{figures}."),
        Text(f"Phrases: {', '.join(found.phrases)}", terminal.QUIET),
    ]
    if found.wordings:
        rows = [(each.phrase, each.documents) for each in found.wordings]
        table = terminal.table(["commonest wordings", "documents"], rows)
        blocks.append(Padding(table, (1, 0, 0, 2), expand=False))
    return blocks


def phrase_rows(found: Sequence[Category]) -> Rows:
    return Rows(["category", "phrase"], [(c.name, phrase) for c in found for phrase in c.phrases])


def alias(found: Alias) -> str:
    reading = "left as it is" if found.source == "off" else f'read as "{found.phrase}"'
    return f'"{found.word}" is {reading}, in questions and in {counted(found.links, "link")}.'


def aliases(found: Sequence[Alias]) -> list[RenderableType]:
    rows = alias_rows(found)
    return [terminal.table(rows.columns, rows.values)] if found else []


def alias_rows(found: Sequence[Alias]) -> Rows:
    return Aliases(found).rows()


def _some(phrases: Sequence[str]) -> str:
    more = len(phrases) - _PHRASES_IN_A_ROW
    return ", ".join(phrases[:_PHRASES_IN_A_ROW]) + (f" and {more:,} more" if more > 0 else "")
