"""Chooses the field and the periods of a trend, where the user names none."""

from whybase.answers.filters.conditions import documents_where
from whybase.answers.filters.fields import Field, field_key, fields
from whybase.answers.rates.periods import MONTHS_IN, dates_of
from whybase.database.store import Store

# The span that gives eight of each period, enough to tell a steady course from a bend.
_FEWEST_MONTHS = {"year": 7 * 12, "quarter": 7 * 3, "month": 0}
# A mistyped year must not turn a few months into decades, so this share is ignored at each end.
_STRAYS = 0.02


def timeline(store: Store, where: str | None = None) -> str | None:
    """A `--by` such as "year(date)". None with no obvious field, or if the dates span no time."""
    if "sentences" not in store.layers or (field := _dating_field(store)) is None:
        return None
    found = dates_of(store, field)
    scope = documents_where(store, where).tolist() if where else found
    dated = [found[id_] for id_ in scope if id_ in found]
    if not dated:
        return None
    months, strays = sorted(each.month for each in dated), int(_STRAYS * len(dated))
    span = months[-1 - strays] - months[strays]
    finest = min(each.months for each in dated)
    # A field of whole years has no quarters, however few years it spans.
    units = [unit for unit in _FEWEST_MONTHS if MONTHS_IN[unit] >= finest]
    unit = next((unit for unit in units if span >= _FEWEST_MONTHS[unit]), units[-1])
    return f"{unit}({field.name})" if span else None


def _dating_field(store: Store) -> Field | None:
    """The one date that most documents have, or else a field named just "date" or "year"."""
    every = fields(store)
    half = store.setting("documents", 0) / 2
    dates = [field for field in every if field.type == "date" and field.documents > half]
    dates = [field for field in dates if field.ambiguous or len(dates_of(store, field)) > half]
    plain = [field for field in dates if len(dates) == 1 or field_key(field.name) == "date"]
    plain += [field for field in every if field_key(field.name) == "year"]
    return next((field for field in plain if not field.ambiguous), None)
