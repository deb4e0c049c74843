"""The one registry of commands, which feeds the command line, the REPL, help and completion.

Every module in `commands/` is imported at start-up, and registers its commands like this:

    @query(examples=["causes engine failure"], csv=True, why=True)
    @words_argument("phrase")
    def causes(kb: KnowledgeBase, phrase: str) -> Result:
        "What brings PHRASE about."
"""

import os
import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

import click
from click.core import ParameterSource

from whybase.answers.questions.full_questions import is_question
from whybase.errors import WhybaseError
from whybase.knowledge_base import KnowledgeBase
from whybase.repl.output import printing
from whybase.repl.output.result import Result
from whybase.repl.session import NO_SQL, Session

# The headings of `help`, in order.
ASK, SHARE, CATEGORIES, BUILD, MODELS, REPL = SECTIONS = (
    "Ask",
    "Inspect and share",
    "Your own categories",
    "Build",
    "Train and measure",
    "In the REPL",
)


class _Path(click.Path):
    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        # No shell stands between the REPL and "~/reports.db".
        return Path(os.path.expanduser(value))  # noqa: PTH111 (Path's raises for "~$draft.docx")


# The type of every argument that names a file. Whatever opens the file explains what is wrong.
PATH = _Path()


class Command(click.Command):
    section = ASK
    examples: Sequence[str] = ()

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # No option has a space in its name: "-- a comment" opens a query, "- It rained" a text.
        # A leading space stops Click from taking those for options.
        marked = [f" {arg}" if re.match(r"-[\w-]*\s", arg) else arg for arg in args]
        return super().parse_args(ctx, marked)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = (each for each in self.params if isinstance(each, click.Option))
        records = filter(None, (option.get_help_record(ctx) for option in options))
        # Click would add "[x>=1]" to every count.
        rows = [(names, re.sub(r"\s*\[\S*x[<>]=\d+\]", "", text)) for names, text in records]
        if rows:
            with formatter.section("Options"):
                formatter.write_dl(rows)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        prefix = "" if ctx.ensure_object(Session).in_repl or self.section == REPL else "whybase "
        if self.examples:
            with formatter.section("Examples"):
                for example in self.examples:
                    formatter.write(f"  {prefix}{example}\n")


class CommandGroup(click.Group):
    section = MODELS

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0].lower()
        if self is cli and asks_in_words(args):
            return super().resolve_command(ctx, ["ask", *args])
        return super().resolve_command(ctx, ["why" if name == "why?" else name, *args[1:]])

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for section in SECTIONS:
            listed = [
                (name.ljust(8), command.get_short_help_str(limit=formatter.width))
                for name, command in self.commands.items()
                if getattr(command, "section", None) == section and not command.hidden
            ]
            if listed:
                with formatter.section(section):
                    formatter.write_dl(listed)


def _file_option(*, changed: bool = False, envvar: str | None = None) -> click.Option:
    help = "The knowledge base. Default: WHYBASE_KB" + ("." if changed else " or the starter.")
    names = ["-k", "--kb", "kb_path"]
    return click.Option(names, type=PATH, metavar="FILE", help=help, envvar=envvar)


@click.group(
    "whybase",
    cls=CommandGroup,
    params=[_file_option(envvar="WHYBASE_KB")],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="whybase", message="whybase %(version)s")
@click.pass_context
def cli(context: click.Context, kb_path: Path | None) -> None:
    """Ask a body of text what causes what. With no command, open the REPL.

    A question in plain words needs no command: whybase -k reports.db "why do pumps fail?"
    """
    session: Session = context.obj
    typed_file = context.get_parameter_source("kb_path") is ParameterSource.COMMANDLINE
    if not session.in_repl:
        session.path = kb_path
    elif typed_file or context.invoked_subcommand is None:
        raise click.UsageError("Put -k after the command, or change files with `open FILE`.")


train = CommandGroup("train", help="Fit models to labelled data, and store them in a file.")
evaluate = CommandGroup("evaluate", help="Score a model on labelled data.")
cli.add_command(train)
cli.add_command(evaluate)

Register = Callable[[Callable[..., Result | None]], Command]


def query(
    name: str | None = None,
    *,
    examples: Sequence[str],
    group: CommandGroup = cli,
    section: str = ASK,
    csv: bool = False,
    why: bool = False,
    sql: bool = False,
) -> Register:
    """Register a command that reads. Its function gets the open KnowledgeBase first.

    `csv`, `why` and `sql` add those options, which its Result must then be able to serve.
    """

    def register(function: Callable[..., Result | None]) -> Command:
        def run(session: Session, kb_path: Path | None, **options: Any) -> None:
            output = _pop_format(options)
            row = options.pop("why_row", None)
            as_sql = options.pop("why_sql", False)
            explain = options.pop("why", False) or row is not None or as_sql
            if as_sql and not sql:
                raise WhybaseError(NO_SQL)
            kb = session.knowledge_base(kb_path)
            if why:
                session.remember(None)  # if this question fails, `why` must not explain the last
            result = function(kb, **options)
            if why and result:
                session.remember(result)
            _finish(result, output)
            if explain and result and result.why:
                # Beside JSON or CSV, the evidence must stay out of the pipe.
                session.why(row, sql=as_sql, everything=not session.at_prompt, stderr=bool(output))

        extra = [_file_option(), *_format_flags(csv), *(_why_flags(sql) if why else ())]
        return _add(group, name, function, run, extra, section, examples)

    return register


