"""One module for each family of commands. Keep slow imports inside the functions that need them."""

import importlib
import pkgutil

# `help` lists commands as they were registered, so these modules must not import one another.
_FIRST_IN_HELP = ("overview", "causes", "compare", "sketch_and_path", "find_and_show", "report")


def register_all() -> None:
    for name in (*_FIRST_IN_HELP, *(module.name for module in pkgutil.iter_modules(__path__))):
        importlib.import_module(f"{__name__}.{name}")
