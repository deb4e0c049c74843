"""`find` and `show`: the text itself."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Any

from rich.console import Console, ConsoleOptions, RenderableType
from rich.text import Text

from whybase.repl.commands.causes import limit_option, where_option
from whybase.repl.output import terminal
from whybase.repl.output.result import Result
from whybase.repl.output.terminal import CAUSE, EFFECT, HEADING, QUIET, counted
from whybase.repl.registry import query, words_argument
from whybase.repl.views.answer_scope import no_evidence
from whybase.repl.views.why import how_told

if TYPE_CHECKING:
    from whybase.answers import Concordance, Document
    from whybase.answers.concordance import Hit
    from whybase.knowledge_base import KnowledgeBase

# With less room than this for the text, or with piped output's endless line, nothing is aligned.
_ALIGNED_WIDTHS = range(40, 400)


@query(examples=["find heat wave", "find seal --limit 50"], csv=True)
@words_argument("words")
@limit_option(20, "The most lines")
@where_option
def find(kb: KnowledgeBase, words: str, **options: Any) -> Result:
    """Each place where WORDS stand together, in any inflection."""
    result = kb.find(words, **options)
    return Result(result, _concordance_view(result), result.rows(), notes=result.notes)


def _concordance_view(result: Concordance) -> Iterator[RenderableType]:
    if not result.hits:
        yield no_evidence(result.suggestions)
        return
    total = "too many sentences to count"
    if result.count is not None and result.documents is not None:
        total = f"{counted(result.count, 'hit')} in {counted(result.documents, 'document')}"
    shown = "" if len(result.hits) == result.count else f"; the first {len(result.hits):,} follow"
    yield terminal.heading(result.words, total + shown)
    yield _Lines(result.hits)


@dataclass(frozen=True)
class _Lines:
    """Hits with their words in one column, and as much on each side as there is room for."""

    hits: Sequence[Hit]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        name_width = max(len(hit.document) for hit in self.hits)
        room = options.max_width - name_width - 2
        for hit in self.hits:
            text = Text(hit.sentence)
            text.stylize(CAUSE, *hit.span)
            if room in _ALIGNED_WIDTHS:
                start, end = hit.span
                left = max(room - (end - start), 0) // 2
                lead = hit.sentence[:start]
                lead = lead.rjust(left) if len(lead) <= left else f"…{lead[len(lead) - left + 1 :]}"
                text = Text.assemble(lead, text[start:])
                text.truncate(room, overflow="ellipsis")
            yield Text.assemble((hit.document.ljust(name_width + 2), QUIET), text)


@query(examples=["show R-007"])
@words_argument("document")
def show(kb: KnowledgeBase, document: str) -> Result:
    """A document, by its name or title, with its links marked."""
    found = kb.show(document)
    notes = [f"{len(found)} documents have that name."] if len(found) > 1 else []
    if kb.setting("packed"):
        notes.append("This file is packed, so it has only the sentences that hold a link.")
    blocks = (block for one in found for block in _document_view(one))
    return Result({"documents": found}, blocks, notes=notes)


def _document_view(document: Document) -> Iterator[RenderableType]:
    yield Text("  ".join(filter(None, [document.name, document.title])), HEADING)
    values = {name: " ".join(str(value).split()) for name, value in document.metadata.items()}
    if fields := [
        f"{name}: {value}" for name, value in values.items() if value not in ("", "None")
    ]:
        yield Text(" · ".join(fields), QUIET)

    texts = [Text(sentence.text) for sentence in document.sentences]
    marks: list[list[str]] = [[] for _ in texts]
    for number, link in enumerate(document.links, 1):
        marks[link.effect_at.sentence].append(str(number))
        for place, style in ((link.effect_at, EFFECT), (link.cause_at, CAUSE)):
            if place:
                marked = "underline" if link.kind == "sequence" else style
                texts[place.sentence].stylize(marked, *place.span)
    for text, numbers in zip(texts, marks, strict=True):
        text.append(f" [{','.join(numbers)}]" if numbers else "", QUIET)
    paragraphs = zip(document.sentences, texts, strict=True)
    for _, paragraph in groupby(paragraphs, key=lambda pair: pair[0].paragraph):
        yield from ("", Text(" ").join(text for _, text in paragraph))

    rows = []
    for number, link in enumerate(document.links, 1):
        first, second = ("", "") if link.kind == "sequence" else (CAUSE, EFFECT)
        arrow = "then" if link.kind == "sequence" else "↛" if link.stance == "negated" else "→"
        ends = [
            (link.cause or "?", first),
            (f" {arrow} ", QUIET),
            (link.effect, second),
        ]
        how = how_told(link.kind, link.pattern)
        how += "" if link.stance == "asserted" else f" · {link.stance}"
        rows.append([Text(f"[{number}]", QUIET), Text.assemble(*ends), Text(how, QUIET)])
    if rows:
        yield from ("", terminal.table(["", "", ""], rows, header=False))
    if document.original:
        original = "\n".join(document.original.splitlines())
        yield from ("", Text("As it came, before cleaning", HEADING), Text(original, QUIET))
    yield ""
