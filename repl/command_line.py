"""The top of the command line: chooses the file, and opens the REPL if no command follows."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click
from click.core import ParameterSource

from whybase.repl import commands
from whybase.repl.dispatch import dispatch
from whybase.repl.registry import cli
from whybase.repl.session import Session


def run(arguments: Sequence[str]) -> int:
    commands.register_all()
    with closing(Session()) as session:
        return dispatch(arguments, session)


@click.pass_context
def _start(context: click.Context, kb_path: Path | None) -> None:
    session: Session = context.obj
    if session.in_repl:
        typed_file = context.get_parameter_source("kb_path") is ParameterSource.COMMANDLINE
        if typed_file or context.invoked_subcommand is None:
            raise click.UsageError("Put -k after the command, or change files with `open FILE`.")
        return
    session.path = kb_path
    if context.invoked_subcommand is None:
        from whybase.repl.prompt import loop

        context.exit(loop.run(session))


cli.callback = _start
click.version_option(package_name="whybase", message="whybase %(version)s")(cli)
