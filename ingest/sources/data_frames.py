"""Records from the tables of pandas, pyarrow and Polars, none of which is imported here."""

from collections.abc import Iterable
from typing import Any


def frame_records(frame: Any) -> tuple[Iterable[Any], str | None]:
    """The rows of a table, with the field that its index has become if that can name them.

    Anything else is returned as it is.
    """
    if hasattr(frame, "to_batches"):
        return (row for batch in frame.to_batches() for row in batch.to_pylist()), None
    for method in ("to_pylist", "to_dicts"):
        if hasattr(frame, method):
            return getattr(frame, method)(), None
    if not hasattr(frame, "reset_index"):
        return frame, None
    index = frame.index
    # Unnamed numbers are the rows' positions, perhaps from before a filter.
    is_position = index.dtype.kind in "iu" and index.name is None
    if not hasattr(frame, "columns"):
        if is_position:
            return frame, None
        frame = frame.to_frame("text")
    if is_position or index.name in frame.columns:
        return frame.to_dict("records"), index.name if index.is_unique else None
    table = frame.reset_index()
    is_id = index.is_unique and index.nlevels == 1 and index.dtype.kind != "M"  # not dates
    return table.to_dict("records"), table.columns[0] if is_id else None
