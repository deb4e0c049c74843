"""Runs one command, and turns whatever goes wrong into one message and an exit status."""

import json
import os
import sqlite3
from collections.abc import Callable, Sequence

import click

from whybase.errors import WhybaseError
from whybase.repl.exit_status import INTERRUPTED
from whybase.repl.output import terminal
from whybase.repl.registry import cli
from whybase.repl.session import Session


def dispatch(
    arguments: Sequence[str],
    session: Session,
    place: str = "",
    without_command: Callable[[Session], int] | None = None,
) -> int:
    """Run a command and return its exit status. `place` is where in a script it stands."""
    try:
        with cli.make_context("whybase", list(arguments), obj=session) as context:
            cli.invoke(context)
            if without_command and context.invoked_subcommand is None:
                return without_command(session)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        terminal.show(error.format_message(), stderr=True)
        return error.exit_code
    except click.UsageError as error:
        terminal.error(_usage_advice(error, session), place)
        return error.exit_code
    except (KeyboardInterrupt, click.Abort):
        terminal.note("Cancelled.")
        return INTERRUPTED
    except BrokenPipeError:
        raise
    except Exception as error:
        if os.environ.get("WHYBASE_DEBUG"):
            raise
        terminal.error(_explain(error), place)
        return 1
    return 0


def _usage_advice(error: click.UsageError, session: Session) -> str:
    message = error.format_message()
    if message.startswith("Got unexpected extra argument"):
        message += ". An argument of several words needs quotes."
    names = error.ctx.command_path.split()[1:] if error.ctx else []
    words = ["help", *names] if session.in_repl else ["whybase", *names, "--help"]
    return f"{' '.join(message.split())} See `{' '.join(words)}`."


def _explain(error: Exception) -> str:
    match error:
        case WhybaseError() | click.ClickException():
            return str(error)
        case OSError(strerror=str(reason), filename=name):
            return f"{name}: {reason}." if name else f"{reason}."
        case MemoryError():
            return "Memory ran out. Close other programs, or ask for less."
        case sqlite3.Error() | json.JSONDecodeError():
            return f"The file could not be used ({error}). `whybase check` looks for damage."
        case OverflowError():
            return f"A number is too large ({error}). Give a smaller one."
        case UnicodeError():
            return f"Some text is not valid Unicode ({error}). Give it as UTF-8."
    # A file that was edited by hand can hold anything, in any column.
    return (
        f"Something unexpected happened ({type(error).__name__}: {error}). `whybase check` looks "
        "for damage in the file; WHYBASE_DEBUG=1 shows the traceback, for a bug report."
    )
