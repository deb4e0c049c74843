"""Finds the fields of text that hold several values in one cell, as in "Fatigue; Weather"."""

import re
from collections import Counter

from whybase.answers.filters.fields import NAME, TITLE, Field, Value, field_values
from whybase.database.caching import cached
from whybase.database.store import Store
from whybase.english.tokens import fold

# Commas, slashes and "and" stand inside single values too often: "Smith, John", "N/A".
_SEPARATOR = re.compile(r"[;|]")
_VALUE = re.compile(r"(?:&#?\w+;|\([^()]*\)|\[[^\[\]]*\]|[^;|])+")
# Room for a label with its path, such as "Aircraft Equipment Problem / Less Severe".
_MAX_MEAN_WORDS = 12
# In PHMSA's fields of free text, up to 1 cell in 100 has a semicolon. So few need more proof.
_RARE_SHARE = 0.05
# The share of the parts that must look like labels: as a rule, and where so few cells are split.
_LABEL_SHARE, _LABEL_SHARE_IF_RARE = 0.5, 0.8


@cached
def split_values(store: Store, field: Field) -> dict[int, list[Value]]:
    """The documents that have a cell with several values, and those values."""
    if field.type != "text" or field in (NAME, TITLE):
        return {}
    cells = field_values(store, field)
    split = {
        id: [part for cell in own for part in _parts(cell)]
        for id, own in cells.items()
        if any(isinstance(cell, str) and _SEPARATOR.search(cell) for cell in own)
    }
    if not split:
        return {}
    uses = Counter(fold(str(value)) for own in (cells | split).values() for value in own)
    parts = [fold(str(part)) for own in split.values() for part in own]
    is_rare = len(split) < _RARE_SHARE * len(cells)
    least_share = _LABEL_SHARE_IF_RARE if is_rare else _LABEL_SHARE
    return split if _are_labels(parts, uses, least_share) else {}


def _parts(cell: Value) -> list[Value]:
    parts = map(str.strip, _VALUE.findall(cell)) if isinstance(cell, str) else ()
    return [part for part in parts if part] or [cell]


def _are_labels(parts: list[str], uses: Counter[str], least_share: float) -> bool:
    """Whether the parts are short and used again, unlike the clauses of free text."""
    words = [len(part.split()) for part in parts]
    labels = sum(uses[part] > 1 or size == 1 for part, size in zip(parts, words, strict=True))
    sentences = sum(part[-1] in ".!?" and size > 2 for part, size in zip(parts, words, strict=True))
    is_short = sum(words) <= _MAX_MEAN_WORDS * len(parts)
    return is_short and labels >= least_share * len(parts) and 4 * sentences < len(parts)
