"""Stores the stem of each spelling, for the view `word_forms`."""

from whybase.database.store import Store


def fill_missing_stems(store: Store) -> None:
    """Needs no text, so it serves a packed file too."""
    store.connection.create_function("stem_of", 1, store.morphology.stem)
    store.connection.execute("UPDATE main.forms SET stem = stem_of(form) WHERE stem = ''")
