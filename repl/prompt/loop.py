"""The REPL's loop, for a person at a prompt and for a piped script."""

import io
import sys
from collections.abc import Iterable
from contextlib import suppress

from whybase.errors import WhybaseError
from whybase.repl.dispatch import dispatch
from whybase.repl.exit_status import INTERRUPTED
from whybase.repl.output import terminal
from whybase.repl.prompt.lines import commands_in, entries
from whybase.repl.session import Session


def run(session: Session) -> int:
    """Run commands until the input ends. A script fails if any of its commands did."""
    session.knowledge_base()
    session.in_repl = True
    session.at_prompt = sys.stdin.isatty()
    if not session.at_prompt:
        return _run_script(session)

    from whybase.repl.prompt.editor import typed_entries

    for typed in typed_entries(session):
        with suppress(KeyboardInterrupt):  # a second Ctrl-C, while the first is being handled
            _run_entries(entries(typed.splitlines(keepends=True)), session)
    return 0


def _run_script(session: Session) -> int:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="strict", newline=None)
    try:
        return _run_entries(entries(sys.stdin), session)
    except UnicodeDecodeError:
        raise WhybaseError("The script is not in UTF-8. Save it as UTF-8 and try again.") from None


def _run_entries(numbered: Iterable[tuple[int, str]], session: Session) -> int:
    worst = 0
    for number, entry in numbered:
        place = "" if session.at_prompt else f"line {number}"
        try:
            commands = commands_in(entry)
        except WhybaseError as error:
            terminal.error(str(error), place)
            commands, worst = [], max(worst, 1)
        for arguments in commands:
            worst = max(worst, dispatch(arguments, session, place))
            if worst == INTERRUPTED or session.finished:
                return worst
    return worst
