"""`sql` and `tables`."""

import click
from rich.text import Text

from whybase.database.user_sql import statements
from whybase.errors import WhybaseError
from whybase.knowledge_base import KnowledgeBase
from whybase.repl.output import grid, terminal
from whybase.repl.output.result import Result, Rows
from whybase.repl.registry import SHARE, query, words_argument


@query(
    examples=[
        'sql "select * from causal_pairs order by count desc limit 10"',
        'sql --csv -p word fire "select * from cooccurrences where word1 = :word limit 10"',
        'sql -k reports.db --write "create view hedged as select * from causal_links where hedged"',
    ],
    section=SHARE,
    csv=True,
)
@words_argument("query")
@click.option(
    "-p",
    "--parameter",
    "parameters",
    type=(str, str),
    multiple=True,
    metavar="NAME TEXT",
    help="Give :NAME a text value. Can repeat.",
)
@click.option("--write", is_flag=True, help="Add or change tables and views of your own.")
def sql(kb: KnowledgeBase, query: str, parameters: list[tuple[str, str]], write: bool) -> Result:
    """Run one read-only SQL statement.

    In the REPL, type the statement itself and end it with a semicolon. With --write, QUERY may
    hold several statements, which take effect together or not at all.
    """
    found = statements(query)
    if write and found:
        return _write(kb, query, dict(parameters))
    if len(found) != 1:
        raise WhybaseError("`sql` runs one statement. To run several, pipe them into `whybase`.")
    rows = Rows(*kb.stream_sql(found[0], dict(parameters)))
    return Result(data=rows, view=lambda: grid.show(rows), rows=rows)


def _write(kb: KnowledgeBase, script: str, parameters: dict[str, str]) -> Result:
    from whybase import ingest

    changed = ingest.write_sql(kb.path, script, parameters)
    rows = Rows(["rows_changed"], [[changed]])
    message = f"Saved; {terminal.counted(changed, 'row')} changed." if changed else "Saved."
    return Result(data=rows, view=[message], rows=rows)


@query(examples=["tables", "tables causal_links"], section=SHARE)
@click.argument("name", required=False)
def tables(kb: KnowledgeBase, name: str | None) -> Result:
    """List the tables and views, or show how one is defined."""
    columns = kb.tables()
    if name is None:
        rows = [(Text(table, terminal.HEADING), ", ".join(c)) for table, c in columns.items()]
        return Result(data=columns, view=[terminal.table(["", ""], rows, header=False)])
    match = next((table for table in columns if table.lower() == name.lower()), None)
    if match is None:
        raise WhybaseError(f"There is no table or view {name}. `tables` lists them.")
    (row,) = kb.sql("SELECT sql FROM sqlite_schema WHERE name = ? AND type != 'trigger'", [match])
    return Result(data={match: columns[match]}, view=[row["sql"]])
