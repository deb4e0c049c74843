"""Reaches the values of a nested record, in lists of objects and Jira's rich text too."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from whybase.ingest.sources.cleaning import PART_BREAK
from whybase.ingest.sources.formats.atlassian import is_rich_text, rich_text

# The keys that lead to a value. EACH stands for every object of a list.
Field = tuple[str, ...]
EACH = "[]"

_MAX_DEPTH = 6


def spelt(field: Field) -> str:
    """A field as users write it: "updates[].message"."""
    return ".".join(field).replace(f".{EACH}", EACH)


def leaves(value: Any, above: Field = ()) -> Iterator[tuple[Field, Any]]:
    """Each field with its value. A field inside a list has a list of values."""
    if len(above) >= _MAX_DEPTH or isinstance(value, str) or (above and is_rich_text(value)):
        yield above, value
    elif isinstance(value, Mapping):
        for key, item in value.items():
            if isinstance(key, str):
                yield from leaves(item, (*above, key))
    elif isinstance(value, list) and any(isinstance(item, Mapping) for item in value):
        gathered = defaultdict(list)
        for item in filter(lambda item: isinstance(item, Mapping), value):
            for field, leaf in leaves(item, (*above, EACH)):
                gathered[field].append(leaf)
        yield from gathered.items()
    else:
        yield above, value


def take(container: Any, field: Field) -> tuple[Any, Any]:
    """A field's value, and a copy of the container without it: the original may be the user's."""
    key, *below = field
    if key == EACH and isinstance(container, list):
        taken = [take(item, field[1:]) for item in container]
        return [value for value, _ in taken], [rest for _, rest in taken]
    if not isinstance(container, Mapping) or key not in container:
        return None, container
    rest = dict(container)
    if not below:
        return rest.pop(key), rest
    value, rest[key] = take(rest[key], field[1:])
    return value, rest


def as_text(value: object, depth: int = _MAX_DEPTH) -> str:
    """A string, rich text, or a list of them as separate parts. Other values hold no text."""
    if isinstance(value, str):
        return value
    if isinstance(value, list) and depth:
        return PART_BREAK.join(filter(None, (as_text(item, depth - 1) for item in value)))
    return rich_text(value) if is_rich_text(value) else ""
