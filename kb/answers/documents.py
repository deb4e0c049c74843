"""`show`: a document, with the links that were read in it."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from whybase.answers.results import Span
from whybase.database.caching import cached
from whybase.database.integer_arrays import Integers, read_columns
from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.tabular import Block, Heading, Rows, Tabular
from whybase.tabular.rows import one_cell

_NEAR_NAMES = 5
LINK_COLUMNS = {
    **dict.fromkeys(["document", "cause", "effect", "kind", "stance", "pattern"], str),
    "score": float,
    "sentence": str,
}

_DOCUMENTS = "SELECT * FROM documents WHERE {} ORDER BY id"
_CAUSAL = """
    SELECT sentence_id, cause, effect, pattern,
           CASE WHEN cause_unknown THEN 'unknown' WHEN negated THEN 'negated'
                WHEN hedged THEN 'hedged' ELSE 'asserted' END,
           kind, score,
           cause_shift, cause_start, cause_end, effect_shift, effect_start, effect_end
    FROM causal_claims WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id
"""
_TEMPORAL = """
    SELECT sentence_id, earlier_phrase, later_phrase, signal, 'asserted', 'sequence', NULL,
           earlier_shift, earlier_start, earlier_end, 0, later_start, later_end
    FROM temporal_claims WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id
"""


@dataclass(frozen=True)
class Place:
    sentence: int  # index into the document's sentences
    span: Span


@dataclass(frozen=True)
class Link:
    kind: str  # stated, implied or sequence
    stance: str  # asserted, hedged, negated, or unknown where the cause is said to be
    score: float | None
    cause: str  # in a sequence, the earlier event
    effect: str
    pattern: str
    cause_at: Place | None
    effect_at: Place


@dataclass(frozen=True)
class Sentence:
    paragraph: int
    text: str


@dataclass(frozen=True)
class Document(Tabular):
    name: str
    title: str | None
    metadata: dict[str, Any]
    sentences: tuple[Sentence, ...]
    links: tuple[Link, ...]
    original: str | None  # the text as it came, if cleaning took anything out of it

    def rows(self) -> Rows:
        """A row for each link."""
        rows = [
            [
                *(self.name, link.cause or None, link.effect, link.kind, link.stance),
                *(link.pattern, link.score, self._passage(link)),
            ]
            for link in self.links
        ]
        return Rows.typed(LINK_COLUMNS, rows)

    def _passage(self, link: Link) -> str:
        ends = [place.sentence for place in (link.cause_at, link.effect_at) if place]
        return " ".join(sentence.text for sentence in self.sentences[min(ends) : max(ends) + 1])

    def _blocks(self) -> Iterator[Block]:
        yield Heading(" · ".join(filter(None, [self.name, self.title])))
        fields = (item for item in self.metadata.items() if item[1] is not None)
        yield " · ".join(f"{name}: {one_cell(value)}" for name, value in fields)
        for _, paragraph in groupby(self.sentences, key=lambda sentence: sentence.paragraph):
            yield " ".join(sentence.text for sentence in paragraph)
        yield from (Heading("Links"), self.rows().without("document", "sentence"))


def show(store: Store, name: str) -> tuple[Document, ...]:
    """The documents with this name, or else with this title. Two sources may share a name."""
    store.require("sentences", "show")
    for condition in ("name = ?1", "name = ?1 COLLATE NOCASE OR title = ?1 COLLATE NOCASE"):
        if rows := store.rows(_DOCUMENTS.format(condition), [name.strip()]):
            return tuple(_document(store, row) for row in rows)
    holding = "SELECT name FROM documents ORDER BY instr(lower(name), lower(?)) = 0, id LIMIT ?"
    near = ", ".join(other for (other,) in store.rows(holding, [name, _NEAR_NAMES]))
    raise WhybaseError(
        f'No document is named "{name}". Evidence gives the name after each sentence; '
        f"here are some: {near}."
    )


@cached
def _sentences_of_claims(store: Store, table: str) -> list[Integers]:
    """The claims' ids and their sentences'. An index would take room in every file."""
    return read_columns(store, ["id", "sentence_id"], table)


def _document(store: Store, row: sqlite3.Row) -> Document:
    extent = [row["first_sentence"], row["last_sentence"]]
    query = "SELECT id, paragraph, text FROM sentences WHERE id BETWEEN ? AND ?"
    sentences = store.rows(query, extent)
    index = {sentence["id"]: place for place, sentence in enumerate(sentences)}
    links = []
    for table, claims in (("causal_claims", _CAUSAL), ("temporal_claims", _TEMPORAL)):
        ids, told_in = _sentences_of_claims(store, table)
        own = ids[(extent[0] <= told_in) & (told_in <= extent[1])].tolist()
        for sentence_id, cause, effect, pattern, *rest in store.rows(claims, [json.dumps(own)]):
            stance, kind, score, *ends = rest
            cause_at, effect_at = (
                Place(index[sentence_id + shift], (start, end))
                for shift, start, end in (ends[:3], ends[3:])
            )
            known = None if stance == "unknown" else cause_at
            links.append(Link(kind, stance, score, cause, effect, pattern, known, effect_at))
    return Document(
        name=row["name"],
        title=row["title"],
        metadata=json.loads(row["metadata"]),
        sentences=tuple(Sentence(paragraph, text) for _, paragraph, text in sentences),
        links=tuple(sorted(links, key=lambda link: link.effect_at.sentence)),
        original=row["original"],
    )
