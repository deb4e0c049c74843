"""The commands that make, change and verify files, from `build` to `check`."""

from pathlib import Path
from typing import Any

import click
from rich.console import RenderableType
from rich.filesize import decimal

from whybase.repl.commands.options import EXTRACTOR_NAMES, workers_option
from whybase.repl.output import terminal
from whybase.repl.output.result import Result
from whybase.repl.output.terminal import counted
from whybase.repl.registry import PATH, action
from whybase.repl.session import Session
from whybase.repl.views.dry_run import dry_run_view

_extractor_option = click.option(
    "--extractor",
    type=EXTRACTOR_NAMES,
    help="What finds the causal links. Default: the file's own, or else accurate.",
)
_scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Use a Dask cluster: tcp://HOST:PORT."
)


@action(
    examples=[
        "build reports.db examples/reports.csv",
        "build tickets.db tickets.xlsx --text-field Summary --text-field Resolution",
        "build wiki.db wiki/ --extractor fast",
        "build books.db books/ more-books.jsonl.gz --no-parse",
    ]
)
@click.argument("file", type=PATH)
@click.argument("sources", nargs=-1, required=True, type=PATH, metavar="SOURCE...")
@click.option(
    "--text-field",
    "text_fields",
    multiple=True,
    metavar="NAME",
    help="The column or key that holds the text. Can repeat.",
)
@click.option("--id-field", metavar="NAME", help="The column or key that names each report.")
@click.option("--cause-field", metavar="NAME", help="A column that states each report's cause.")
@click.option(
    "--effect-field",
    metavar="NAME",
    help="The column that says what it led to. Default: the title, or else the first sentence.",
)
@click.option(
    "--header-row",
    type=click.IntRange(0),
    metavar="N",
    help="The row of a table that holds its column names; 0 for none. Default: found.",
)
@click.option(
    "--date-order",
    type=click.Choice(["day-first", "month-first"]),
    help="How to read a date such as 01/02/2024. Default: as other dates show.",
)
@click.option(
    "--decimal-mark",
    type=click.Choice(["point", "comma"]),
    help="How to read a number such as 1.500. Default: as other numbers show.",
)
@click.option("--replace", is_flag=True, help="Take ids with unrelated text as new versions.")
@click.option("--keep-both", is_flag=True, help="Take them as other reports, and replace nothing.")
@click.option("--restore", is_flag=True, help="Let in documents that were removed.")
@click.option("--dry-run", is_flag=True, help="Show what would be read and changed, and stop.")
@workers_option
@click.option("--no-parse", is_flag=True, help="Leave out the causal links, which need a model.")
@_extractor_option
@_scheduler_option
@click.option(
    "--marker-patterns",
    type=click.Choice(["all", "plain"]),
    help="plain counts only [Arg1 marker Arg2]. Default: as the file has it, or else all.",
)
def build(file: Path, sources: tuple[Path, ...], no_parse: bool, **options: Any) -> Result:
    """Create FILE from text, or add text to it.

    A SOURCE is a file, a folder, a glob, nltk:NAME, or - for standard input. An interrupted build
    leaves FILE as it was, and the same command resumes it.
    """
    from whybase import ingest
    from whybase.repl.output.progress_bar import watching

    with watching() as watch:
        summary = ingest.build(file, sources, parse=not no_parse, progress=watch, **options)
    if summary.preview:
        return Result(data=summary, view=list(dry_run_view(summary, file)), notes=summary.notes)
    changes = [f"Added {counted(summary.added, 'document')}"]
    if summary.replaced:
        changes.append(f"replaced {counted(summary.replaced, 'old version')}")
    if summary.unchanged:
        changes.append(f"skipped {summary.unchanged:,} unchanged")
    totals = [
        counted(summary.documents, "document"),
        counted(summary.words, "word"),
        counted(summary.causal_links, "causal link"),
        counted(summary.temporal_links, "temporal link"),
    ]
    view: list[RenderableType] = [
        f"{', '.join(changes)} in {summary.seconds:,.1f} s.",
        f"{file} ({decimal(file.stat().st_size)}) holds {', '.join(totals)}.",
    ]
    if summary.questions:
        session = click.get_current_context().ensure_object(Session)
        view += ["", "Start with `overview`, or ask:"]
        view += [terminal.pastable(session.line_for(each, file)) for each in summary.questions]
    return Result(data=summary, view=view, notes=summary.notes)


