"""Turns what is typed or piped into the REPL into the arguments of commands."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing

from whybase.database.user_sql import statements
from whybase.errors import WhybaseError
from whybase.repl.registry import cli

# These only tell SQL from a mistyped command. What a statement may do is the authorizer's affair.
SQL_OPENERS = frozenset(
    {"select", "with", "values", "explain", "pragma", "create", "drop", "alter", "insert"}
    | {"replace", "update", "delete", "attach", "detach", "vacuum", "analyze", "reindex"}
    | {"begin", "commit", "end", "rollback", "savepoint", "release"}
)
_ALIASES = {"exit": "quit", "?": "help", ".quit": "quit", ".exit": "quit", ".help": "help"}
_ALIASES |= {".tables": "tables", ".schema": "tables", ".open": "open"}

# A quote opens only at the start of a word and closes only at the end of one, so apostrophes need
# no care. A backslash is an ordinary character, as in a Windows path, except in \".
_WORD = re.compile(
    r"""(?P<option>--[\w-]+=)?
        (?: " (?P<double>(?:\\"|.)*?) ["”] | [“„] (?P<curly>.*?) [”“"] | ['‘] (?P<single>.*?) ['’] )
        (?=\s|$|\?\s*$|\?\s+--)
      | \S+""",
    re.VERBOSE | re.DOTALL,
)
# The program's name comes with a line pasted from the docs.
_PREAMBLE = re.compile(r"whybase\s+", re.IGNORECASE)
# "--json" alone is an option; "# note", "-- note" and "--note this" are comments.
_COMMENT_LINES = re.compile(r"(?:\s*(?:#|--(?!\w)|--\w+ ).*)*\s*")
# The `sql` command and its options, up to where the statement begins.
_SQL_OPTIONS = re.compile(
    r"""sql(?:\s+(?: (?:-k|--kb)\s+{word} | (?:-p|--parameter)(?:\s+{word}){{2}} | --?\w\S* ))*\s*
    """.format(word=r"""(?:"[^"]*"|'[^']*'|\S+)"""),
    re.VERBOSE | re.IGNORECASE,
)
# "explain why it fell" is a question, and not SQL's EXPLAIN.
_EXPLAIN_WHY = re.compile(r"explain\s+(?:why|what|how|the)\b", re.IGNORECASE)
_UNQUOTED = re.compile(r"""[^"'“‘]""")
_TRAILING_FORMAT = re.compile(r"\s(--(?:json|csv))\s*;?\s*$")


def split_words(line: str) -> list[str]:
    words = []
    for match in _WORD.finditer(line):
        quoted = [text for text in match.group("double", "curly", "single") if text is not None]
        if quoted:
            words.append((match["option"] or "") + quoted[0].replace('\\"', '"'))
        elif match.group().startswith(('"', "“")):
            raise WhybaseError(f"The quote that opens {match.group()} is not closed. Close it.")
        else:
            words.append(match.group())
    return words


def commands_in(entry: str) -> list[list[str]]:
    """The arguments of each command that one entry asks for. Only SQL can ask for several."""
    if "\0" in entry:
        raise WhybaseError("The line holds a NUL character. Give the script as UTF-8 text.")
    entry = _trimmed(entry)
    if (start := sql_start(entry)) is None:
        words = split_words(entry.rstrip("; \t\r\n"))
        return [[_ALIASES.get(words[0].lower(), words[0]), *words[1:]]] if words else []
    options, script = split_words(entry[:start])[1:], entry[start:]
    if trailing := _TRAILING_FORMAT.search(script):
        options, script = [*options, trailing[1]], script[: trailing.start()]
    parts = [script] if "--write" in options else statements(script)
    return [["sql", *options, "--", part] for part in parts]


def sql_start(entry: str) -> int | None:
    """Where unquoted SQL begins in an entry, if it holds any."""
    start = len(entry) - len(_trimmed(entry))
    word = _first_word(entry)
    if word == "explain" and _EXPLAIN_WHY.match(entry, start):
        return None
    if word in SQL_OPENERS or entry.startswith("/*", start):
        return start
    options = _SQL_OPTIONS.match(entry, start) if word == "sql" else None
    if options and _UNQUOTED.match(entry, options.end()):
        return options.end()
    return None


def is_complete(entry: str) -> bool:
    """A command ends with its line, and SQL with a semicolon."""
    start = sql_start(entry)
    return start is None or "\0" in entry or sqlite3.complete_statement(entry[start:] + "\n")


def entries(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The entries of a script, each with the number of its first line."""
    first, pending = 0, ""
    for number, line in enumerate(lines, 1):
        if pending and _starts_command(line) and _lacks_only_semicolon(pending):
            yield first, pending
            pending = ""
        first, pending = first if pending else number, pending + line
        if is_complete(pending):
            yield first, pending
            pending = ""
    if pending:
        yield first, pending


def _trimmed(entry: str) -> str:
    """The entry without its opening comments, and without "whybase"."""
    for opening in (_COMMENT_LINES, _PREAMBLE):
        if match := opening.match(entry):
            entry = entry[match.end() :]
    return entry


def _first_word(entry: str) -> str:
    match = re.match(r"\w+", _trimmed(entry))
    return match.group().lower() if match else ""


def _starts_command(line: str) -> bool:
    return line[:1].isalpha() and _first_word(line) in {*cli.commands, *_ALIASES, "what", "how"}


def _lacks_only_semicolon(entry: str) -> bool:
    """Whether the last statement is finished, rightly or wrongly, as SQLite's parser sees it."""
    with closing(sqlite3.connect(":memory:")) as parser:
        parser.set_authorizer(lambda *_: sqlite3.SQLITE_IGNORE)
        try:
            parser.execute(f"EXPLAIN {statements(entry[sql_start(entry) :])[-1]}")
        except (sqlite3.Error, IndexError) as error:
            return not str(error).startswith(("incomplete input", "unrecognized token"))
    return True
