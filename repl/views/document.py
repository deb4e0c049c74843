"""Draws the result of `show`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.text import Text

from whybase.repl.output import terminal
from whybase.repl.output.terminal import CAUSE, EFFECT, HEADING, QUIET
from whybase.repl.views.why import how_told
from whybase.tabular.rows import one_cell

if TYPE_CHECKING:
    from whybase.answers import Document


def document_view(document: Document) -> Iterator[RenderableType]:
    yield Text("  ".join(filter(None, [document.name, document.title])), HEADING)
    given = ((name, value) for name, value in document.metadata.items() if value is not None)
    values = {name: " ".join(str(one_cell(value)).split()) for name, value in given}
    if fields := [f"{name}: {value}" for name, value in values.items() if value]:
        yield Text(" · ".join(fields), QUIET)
    for paragraph in _paragraphs(document):
        yield from ("", paragraph)
    if document.links:
        yield from ("", terminal.table(["", "", ""], _link_rows(document), header=False))
    if document.original:
        original = "\n".join(document.original.splitlines())
        yield from ("", Text("As it came, before cleaning", HEADING), Text(original, QUIET))
    yield ""


def _paragraphs(document: Document) -> Iterator[Text]:
    """The text with the ends of its links marked. A link's number follows its effect's sentence."""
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
    pairs = zip(document.sentences, texts, strict=True)
    for _, paragraph in groupby(pairs, key=lambda pair: pair[0].paragraph):
        yield Text(" ").join(text for _, text in paragraph)


def _link_rows(document: Document) -> Iterator[list[Text]]:
    for number, link in enumerate(document.links, 1):
        first, second = ("", "") if link.kind == "sequence" else (CAUSE, EFFECT)
        arrow = "then" if link.kind == "sequence" else "↛" if link.stance == "negated" else "→"
        ends = [(link.cause or "?", first), (f" {arrow} ", QUIET), (link.effect, second)]
        how = how_told(link.kind, link.pattern)
        how += "" if link.stance == "asserted" else f" · {link.stance}"
        yield [Text(f"[{number}]", QUIET), Text.assemble(*ends), Text(how, QUIET)]
