"""Rows as a pandas DataFrame. pandas is optional and slow to load, so it is imported on use."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from whybase.errors import WhybaseError
from whybase.tabular.rows import Rows, distinct_names

if TYPE_CHECKING:
    import pandas

# These all allow missing values, so one absent count does not turn its column into floats.
_DTYPES = {str: "string", int: "Int64", float: "float64", bool: "boolean"}
_INT64 = range(-(2**63), 2**63)


def data_frame(rows: Rows) -> "pandas.DataFrame":
    try:
        import pandas
    except ImportError as error:
        raise WhybaseError(
            "to_pandas() needs pandas. Install it with: pip install pandas"
        ) from error
    values, columns = list(rows.values), {}
    for at, name in enumerate(distinct_names(rows.columns)):
        cells = [row[at] for row in values]
        dtype = _DTYPES.get(rows.types.get(at) or _shared_type(cells), "object")
        columns[name] = pandas.Series(cells, dtype=dtype)
    return pandas.DataFrame(columns)


def _shared_type(cells: Sequence[Any]) -> type:
    """For SQL's columns and documents' fields. `object` keeps mixed values as they are."""
    kinds = {type(cell) for cell in cells if cell is not None}
    if any(type(cell) is int and cell not in _INT64 for cell in cells):
        return object
    if kinds == {int, float}:
        return float
    return kinds.pop() if len(kinds) == 1 else object
