"""What `why --sql` prints. All of it is SQL, so any stretch of whole blocks can be pasted."""

from collections.abc import Iterable

from rich.text import Text

from whybase.database.feature_queries import Query
from whybase.repl.output import terminal


def sql_block(sections: Iterable[tuple[str, Iterable[Query]]]) -> Text:
    """Each heading as a comment, above its queries."""
    lines = []
    for heading, queries in sections:
        lines += [f"-- {heading}", *(f"{query.sql}\n" for query in queries)]
    text = terminal.verbatim("\n".join(lines))
    text.highlight_regex(r"(?m)^--.*", terminal.QUIET)
    return text
