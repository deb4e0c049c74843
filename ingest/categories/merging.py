"""Joins the categories and aliases of the files of a merge."""

from pathlib import Path

from whybase.answers.categories import category_key
from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.ingest.categories.aliases import fault_in
from whybase.ingest.categories.groups import meaning_of
from whybase.ingest.categories.stored import stored_aliases, stored_phrases
from whybase.ingest.storage.rows import insert_rows

_EXAMPLES = 5


def join_categories(store: Store, database: str, path: Path) -> None:
    """Take over those of the attached file. A name keeps the letter case that it had first."""
    conflicts = _join_aliases(store, database)
    store.forget()  # phrases are compared by the lexicons and aliases that have just come
    conflicts += _join_phrases(store, database)
    if conflicts:
        more = f"; and {len(conflicts) - _EXAMPLES:,} more" if conflicts[_EXAMPLES:] else ""
        raise WhybaseError(
            f"{path} differs from the files before it: {'; '.join(conflicts[:_EXAMPLES])}{more}. "
            "Nothing was merged. Make them agree with `group`, `ungroup`, `alias` or `unalias`."
        )
    if fault := fault_in(stored_aliases(store)):
        raise WhybaseError(f"{path} was not merged, because of its aliases. {fault}")


def _join_aliases(store: Store, database: str) -> list[str]:
    """Add the attached file's aliases, and return the conflicts in words."""
    ours, theirs = stored_aliases(store), stored_aliases(store, database)
    insert_rows(store, "main.aliases", (row for row in theirs.items() if row[0] not in ours))
    return [
        f'"{word}" stands for "{phrase}", not "{ours[word]}"'
        for word, phrase in theirs.items()
        if ours.get(word, phrase) != phrase
    ]


def _join_phrases(store: Store, database: str) -> list[str]:
    """Add the phrases of the attached file's categories, and return the conflicts in words."""
    ours, conflicts = stored_phrases(store), []
    spellings = {category_key(name): name for name in ours.values()}
    by_meaning = {meaning_of(store, phrase): name for phrase, name in ours.items()}
    for phrase, spelt in stored_phrases(store, database).items():
        name = spellings.get(category_key(spelt), spelt)
        if (owner := ours.get(phrase) or by_meaning.get(meaning_of(store, phrase), name)) != name:
            conflicts.append(f'"{phrase}" is in {spelt}, not {owner}')
        elif phrase not in ours:
            insert_rows(store, "main.categories", [(phrase, name)])
    return conflicts
