"""`group`, `ungroup`, `alias` and `unalias`."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from whybase.errors import WhybaseError
from whybase.repl.commands.options import limit_option
from whybase.repl.output.result import Result, Rows
from whybase.repl.output.safe_csv import save_csv
from whybase.repl.output.terminal import counted
from whybase.repl.registry import PATH, ChosenFile, force_option, query_or_action, words_argument
from whybase.repl.views import categories as views

_WORDINGS = 10
_CHANGED = "Added {added}, and removed {removed:,}."


def _table_options(function: Callable[..., Any]) -> Callable[..., Any]:
    for option in [
        force_option,
        click.option("--export", "output", type=PATH, metavar="CSV", help="Save yours as a table."),
        click.option("--replace", is_flag=True, help="With --import: keep only the table's."),
        click.option("--import", "source", type=PATH, metavar="CSV", help="Add those of a table."),
    ]:
        function = option(function)
    return function


@query_or_action(
    examples=[
        'group Weather wind rain "heavy snow"',
        "group Weather",
        "group --export categories.csv",
        "group --import categories.csv",
    ]
)
@click.argument("name", required=False)
@click.argument("phrases", nargs=-1, metavar="[PHRASE]...")
@_table_options
@limit_option(_WORDINGS, "Wordings to list")
def group(
    file: ChosenFile,
    name: str | None,
    phrases: tuple[str, ...],
    source: Path | None,
    replace: bool,
    output: Path | None,
    force: bool,
    limit: int,
) -> Result:
    """Count PHRASEs under a category of your own, or list yours.

    Quote a NAME or PHRASE of several words, or put commas between the phrases. A phrase takes its
    rewordings and narrower wordings: wind takes "gusty wind", but not "wind turbine".
    """
    _check_usage(name, source, replace, output)
    if output:
        return _exported(file, views.phrase_rows(file.knowledge_base().categories()), output, force)
    if not (source or phrases):
        return _categories(file, name, limit)
    from whybase import ingest

    if source:
        summary = ingest.import_categories(file.own_path(), source, replace=replace)
        changed = _CHANGED.format(added=counted(summary.added, "phrase"), removed=summary.removed)
        view = [changed, *views.listing(summary.categories)]
    else:
        summary = ingest.group(file.own_path(), name or "", _phrases(phrases), wordings=limit)
        view = views.category(*summary.categories)
    return Result(summary, view, views.phrase_rows(summary.categories), notes=summary.notes)


@query_or_action(examples=["ungroup Weather rain", "ungroup Weather"])
@click.argument("name", required=False)
@click.argument("phrases", nargs=-1, metavar="[PHRASE]...")
def ungroup(file: ChosenFile, name: str | None, phrases: tuple[str, ...]) -> Result:
    """Take PHRASEs out of a category, or delete the category.

    Their wordings go back to whybase's own groups.
    """
    if name is None:
        return _categories(file, None, _WORDINGS)
    from whybase import ingest

    summary = ingest.ungroup(file.own_path(), name, _phrases(phrases) or None)
    removed = f"Removed {counted(summary.removed, 'phrase')}"
    view: list[Any] = [f"{removed}, and the category {name}."]
    if summary.categories:
        view = [f"{removed}.", *views.category(*summary.categories)]
    return Result(summary, view, views.phrase_rows(summary.categories), notes=summary.notes)


@query_or_action(
    examples=["alias wx weather", "alias f/a flight attendant", "alias --import glossary.csv"]
)
@click.argument("word", required=False)
@words_argument("phrase", required=False)
@_table_options
def alias(
    file: ChosenFile,
    word: str | None,
    phrase: str,
    source: Path | None,
    replace: bool,
    output: Path | None,
    force: bool,
) -> Result:
    """Read WORD as PHRASE, or list the words that are read so.

    The list includes the abbreviations that whybase has learnt from the text. To switch one of
    those off, give the word as its own PHRASE.
    """
    _check_usage(word, source, replace, output)
    if output:
        found = file.knowledge_base().aliases()
        own = [(each.word, each.phrase) for each in found if each.source != "learnt"]
        return _exported(file, Rows(["word", "phrase"], own), output, force)
    if not (source or phrase):
        return _aliases(file, word)
    from whybase import ingest

    if source:
        summary = ingest.import_aliases(file.own_path(), source, replace=replace)
        added = counted(summary.added, "alias", "es")
        view = [_CHANGED.format(added=added, removed=summary.removed)]
    else:
        summary = ingest.alias(file.own_path(), word or "", phrase)
        view = [views.alias(*summary.aliases)]
    return Result(summary, view, views.alias_rows(summary.aliases), notes=summary.notes)


@query_or_action(examples=["unalias wx flt"])
@click.argument("words", nargs=-1, metavar="[WORD]...")
def unalias(file: ChosenFile, words: tuple[str, ...]) -> Result:
    """Delete aliases of your own."""
    if not words:
        return _aliases(file, None)
    from whybase import ingest

    summary = ingest.unalias(file.own_path(), words)
    view = [f"Removed {counted(summary.removed, 'alias', 'es')}."]
    return Result(summary, view, views.alias_rows(summary.aliases), notes=summary.notes)


def _categories(file: ChosenFile, name: str | None, wordings: int) -> Result:
    found = file.knowledge_base().categories(name, wordings)
    if name is not None and not found:
        raise WhybaseError(f'There is no category "{name}". To make it: group "{name}" PHRASE...')
    view = views.listing(found) if name is None else views.category(*found)
    notes = [] if found else ["There are no categories yet. To make one: group NAME PHRASE..."]
    return Result(found, view, views.phrase_rows(found), notes=notes)


def _aliases(file: ChosenFile, word: str | None) -> Result:
    found = file.knowledge_base().aliases(word)
    if word is not None and not found:
        raise WhybaseError(f'There is no alias "{word}". To make it: alias {word} PHRASE')
    notes = [] if found else ["There are no aliases yet. To make one: alias WORD PHRASE"]
    return Result(found, views.aliases(found), views.alias_rows(found), notes=notes)


def _exported(file: ChosenFile, rows: Rows, output: Path, force: bool) -> Result:
    values = list(rows.values)
    save_csv(output, Rows(rows.columns, values), file.knowledge_base().path, force=force)
    note = f"Wrote {counted(len(values), 'row')} to {output}."
    return Result(data={"file": output}, view=[], notes=[note])


def _phrases(arguments: Sequence[str]) -> list[str]:
    """The arguments or, if they are single words with commas, one list for `ingest` to split."""
    joined = " ".join(arguments)
    is_list = re.search(r",(?!\d)", joined) and " " not in "".join(arguments)
    return [joined] if is_list else list(arguments)


def _check_usage(
    first: str | None, source: Path | None, replace: bool, output: Path | None
) -> None:
    if sum(each is not None for each in (first, source, output)) > 1:
        raise click.UsageError("Give arguments, --import or --export, but only one of them.")
    if replace and not source:
        raise click.UsageError("--replace goes with --import.")
