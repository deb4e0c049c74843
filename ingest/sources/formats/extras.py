"""The heavy readers' libraries, which come with the extra `formats`."""

from importlib import import_module
from typing import Any

from whybase.errors import WhybaseError
from whybase.ingest.sources.inputs import Input


def optional_library(module: str, file: Input) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise WhybaseError(
            f'Reading {file.name} needs the extra "formats". Install it from the whybase folder '
            'with: pip install ".[formats]"'
        ) from None
