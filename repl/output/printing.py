"""Writes a result to standard output: for people, as JSON or as CSV."""

import dataclasses
import json
import math
import sys
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any, Literal

from whybase.printable import UNPRINTABLE
from whybase.repl.output import terminal
from whybase.repl.output.result import Result, Rows
from whybase.repl.output.safe_csv import write_csv
from whybase.tabular.rows import distinct_names

Format = Literal["json", "csv"]


def write(result: Result, output: Format | None) -> None:
    if output == "json" and isinstance(result.data, Rows):
        _stream_json(result.data)
    elif output == "json":
        print(_json(result.data, indent=2))
    elif output == "csv" and result.rows:
        write_csv(sys.stdout, result.rows.columns, result.rows.values)
    elif callable(result.view):
        result.view()
    else:
        terminal.show(*result.view)
    sys.stdout.flush()
    for note in result.notes:
        terminal.note(note)


def _stream_json(rows: Rows) -> None:
    keys, opening = distinct_names(rows.columns), "["
    for row in rows.values:
        print(opening, _json(dict(zip(keys, row, strict=True))), sep="", end="")
        opening = ",\n "
    print("[]" if opening == "[" else "]")


def _json(value: Any, indent: int | None = None) -> str:
    text = json.dumps(_plain(value), ensure_ascii=False, indent=indent)
    return UNPRINTABLE.sub(lambda match: f"\\u{ord(match.group()):04x}", text)


def _plain(value: Any) -> Any:
    """The same value in the types that JSON has."""
    if isinstance(value, float) and not math.isfinite(value):
        # JSON has no word for these; JavaScript's Number() and Python's float() read the strings.
        return None if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, PurePath):
        return str(value)
    if dataclasses.is_dataclass(value):
        shown = (field.name for field in dataclasses.fields(value) if field.repr)
        return {name: _plain(getattr(value, name)) for name in shown}
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in (sorted(value) if isinstance(value, set) else value)]
