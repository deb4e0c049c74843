"""The results that are lists, tuples and dicts. They behave as those do, and are also `Tabular`."""

from collections.abc import Iterator

from whybase.answers.categories import Alias, Category
from whybase.answers.document_causes import DocumentCause
from whybase.answers.documents import LINK_COLUMNS, Document
from whybase.answers.results import Edge, Evidence
from whybase.choice import Quote
from whybase.info import Credit
from whybase.tabular import Block, Rows, Tabular
from whybase.tabular.rows import distinct_names, one_cell


class Statements(tuple[Evidence, ...], Tabular):
    def rows(self) -> Rows:
        columns = dict.fromkeys(["cause", "effect", "sentence", "document", "kind", "pattern"], str)
        values = (
            [
                *(span and e.sentence[slice(*span)] for span in (e.cause_span, e.effect_span)),
                *(e.sentence, e.document, e.kind, e.pattern, e.hedged, e.score),
            ]
            for e in self
        )
        return Rows.typed({**columns, "hedged": bool, "score": float}, values)


class Documents(tuple[Document, ...], Tabular):
    def rows(self) -> Rows:
        return Rows.typed(LINK_COLUMNS, (row for each in self for row in each.rows().values))

    def _blocks(self) -> Iterator[Block]:
        return (block for each in self for block in each._blocks())


class Edges(list[Edge], Tabular):
    def rows(self) -> Rows:
        return Rows.of(Edge, self)


class DocumentCauses(list[DocumentCause], Tabular):
    def rows(self) -> Rows:
        own = Rows.of(DocumentCause, self)
        if not any(row.title for row in self):
            own = own.without("title")
        fields = self[0].fields if self else ()
        # A pivot table ignores the case of its headings, and many sources have a "CAUSE".
        names = [f"{name} (field)" if name.lower() in own.columns else name for name in fields]
        values = (
            [*cells, *map(one_cell, row.fields.values())]
            for cells, row in zip(own.values, self, strict=True)
        )
        return Rows(distinct_names([*own.columns, *names]), values, own.types)


class Categories(list[Category], Tabular):
    def rows(self) -> Rows:
        figures = dict.fromkeys(["documents", "as_cause", "as_effect"], int)
        values = ([c.name, c.documents, c.as_cause, c.as_effect, one_cell(c.phrases)] for c in self)
        return Rows.typed({"category": str, **figures, "phrases": str}, values)


class Aliases(list[Alias], Tabular):
    def rows(self) -> Rows:
        return Rows.of(Alias, self)


class Quotes(list[Quote], Tabular):
    def rows(self) -> Rows:
        return Rows.of(Quote, self)


class Credits(list[Credit], Tabular):
    def rows(self) -> Rows:
        return Rows.of(Credit, self)


class Tables(dict[str, list[str]], Tabular):
    def rows(self) -> Rows:
        values = ([table, one_cell(columns)] for table, columns in self.items())
        return Rows.typed({"table": str, "columns": str}, values)


class WordCounts(dict[str, int], Tabular):
    def rows(self) -> Rows:
        return Rows.typed({"word": str, "count": int}, self.items())


class PhraseCounts(dict[str, int], Tabular):
    def rows(self) -> Rows:
        return Rows.typed({"phrase": str, "links": int}, self.items())


class FieldNames(list[str], Tabular):
    def rows(self) -> Rows:
        return Rows.typed({"field": str}, zip(self))


class Questions(tuple[str, ...], Tabular):
    def rows(self) -> Rows:
        return Rows.typed({"question": str}, zip(self))
