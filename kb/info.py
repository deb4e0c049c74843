"""What a file holds, where that came from, and whom it credits."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from whybase import schema
from whybase.answers.filters.fields import field_names
from whybase.database.store import LAYERS, Store
from whybase.english.function_words import STOP_WORDS
from whybase.english.tokens import fold
from whybase.tabular import Block, Heading, Rows, Tabular
from whybase.tabular.rows import one_cell

# char(1114111) is the last code point, so the range is that of a prefix.
_FORMS_STARTING = """
SELECT form, count FROM forms WHERE form >= ?1 AND form < ?1 || char(1114111)
AND form NOT IN (SELECT value FROM json_each(?2)) ORDER BY count DESC, form LIMIT ?3
"""
_SOURCES = """
SELECT source, count(*) AS documents FROM document_sources
GROUP BY source ORDER BY documents DESC, source
"""


@dataclass(frozen=True)
class Credit:
    name: str
    credit: str
    licence: str


@dataclass(frozen=True)
class Lexicon(Credit):
    entries: int


@dataclass(frozen=True)
class SourceSize:
    name: str
    documents: int


@dataclass(frozen=True)
class StoredModel:
    task: str
    name: str
    missing_layers: list[str]  # it answers only where this is empty


@dataclass(frozen=True)
class Info(Tabular):
    path: str
    bytes: int
    format: int
    packed: bool
    layers: list[str]
    # Of the text that was counted, whether or not the file still holds it.
    documents: int
    sentences: int
    words: int
    # Of what the file holds.
    vocabulary: int
    causal_pairs: int
    temporal_pairs: int
    sources: list[SourceSize]
    fields: list[str]
    imported_pairs: dict[str, int]
    models: list[StoredModel]
    lexicons: list[Lexicon]
    credits: list[Credit]
    own_tables: list[str]
    settings: dict[str, Any]

    def rows(self) -> Rows:
        """One row of the file's figures."""
        return Rows.of(Info, [self])

    def _blocks(self) -> Iterator[Block]:
        yield from (Heading(self.path), self.rows().without("path"))
        named = {"Layers": self.layers, "Fields": self.fields, "Your tables": self.own_tables}
        yield from (f"{what}: {one_cell(names)}" for what, names in named.items() if names)
        parts: dict[str, list[Any]] = {
            "Sources": self.sources,
            "Models": [model for model in self.models if not model.missing_layers],
            "Lexicons": self.lexicons,
            "Credits": self.credits,
        }
        for heading, records in parts.items():
            if records:
                yield from (Heading(heading), Rows.of(type(records[0]), records))


def describe(store: Store) -> Info:
    imported = store.rows("SELECT source, count(*) AS pairs FROM imported_pairs GROUP BY 1")
    tables = store.rows("SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') ORDER BY 1")
    settings = {name: json.loads(v) for name, v in store.rows("SELECT name, value FROM settings")}
    layers, ours = store.layers, schema.objects()
    return Info(
        path=str(store.absolute_path.resolve()),
        bytes=store.absolute_path.stat().st_size,
        format=store.stored_format,
        packed=bool(settings.get("packed")),
        layers=[layer for layer in LAYERS if layer in layers],
        documents=settings.get("documents", 0),
        sentences=settings.get("sentences", 0),
        words=settings.get("tokens", 0),
        vocabulary=store.value("SELECT count(*) FROM words"),
        causal_pairs=store.value("SELECT count(*) FROM causal_pairs"),
        temporal_pairs=store.value("SELECT count(*) FROM temporal_pairs"),
        sources=[SourceSize(*row) for row in store.rows(_SOURCES)],
        fields=field_names(store),
        imported_pairs={row["source"]: row["pairs"] for row in imported},
        models=[
            StoredModel(task, name, sorted(set(json.loads(needed)) - layers))
            for task, name, needed in store.rows("SELECT task, name, layers FROM models")
        ],
        lexicons=[
            Lexicon(*row)
            for row in store.rows("SELECT name, credit, licence, entries FROM lexicons")
        ],
        credits=credits(store),
        own_tables=[n for (n,) in tables if n not in ours and not n.startswith("sqlite_")],
        settings=settings,
    )


def words_starting(store: Store, prefix: str, limit: int) -> dict[str, int]:
    """The commonest forms that begin with `prefix`, other than stop words, with their counts."""
    forms = store.rows(_FORMS_STARTING, [fold(prefix), json.dumps(list(STOP_WORDS)), limit])
    return dict(map(tuple, forms))


def credits(store: Store) -> list[Credit]:
    return [Credit(*row) for row in store.rows("SELECT name, credit, licence FROM credits")]
