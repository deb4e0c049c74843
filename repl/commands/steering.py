"""The commands that steer a REPL session."""

import re
from pathlib import Path

import click

from whybase.errors import WhybaseError
from whybase.repl.output import terminal
from whybase.repl.registry import PATH, CommandGroup, cli, control, words_argument
from whybase.repl.session import Session

_REPL_HELP = """
Ask in plain words, if you like: why do pumps fail?
Type SQL as it is, over as many lines as you like, and end it with a semicolon.
Tab completes, Ctrl-R searches the history, Ctrl-C cancels and Ctrl-D leaves.
`help COMMAND` gives a command's options and examples."""


@control(examples=["why", "why 3", "why 3 --all", "why 1 --sql"])
@words_argument("n", required=False)
@click.option("--all", "everything", is_flag=True, help="Show every page at once.")
@click.option("--sql", is_flag=True, help="After choose or relate: show the queries, to paste.")
def why(session: Session, n: str, everything: bool, sql: bool) -> None:
    """Show the evidence for the last answer, or for its row N.

    On the command line, add --why or --why-row N to the question.
    """
    if not re.fullmatch(r"(?:[1-9][0-9]{0,8})?", n := n.rstrip("? ")):
        raise WhybaseError(
            "`why` takes a row number of the last answer, or a question: why do pumps fail?"
        )
    session.why(int(n) if n else None, everything=everything, sql=sql)


@control(examples=["more"])
def more(session: Session) -> None:
    """Show the next page of `why`."""
    session.more()


@control("open", examples=["open reports.db", "open"])
@click.argument("file", type=PATH, required=False)
def open_file(session: Session, file: Path | None) -> None:
    """Question another file or, without FILE, the starter."""
    session.switch(file)


@control("help", examples=["help", "help causes", "help train choose"])
@click.argument("names", nargs=-1, metavar="[COMMAND]")
def show_help(session: Session, names: tuple[str, ...]) -> None:
    """List the commands, or explain one with examples."""
    context = click.Context(cli, info_name="" if session.in_repl else "whybase", obj=session)
    for name in names:
        if isinstance(context.command, CommandGroup):
            found = context.command.resolve_command(context, [name])[1]
            context = click.Context(found or cli, parent=context, info_name=name)
    if names or not session.in_repl:
        terminal.show(context.get_help())
    else:
        formatter = context.make_formatter()
        cli.format_commands(context, formatter)
        terminal.show(formatter.getvalue() + _REPL_HELP)


@control("quit", examples=["quit"])
def leave(session: Session) -> None:
    """Leave the REPL. `exit` and Ctrl-D do the same."""
    session.finished = True
