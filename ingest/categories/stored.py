"""Reads and writes the tables `aliases` and `categories`, each as a dictionary."""

from whybase.database.store import Store
from whybase.ingest.storage.rows import insert_rows


def stored_aliases(store: Store, database: str = "main") -> dict[str, str]:
    """Each word, and the phrase that it stands for."""
    return dict(map(tuple, store.rows(f"SELECT word, phrase FROM {database}.aliases")))


def stored_phrases(store: Store, database: str = "main") -> dict[str, str]:
    """Each phrase, and the name of its category."""
    return dict(map(tuple, store.rows(f"SELECT phrase, name FROM {database}.categories")))


def save_aliases(store: Store, aliases: dict[str, str]) -> None:
    _update(store, "main.aliases", "word", stored_aliases(store), aliases)


def save_phrases(store: Store, phrases: dict[str, str]) -> None:
    _update(store, "main.categories", "phrase", stored_phrases(store), phrases)


def _update(store: Store, table: str, key: str, old: dict[str, str], new: dict[str, str]) -> None:
    """Rows that stay are left alone, since the user may have added a column."""
    gone = [[each] for each, _ in old.items() - new.items()]
    store.connection.executemany(f"DELETE FROM {table} WHERE {key} = ?", gone)
    insert_rows(store, table, sorted(new.items() - old.items()))