def action(
    name: str | None = None,
    *,
    examples: Sequence[str],
    group: CommandGroup = cli,
    section: str = BUILD,
    csv: bool = False,
    target: bool = False,
) -> Register:
    """Register a command that writes. With `target`, its function gets the path of -k first."""

    def register(function: Callable[..., Result | None]) -> Command:
        def run(session: Session, kb_path: Path | None = None, **options: Any) -> None:
            output = _pop_format(options)
            paths = [ChosenFile(session, kb_path).own_path()] if target else []
            _finish(function(*paths, **options), output)

        extra = [*([_file_option(changed=True)] if target else ()), *_format_flags(csv)]
        return _add(group, name, function, run, extra, section, examples)

    return register


class ChosenFile(NamedTuple):
    """The file of -k, or else the session's. It is not opened until it is needed."""

    session: Session
    kb_path: Path | None

    def knowledge_base(self) -> KnowledgeBase:
        return self.session.knowledge_base(self.kb_path)

    def own_path(self) -> Path:
        if path := self.kb_path or self.session.path:
            return path
        raise WhybaseError("The starter cannot be changed. Name a file of your own with -k FILE.")


def query_or_action(*, examples: Sequence[str]) -> Register:
    """Register a command that lists or writes, by its arguments. It gets a ChosenFile first."""

    def register(function: Callable[..., Result | None]) -> Command:
        def run(session: Session, kb_path: Path | None, **options: Any) -> None:
            output = _pop_format(options)
            _finish(function(ChosenFile(session, kb_path), **options), output)

        extra = [_file_option(changed=True), *_format_flags(csv=True)]
        return _add(cli, None, function, run, extra, CATEGORIES, examples)

    return register


def control(name: str | None = None, *, examples: Sequence[str]) -> Register:
    """Register a command that steers the REPL. Its function gets the Session first."""
    return lambda function: _add(cli, name, function, function, [], REPL, examples)


def asks_in_words(arguments: Sequence[str]) -> bool:
    """Whether a line is a question for `ask`, and does not begin with a command."""
    first, *rest = (word.lower() for word in arguments)
    if first.rstrip("?") == "why":  # `why 3 --all` pages through evidence
        return any(re.match(r"(?!-).*[^\W\d]", word) for word in rest)
    words = [first, *takewhile(lambda word: not word.startswith("-"), rest)]
    is_command = first in cli.commands and words[:2] != ["show", "me"]
    return not is_command and is_question(" ".join(words))


class Words(click.Argument):
    """Several words that make one text."""


def words_argument(name: str, *, required: bool = True) -> Callable[[Any], Any]:
    """An argument of one or more words that need no quotes. The function gets one string."""
    return click.argument(
        name,
        cls=Words,
        nargs=-1,
        required=required,
        metavar=name.upper() if required else f"[{name.upper()}]",
        callback=lambda context, parameter, words: " ".join(words),
    )


force_option = click.option("--force", is_flag=True, help="Replace the output file if it exists.")


def _add(
    group: CommandGroup,
    name: str | None,
    function: Callable[..., Any],
    run: Callable[..., object],
    extra: list[click.Option],
    section: str,
    examples: Sequence[str],
) -> Command:
    command = click.command(name, cls=Command)(function)
    command.callback = click.pass_obj(run)
    command.params.extend(extra)
    command.section = section if group is cli else group.section
    command.examples = examples
    group.add_command(command)
    return command


def _format_flags(csv: bool) -> list[click.Option]:
    as_json = click.Option(["--json", "as_json"], is_flag=True, help="Print JSON.")
    as_csv = click.Option(["--csv", "as_csv"], is_flag=True, help="Print CSV.")
    return [as_json, as_csv] if csv else [as_json]


def _why_flags(sql: bool) -> list[click.Option]:
    return [
        click.Option(["--why"], is_flag=True, help="Also show the evidence."),
        click.Option(
            ["--why-row"], type=click.IntRange(1), metavar="N", help="Also show that for row N."
        ),
        click.Option(
            ["--sql", "why_sql"],
            is_flag=True,
            hidden=not sql,
            help="Show the queries as the evidence, ready to paste.",
        ),
    ]


def _pop_format(options: dict[str, Any]) -> printing.Format | None:
    as_json, as_csv = options.pop("as_json"), options.pop("as_csv", False)
    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, not both.")
    return "json" if as_json else "csv" if as_csv else None


def _finish(result: Result | None, output: printing.Format | None) -> None:
    if result:
        printing.write(result, output)
        if result.failed:
            raise click.exceptions.Exit(1)
