"""How the user asked for a source to be read."""

import shlex
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from whybase.errors import WhybaseError
from whybase.ingest.sources.tables.column_names import name_key, text_keys


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left empty is worked out from the source."""

    text_fields: Sequence[str] = ()
    id_field: str | None = None
    header_row: int | None = None  # as a spreadsheet numbers it; 0 if there is no header
    cause_field: str | None = None
    effect_field: str | None = None
    date_order: str | None = None  # for a date such as 01/02/2024
    decimal_mark: str | None = None  # for a number such as 1.500

    def __post_init__(self) -> None:
        names = self.text_fields
        object.__setattr__(self, "text_fields", (names,) if isinstance(names, str) else (*names,))
        if (self.header_row or 0) < 0:
            raise WhybaseError("--header-row counts from 1. Use 0 for a table with no header.")
        if self.date_order not in (None, "day-first", "month-first"):
            raise WhybaseError("--date-order is day-first or month-first.")
        if self.decimal_mark not in (None, "point", "comma"):
            raise WhybaseError("--decimal-mark is point or comma.")

    @property
    def notation(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.date_order, self.decimal_mark)))

    @property
    def field_names(self) -> list[str]:
        named = (*self.text_fields, self.id_field, self.cause_field, self.effect_field)
        return [name for name in named if name]

    def given(self) -> dict[str, Any]:
        values = {option.name: getattr(self, option.name) for option in fields(ReadOptions)}
        return {name: value for name, value in values.items() if value not in (None, ())}

    def as_typed(self) -> str:
        """These options as they are given on the command line."""
        given = [("text_field", name) for name in self.text_fields]
        given += [item for item in self.given().items() if item[0] != "text_fields"]
        return " ".join(f"--{k.replace('_', '-')} {shlex.quote(str(v))}" for k, v in given)

    def over(self, earlier: "ReadOptions") -> Self:
        """These options, with those that are left empty taken from `earlier`."""
        return replace(self, **(earlier.given() | self.given()))

    def within(self, columns: Collection[str]) -> "ReadOptions":
        """These options, without the field names that a table of these columns lacks."""
        keys = {key for column in columns for key in text_keys(column)}
        lacking = {name for name in self.field_names if name_key(name) not in keys}
        kept = {option: value for option, value in self.given().items() if value not in lacking}
        kept["text_fields"] = [name for name in self.text_fields if name not in lacking]
        return ReadOptions(**kept)


# Given a table's columns and first records, the options that one like it was read with.
Recall = Callable[[Sequence[str], Sequence[Mapping[str, Any]]], ReadOptions]


@dataclass(frozen=True)
class Wanted(ReadOptions):
    """The options as a reader gets them. One file among several may lack a field that is named."""

    all_required: bool = True
    recall: Recall | None = None


ANY_TEXT = Wanted()
