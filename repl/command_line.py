"""The top of the command line: runs the command, or opens the REPL if none is given."""

from collections.abc import Sequence
from contextlib import closing

from whybase.repl import commands
from whybase.repl.dispatch import dispatch
from whybase.repl.prompt import loop
from whybase.repl.session import Session


def run(arguments: Sequence[str]) -> int:
    commands.register_all()
    with closing(Session()) as session:
        return dispatch(arguments, session, without_command=loop.run)
