"""Labelled pairs in named columns: DISRPT's .rels, and a plain table of two texts and a label."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from whybase.errors import WhybaseError
from whybase.ingest.learning.datasets.labelled_pairs import (
    Malformed,
    PairRecord,
    is_kind,
    relation_of,
)
from whybase.ingest.sources.tables.table import Row, Table, column

_TEXT_NAMES = [
    ("first", "second"),
    *((f"{name}1", f"{name}2") for name in ("arg", "argument", "text", "sentence", "sent", "s")),
    *((f"{name}_a", f"{name}_b") for name in ("text", "sentence")),
    *((f"first_{name}", f"second_{name}") for name in ("text", "sentence")),
]
_LABEL_NAMES = ("label", "relation", "sense", "class")
COLUMN_NAMES = ("unit1_txt", "Arg1_RawText", *_LABEL_NAMES, *chain(*_TEXT_NAMES))


def read_rels(table: Table, file: str) -> Iterator[PairRecord | Malformed]:
    names = ("unit1_txt", "unit2_txt", "orig_label", "rel_type", "doc", "s1_toks", "s2_toks")
    places = {name: place for name in names if (place := column(table, name)) is not None}
    # Older files have no rel_type, and so cannot tell implicit from explicit.
    if missing := [name for name in names if name not in places]:
        raise WhybaseError(
            f"{file} lacks the column {', '.join(missing)}. Use a DISRPT file of 2025 or later."
        )
    for line, cells in table.rows:
        if len(cells) != len(table.names):
            yield Malformed(line, f"{len(cells)} fields where the header has {len(table.names)}")
            continue
        first, second, sense, kind, document, sentence1, sentence2 = (
            cells[place] for place in places.values()
        )
        yield PairRecord(line, first, second, sense, kind, document, sentence1 != sentence2)


def read_plain(table: Table, file: str) -> Iterator[PairRecord | Malformed]:
    rows = list(table.rows)
    # A first row of short texts can pass for a header; a label gives it away.
    if table.header and any(map(relation_of, table.header.cells)):
        rows.insert(0, table.header)
    label, first, second = _plain_columns(table, rows, file)
    document = column(table, "document", "doc")
    # Where a column tells Implicit from Explicit, the explicit rows must stay out.
    kinds = Counter(place for row in rows for place, cell in enumerate(row.cells) if is_kind(cell))
    kind = next((place for place, n in kinds.items() if place != label and 2 * n > len(rows)), None)
    for line, cells in rows:
        if len(cells) != len(table.names):
            yield Malformed(line, f"{len(cells)} fields where the table has {len(table.names)}")
            continue
        yield PairRecord(
            line,
            cells[first],
            cells[second],
            cells[label],
            kind="implicit" if kind is None else cells[kind],
            document="" if document is None else cells[document],
        )


def _plain_columns(table: Table, rows: list[Row], file: str) -> tuple[int, int, int]:
    """The places of the label and the two texts: by name, or else by what the columns hold."""
    contents = [
        [cells[place] for _, cells in rows if len(cells) > place]
        for place in range(len(table.names))
    ]
    labels = [sum(map(bool, map(relation_of, cells))) for cells in contents]
    label = column(table, *_LABEL_NAMES)
    if any(labels) and (label is None or not labels[label]):
        label = labels.index(max(labels))
    texts = [
        place
        for place, cells in enumerate(contents)
        if place != label and 2 * sum(" " in cell for cell in cells) > len(cells)
    ]
    for names in _TEXT_NAMES:
        named = [place for name in names if (place := column(table, name)) is not None]
        texts = named if len(named) == 2 else texts
    if label is None or len(texts) != 2:
        raise WhybaseError(
            f"{file} is in no known layout of labelled relations. For a plain table, name its "
            "columns first, second and label, where a label is comparison, contingency, expansion "
            "or temporal."
        )
    return label, texts[0], texts[1]
