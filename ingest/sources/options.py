"""How the user asked for a source to be read."""

from collections.abc import Sequence
from dataclasses import dataclass

from whybase.errors import WhybaseError


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left empty is worked out from the source."""

    text_fields: Sequence[str] = ()
    id_field: str | None = None
    header_row: int | None = None  # as a spreadsheet numbers it; 0 if there is no header
    cause_field: str | None = None
    effect_field: str | None = None

    def __post_init__(self) -> None:
        names = self.text_fields
        object.__setattr__(self, "text_fields", (names,) if isinstance(names, str) else (*names,))
        if (self.header_row or 0) < 0:
            raise WhybaseError("--header-row counts from 1. Use 0 for a table with no header.")

    @property
    def field_names(self) -> list[str]:
        named = (*self.text_fields, self.id_field, self.cause_field, self.effect_field)
        return [name for name in named if name]


@dataclass(frozen=True)
class Wanted(ReadOptions):
    """The options as a reader gets them. One file among several may lack a field that is named."""

    all_required: bool = True


ANY_TEXT = Wanted()
