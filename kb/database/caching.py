"""Remembers what was computed from a file, until the file changes."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from whybase.database.store import Store

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


def cached(
    function: Callable[Concatenate[Store, Arguments], Returned],
) -> Callable[Concatenate[Store, Arguments], Returned]:
    """Like `functools.cache`, for a function whose first argument is a Store."""

    @wraps(function)
    def remembering(store: Store, /, *arguments: Any, **options: Any) -> Returned:
        key = (function, arguments, *options.items())
        if key not in store.cache:
            store.cache[key] = function(store, *arguments, **options)
        return store.cache[key]

    return remembering
