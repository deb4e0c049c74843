"""The prompt: editing, history and highlighting."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.document import Document
from prompt_toolkit.enums import DEFAULT_BUFFER
from prompt_toolkit.filters import has_focus
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.lexers import DynamicLexer, Lexer, PygmentsLexer
from prompt_toolkit.output import create_output
from prompt_toolkit.styles import Style
from pygments.lexers.sql import SqlLexer
from rich.text import Text

from whybase.database.user_folder import user_folder
from whybase.printable import printable
from whybase.repl.output import terminal
from whybase.repl.prompt.completion import CommandCompleter
from whybase.repl.prompt.lines import is_complete, sql_start
from whybase.repl.registry import cli
from whybase.repl.session import Session

# The terminal's own colours, which suit a light theme and a dark one.
_STYLE = Style.from_dict(
    {
        "prompt": "bold",
        "command": "ansicyan bold",
        "pygments.keyword": "ansicyan bold",
        "pygments.literal.string": "ansigreen",
        "pygments.literal.number": "ansimagenta",
        "pygments.comment": "ansibrightblack",
        "hint": "ansibrightblack",
    }
)


def typed_entries(session: Session) -> Iterator[str]:
    """What the user enters, until Ctrl-D or `quit`."""
    greet(session)
    sql, commands = PygmentsLexer(SqlLexer), _CommandLexer()

    def in_sql() -> bool:
        return sql_start(prompt.default_buffer.text) is not None

    def hint() -> StyleAndTextTuples:
        text = prompt.default_buffer.text
        return [("class:hint", "end with ;")] if "\n" in text and not is_complete(text) else []

    prompt: PromptSession[str] = PromptSession(
        history=_PrivateHistory(user_folder(state=True) / "history"),
        auto_suggest=AutoSuggestFromHistory(),
        completer=CommandCompleter(session),
        complete_while_typing=False,
        lexer=DynamicLexer(lambda: sql if in_sql() else commands),
        multiline=True,
        key_bindings=_keys(),
        prompt_continuation=lambda width, _, wrapped: "" if wrapped else "...> ".rjust(width),
        rprompt=hint,
        style=_STYLE,
        include_default_pygments_style=False,
        enable_suspend=True,
        output=create_output(always_prefer_tty=True),
    )
    while not session.finished:
        name = printable(session.path.stem) if session.path else "starter"
        try:
            yield prompt.prompt([("class:prompt", f"{name}> ")])
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def greet(session: Session) -> None:
    kb = session.knowledge_base()
    name = session.path.name if session.path else "The starter"
    documents = terminal.counted(kb.setting("documents", 0), "document")
    words = terminal.counted(kb.setting("tokens", 0), "word")
    terminal.show(Text.assemble((name, terminal.HEADING), f": {documents}, {words}"), stderr=True)
    if questions := kb.questions():
        terminal.note("Start with `overview`, ask why something happens, or try:")
        terminal.show(*map(terminal.pastable, questions), stderr=True)
    evidence = "`why 1` shows the evidence for row 1. " if questions and session.path else ""
    terminal.note(f"{evidence}`help` lists the commands; Ctrl-D leaves.")


def _keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter", filter=has_focus(DEFAULT_BUFFER))
    def enter(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if buffer.complete_state and buffer.complete_state.current_completion:
            buffer.complete_state = None
        elif is_complete(buffer.text) or buffer.text.endswith("\n"):
            buffer.validate_and_handle()
        else:
            buffer.newline()

    return keys


class _CommandLexer(Lexer):
    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        def styled(number: int) -> StyleAndTextTuples:
            name, space, rest = document.lines[number].partition(" ")
            return [("class:command" if name in cli.commands else "", name), ("", space + rest)]

        return styled


class _PrivateHistory(FileHistory):
    """Readable by its owner alone, and kept only in memory where it cannot be written."""

    def load_history_strings(self) -> list[str]:
        with suppress(OSError):
            return list(super().load_history_strings())
        return []

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            path = Path(os.fsdecode(self.filename))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
            super().store_string(string)
