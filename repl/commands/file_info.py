"""`info`."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.filesize import decimal
from rich.padding import Padding
from rich.text import Text

from whybase.info import Credit, Info
from whybase.knowledge_base import KnowledgeBase
from whybase.repl.output import terminal
from whybase.repl.output.result import Result
from whybase.repl.output.terminal import counted
from whybase.repl.registry import SHARE, query

# A folder of text files is thousands of sources; --json lists them all.
_LISTED_SOURCES = 10


@query(examples=["info", "info -k reports.db --json"], section=SHARE)
def info(kb: KnowledgeBase) -> Result:
    """Show a file's path, contents, sources and credits."""
    found = kb.info()
    return Result(data=found, view=_view(found))


def _view(info: Info) -> Iterator[RenderableType]:
    yield Text(info.path, terminal.HEADING)
    text = [(info.documents, "document"), (info.sentences, "sentence"), (info.words, "word")]
    held = [
        (info.vocabulary, "distinct word"),
        (info.causal_pairs, "causal pair"),
        (info.temporal_pairs, "temporal pair"),
    ]
    facts = {
        "File": [decimal(info.bytes), f"format {info.format}", *["packed"] * info.packed],
        "Built from": [counted(*each) for each in text],
        "Holds": [counted(*each) for each in held],
        "Layers": info.layers,
        "Fields": info.fields,
        "Imported": [f"{name} ({counted(n, 'pair')})" for name, n in info.imported_pairs.items()],
        "Models: choose": _models(info, "choose"),
        "Models: relate": _models(info, "relate"),
        "Your tables": info.own_tables,
    }
    rows = [(Text(key, terminal.QUIET), ", ".join(items)) for key, items in facts.items() if items]
    yield terminal.table(["", ""], rows, header=False)

    sources = [(s.name, counted(s.documents, "document")) for s in info.sources[:_LISTED_SOURCES]]
    if unlisted := info.sources[_LISTED_SOURCES:]:
        documents = sum(source.documents for source in unlisted)
        sources.append((f"and {len(unlisted):,} more", counted(documents, "document")))
    yield from _section("Sources", sources)
    yield from _section("Credits", [_credit(credit) for credit in info.credits])
    yield from _section("Lexicons", [_credit(lexicon) for lexicon in info.lexicons])


def _models(info: Info, task: str) -> list[str]:
    return [
        model.name + "".join(f" (needs {layer})" for layer in model.missing_layers)
        for model in info.models
        if model.task == task
    ]


def _credit(credit: Credit) -> tuple[str, Text]:
    return credit.name, Text.assemble(credit.credit, (f" · {credit.licence}", terminal.QUIET))


def _section(title: str, rows: Sequence[Sequence[object]]) -> Iterator[RenderableType]:
    if rows:
        yield Text(f"\n{title}", terminal.HEADING)
        yield Padding.indent(terminal.table(["", ""], rows, header=False), 2)