@action(examples=["remove reports.db R-007 R-012", "remove reports.db --source 2024.csv"])
@click.argument("file", type=PATH)
@click.argument("names", nargs=-1, metavar="[ID...]")
@click.option("--source", type=PATH, help="Take only its documents; alone, all of them.")
@click.option("--all", "every_match", is_flag=True, help="Take those that share an ID or a source.")
@workers_option
def remove(file: Path, names: tuple[str, ...], **options: Any) -> Result:
    """Take documents out of FILE, text and all.

    They stay out of later builds and merges, until `build --restore`.
    """
    if not names and options["source"] is None:
        raise click.UsageError("Give the ID of a document, or --source PATH.")
    from whybase import ingest
    from whybase.repl.output.progress_bar import watching

    with watching() as watch:
        removed = ingest.remove(file, names or None, progress=watch, **options)
    return Result({"removed": removed}, [f"Removed {counted(removed, 'document')} from {file}."])


@action(examples=["merge all.db north.db south.db"])
@click.argument("out", type=PATH)
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@workers_option
def merge(out: Path, files: tuple[Path, ...], workers: int | None) -> Result:
    """Join files into the new file OUT, without parsing again."""
    from whybase import ingest
    from whybase.repl.output.progress_bar import watching

    with watching() as watch:
        documents = ingest.merge(out, files, workers=workers, progress=watch)
    return Result({"documents": documents}, [f"{out} holds {counted(documents, 'document')}."])


@action(examples=["pack reports.db small.db", "pack reports.db counts-only.db --no-text"])
@click.argument("file", type=PATH)
@click.argument("out", type=PATH)
@click.option("--no-text", is_flag=True, help="Leave out every sentence, span and field.")
@click.option(
    "--min-documents",
    type=click.IntRange(1),
    metavar="N",
    help="With --no-text, keep only what N documents share. Default: 3.",
)
def pack(file: Path, out: Path, no_text: bool, min_documents: int | None) -> Result:
    """Make a small copy of FILE to ship.

    OUT answers questions but cannot be added to.
    """
    from whybase import ingest

    summary = ingest.pack(file, out, text=not no_text, min_documents=min_documents)
    before, after = decimal(summary.bytes_before), decimal(summary.bytes_after)
    view = [f"Packed {file} ({before}) into {out} ({after})."]
    return Result(data=summary, view=view, notes=summary.notes)


@action(examples=["upgrade reports.db", "upgrade reports.db --keep-links"])
@click.argument("file", type=PATH)
@click.option("--keep-links", is_flag=True, help="Only migrate: do not read the text again.")
@_extractor_option
@workers_option
@_scheduler_option
def upgrade(file: Path, **options: Any) -> Result:
    """Bring FILE up to date, and read its text again.

    It needs none of the sources. An interrupted upgrade leaves FILE as it was, and the same
    command resumes it.
    """
    from whybase import ingest
    from whybase.repl.output.progress_bar import watching

    with watching() as watch:
        summary = ingest.upgrade(file, progress=watch, **options)
    view = [f"{file} has format {summary.format}."]
    if summary.documents:
        view.append(
            f"Read {counted(summary.documents, 'document')} again in {summary.seconds:,.1f} s: "
            f"{counted(summary.causal_links, 'causal link')}, "
            f"where there were {summary.causal_links_before:,}."
        )
    return Result(data=summary, view=view, notes=summary.notes)


@action(examples=["check reports.db"])
@click.argument("file", type=PATH, required=False)
@click.option("-k", "--kb", "named", type=PATH, metavar="FILE", help="The same as FILE.")
@workers_option
@click.pass_obj
def check(session: Session, named: Path | None, file: Path | None, workers: int | None) -> Result:
    """Verify a file, and that its counts agree with its text."""
    from whybase import ingest
    from whybase.repl.output.progress_bar import watching

    file = file or named or session.path or session.knowledge_base().path
    with watching() as watch:
        summary = ingest.check(file, workers=workers, progress=watch)
    if not summary.ok:
        view = [*summary.problems, f"{file} is damaged. Copy it again, or rebuild it."]
    elif summary.recounted:
        view = [f"{file} is ok: its pages are sound, and its counts agree with its text."]
    else:
        view = [f"{file} is ok: its pages are sound. It is packed, so it cannot be recounted."]
    return Result(data=summary, view=view, failed=not summary.ok)
