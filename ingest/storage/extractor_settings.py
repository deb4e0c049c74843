"""A file's links all come from one extractor, which its settings name."""

from collections.abc import Mapping
from typing import Any

from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.ingest.links.extractors import DEFAULT_EXTRACTOR


def extractor_settings(store: Store) -> dict[str, str]:
    """The extractor behind the file's causal links, and its model's version, where it has any."""
    names = ("extractor", "extractor_model") if "links" in store.layers else ()
    return {name: value for name in names if (value := store.setting(name))}


def extractor_for(store: Store, asked: str | None) -> str:
    """The extractor with which to add to a file, or to make a new one."""
    own = extractor_settings(store).get("extractor")
    if own and asked not in (None, own):
        raise WhybaseError(
            f"{store.path} was read with the extractor {own}, and its counts would not compare "
            f"with those of {asked}. Leave out --extractor, or first read it all again: "
            f"whybase upgrade {store.path} --extractor {asked}"
        )
    return own or asked or DEFAULT_EXTRACTOR


def mark_if_mixed(store: Store, settings: Mapping[str, Any]) -> dict[str, None]:
    """A setting to add if the file was read with another model than the one in `settings`.

    It blanks the extractor's version, so that every writing command advises `upgrade`.
    """
    own = extractor_settings(store).get("extractor_model")
    is_mixed = own and own != settings.get("extractor_model", own)
    return {"extractor_version": None} if is_mixed else {}


def join_extractors(settings: dict[str, Any], store: Store) -> None:
    """Add a file's extractor to the settings of a merge."""
    for name, value in extractor_settings(store).items():
        if settings.setdefault(name, value) != value and name == "extractor":
            raise WhybaseError(
                f"{store.path} was read with the extractor {value}, and the files before it with "
                f"{settings[name]}. Their counts would not compare. First run: "
                f"whybase upgrade {store.path} --extractor {settings[name]}"
            )
    settings |= mark_if_mixed(store, settings)
