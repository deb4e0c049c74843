"""One flat table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self, get_type_hints

_CELL_TYPES = {hint: kind for kind in (str, int, float, bool) for hint in (kind, kind | None)}


@dataclass(frozen=True)
class Rows:
    columns: Sequence[str]
    values: Iterable[Sequence[Any]]
    # By column number. Declared, so that a DataFrame's types hold where it has no values to go by.
    types: Mapping[int, type] = field(default_factory=dict)

    @classmethod
    def typed(cls, columns: Mapping[str, type], values: Iterable[Sequence[Any]]) -> Self:
        """Each column is of str, int, float or bool, and any cell may be None."""
        return cls(list(columns), values, dict(enumerate(columns.values())))

    @classmethod
    def of(cls, record_type: type, records: Iterable[Any]) -> Self:
        """A row for each dataclass, with those of its fields that hold a single value."""
        hints = get_type_hints(record_type)
        columns = {name: _CELL_TYPES[hint] for name, hint in hints.items() if hint in _CELL_TYPES}
        return cls.typed(columns, ([getattr(each, name) for name in columns] for each in records))

    def without(self, *names: str) -> "Rows":
        kept = [at for at, name in enumerate(self.columns) if name not in names]
        return Rows(
            [self.columns[at] for at in kept],
            ([row[at] for at in kept] for row in self.values),
            {new: self.types[old] for new, old in enumerate(kept) if old in self.types},
        )


def one_cell(value: Any) -> Any:
    """The value or, if it is a list of several, their text: "Mill; Harbour"."""
    return "; ".join(map(str, value)) if isinstance(value, list | tuple) else value


def distinct_names(columns: Sequence[str]) -> list[str]:
    """Keys for a row as a dict. A second column called "word" becomes "word_2"."""
    names: list[str] = []
    for column in columns:
        name, number = column, 1
        while name in names or (number > 1 and name in columns):
            number += 1
            name = f"{column}_{number}"
        names.append(name)
    return names
