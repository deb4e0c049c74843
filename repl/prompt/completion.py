"""Completes commands, options, files, groups, words, tables and columns at the prompt."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress

import click
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from whybase.answers.questions.command_lines import typed_phrase
from whybase.errors import WhybaseError
from whybase.models.opting_in import NEURAL
from whybase.printable import printable
from whybase.repl.prompt.lines import sql_start
from whybase.repl.registry import Words, asks_in_words, cli
from whybase.repl.session import Session

# A completion, and the few words shown beside it.
Candidate = tuple[str, str]

# The arguments that are completed with the names of groups.
_PHRASES = ("phrase", "phrases", "question", "word", "start", "end")
_OPEN_QUOTE = re.compile(r'(?<!\S)["“]([^"”]*)$')
_SQL_KEYWORDS = (
    *("select", "distinct", "from", "join", "left join", "using", "where", "and", "not", "like"),
    *("between", "group by", "having", "order by", "desc", "limit", "with", "recursive", "union"),
    *("count(*)", "sum(", "avg(", "json_extract("),
)


class CommandCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        typed = document.text_before_cursor
        *before, current = re.split(r"\s+", typed.lstrip())
        if before and sql_start(typed) is not None:
            prefix = re.split(r"\W", typed)[-1]
            yield from _matching(prefix, self._in_sql(typed, document.text))
            return
        if opened := _OPEN_QUOTE.search(typed):
            before = typed[: opened.start()].split()
        command, given = _resolve(before)
        parameter = _parameter_at(command, given)
        if current.startswith("-") and before:
            yield from _matching(current, _options(command))
        elif isinstance(command, click.Group):
            yield from _matching(current, _subcommands(command))
        elif command.name == "help":
            yield from _matching(current, _subcommands(_resolve(given)[0]))
        elif parameter and isinstance(parameter.type, click.Path):
            paths = PathCompleter(expanduser=True)
            yield from paths.get_completions(Document(current.lstrip("\"'")), complete_event)
        elif parameter and isinstance(parameter.type, click.Choice):
            yield from _matching(current, [(choice, "") for choice in parameter.type.choices])
        elif parameter and parameter.type is click.STRING:
            in_quotes = opened[1] if opened else None
            groups = []
            if parameter.name in _PHRASES:
                with suppress(WhybaseError, sqlite3.Error):
                    groups = list(self._groups(parameter, given, current, in_quotes))
            yield from groups
            prefix = re.split(r"[^\w']", current)[-1].lstrip("'")
            offered = {group.display_text for group in groups}
            values = self._values(command, parameter, prefix)
            yield from _matching(prefix, ((t, note) for t, note in values if t not in offered))

    def _groups(
        self, parameter: click.Parameter, given: list[str], current: str, in_quotes: str | None
    ) -> Iterator[Completion]:
        """The groups whose names begin with the phrase so far, or with a question's last words."""
        is_many = isinstance(parameter, Words)
        if in_quotes is None:
            words = [*_phrase_so_far(given), current] if is_many else [current]
        else:
            words = in_quotes.split(" ")
        for first in range(len(words) if parameter.name == "question" else 1):
            start = " ".join(words[first:])
            found = self._session.knowledge_base().phrases(start)
            for name, links in found.items():
                if in_quotes is not None:
                    text = printable(name).replace('"', '\\"') + '"' * (first == 0)
                else:
                    text = typed_phrase(name, as_one_word=not is_many)
                yield Completion(text, -len(start), printable(name), f"{links:,}")
            if found:
                return

    def _values(
        self, command: click.Command, parameter: click.Parameter, prefix: str
    ) -> Iterator[Candidate]:
        kb = self._session.knowledge_base()
        if command.name == "tables":
            yield from ((table, "") for table in kb.tables())
        elif parameter.name == "model":
            models = kb.sql("SELECT name FROM models WHERE task = ?", [command.name])
            yield from ((name, "") for name in sorted({NEURAL, *(row["name"] for row in models)}))
        elif parameter.name in ("where", "by"):
            yield from ((field, "field") for field in kb.fields())
        elif prefix and isinstance(parameter, click.Argument):
            yield from ((word, f"{count:,}") for word, count in kb.words(prefix).items())

    def _in_sql(self, typed: str, whole: str) -> Iterator[Candidate]:
        if typed.count("'") % 2:
            return
        tables = self._session.knowledge_base().tables()
        if re.search(r"\b(?:from|join)\s+\w*$", typed, re.IGNORECASE):
            yield from ((table, "table") for table in tables)
            return
        named = [word for word in re.findall(r"\w+", whole.lower()) if word in tables]
        if qualifier := re.search(r"(\w+)\.\w*$", typed):
            aliased = re.findall(
                rf"(\w+)\s+(?:as\s+)?{qualifier[1].lower()}\b(?!\.)", whole.lower()
            )
            named = [name for name in (*aliased, qualifier[1]) if name in tables] or named
        yield from ((column, table) for table in named or tables for column in tables[table])
        if not qualifier:
            yield from ((keyword, "") for keyword in _SQL_KEYWORDS)


def _resolve(words: list[str]) -> tuple[click.Command, list[str]]:
    """The command that some words name, and the words after its name."""
    command: click.Command = cli
    if words and asks_in_words(words):
        return cli.commands["ask"], words
    while words and isinstance(command, click.Group):
        command = command.commands.get(words[0].lower()) or click.Command(None)
        words = words[1:]
    return command, words


def _parameter_at(command: click.Command, given: list[str]) -> click.Parameter | None:
    """The parameter that the next word belongs to."""
    options = [p for p in command.params if isinstance(p, click.Option) and not p.is_flag]
    valued = {name: option for option in options for name in option.opts}
    if given and given[-1] in valued:
        return valued[given[-1]]
    pairs = zip(["", *given], given, strict=False)
    position = sum(last not in valued and not word.startswith("-") for last, word in pairs)
    arguments = [p for p in command.params if isinstance(p, click.Argument)]
    return arguments[min(position, len(arguments) - 1)] if arguments else None


def _phrase_so_far(given: list[str]) -> list[str]:
    """The words of a phrase that follow the command's name. After an option there are none."""
    return [] if any(word.startswith("-") for word in given) else given


def _options(command: click.Command) -> Iterator[Candidate]:
    for option in command.params:
        if isinstance(option, click.Option) and not option.hidden:
            names = [*option.opts, *option.secondary_opts]
            yield from ((name, option.help or "") for name in names if name.startswith("--"))


def _subcommands(group: click.Command) -> Iterator[Candidate]:
    for name, command in sorted(getattr(group, "commands", {}).items()):
        yield name, command.get_short_help_str(60)


def _matching(prefix: str, candidates: Iterable[Candidate]) -> Iterator[Completion]:
    found: dict[str, str] = {}
    # A file that has gone is reported when the command runs.
    with suppress(WhybaseError, sqlite3.Error):
        for text, note in candidates:
            if text.casefold().startswith(prefix.casefold()):
                found.setdefault(printable(text), printable(note))
    for text, note in found.items():
        yield Completion(text, -len(prefix), display_meta=note)
