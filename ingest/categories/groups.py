"""`group` and `ungroup`: the user's own categories."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from whybase.answers.categories import Category, categories, category_key
from whybase.answers.matching.topic import read_topic
from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.ingest.categories.entries import Entry, as_stored, refuse_too_many
from whybase.ingest.categories.outcomes import Outcomes
from whybase.ingest.categories.stored import save_phrases, stored_phrases
from whybase.ingest.categories.tables import CATEGORIES, read_entries
from whybase.ingest.grouping.categories import DISPLACED, apply_categories
from whybase.ingest.storage.workspace import writing
from whybase.phrases.concepts import concepts_of

# No phrase of a link has these, so they part the phrases of a list. "1,000" is a number.
_BETWEEN_PHRASES = re.compile(r"[;|\n]|(?<!\d),|,(?!\d)")
_MAX_LISTED = 30
_IS_OURS = "SELECT 1 FROM main.concept_groups WHERE name = ?"


@dataclass(frozen=True)
class GroupSummary:
    categories: list[Category]  # those that were named, as they are now
    added: int  # phrases
    removed: int
    notes: list[str]


def group(
    path: str | Path, name: str, phrases: str | Iterable[str], *, wordings: int = 10
) -> GroupSummary:
    """Count the phrases under `name` from now on. One that is in another category moves."""
    listed = [phrases] if isinstance(phrases, str) else list(phrases)
    return _add(path, [Entry(name, phrase) for phrase in listed or [""]], [], wordings=wordings)


def import_categories(
    path: str | Path, source: str | Path, *, replace: bool = False
) -> GroupSummary:
    """Add all the rows of a table, or none. With `replace`, they are the only ones afterwards."""
    return _add(path, *read_entries(source, CATEGORIES), replace=replace)


def ungroup(
    path: str | Path, name: str, phrases: str | Iterable[str] | None = None
) -> GroupSummary:
    """Take phrases out of a category or, if `phrases` is None, delete it."""
    with writing(path, brief=True) as store:
        stored = stored_phrases(store)
        own = [phrase for phrase in stored if category_key(stored[phrase]) == category_key(name)]
        if not own:
            raise _no_category(store, name, stored)
        unwanted = set(own)
        if phrases is not None:
            listed = [phrases] if isinstance(phrases, str) else phrases
            entries = _tidied(Entry(name, phrase) for phrase in listed)
            unwanted = {phrase for entry in entries for phrase in _among(store, entry, own)}
        save_phrases(store, {phrase: stored[phrase] for phrase in stored if phrase not in unwanted})
        apply_categories(store)
        return GroupSummary(categories(store, name), 0, len(unwanted), [])


def meaning_of(store: Store, phrase: str) -> Hashable:
    """A key that is equal for phrases that take the same wordings: "leak" and "leaks"."""
    try:
        topic = read_topic(store, phrase)
    except WhybaseError:
        return phrase
    if not topic.terms:
        return phrase
    # "Fire door" is not "door fire", nor is a fire the firing of someone.
    return topic.terms[0], topic.gist, topic.twin, topic.is_lettered


def _add(
    path: str | Path,
    given: list[Entry],
    notes: list[str],
    *,
    replace: bool = False,
    wordings: int = 10,
) -> GroupSummary:
    entries = list(_tidied(given))
    refuse_too_many(len(entries), "phrases")
    with writing(path, brief=True) as store:
        before = stored_phrases(store)
        kept = {} if replace else dict(before)
        new = _without_conflicts(store, entries, kept.values())
        owners = {meaning_of(store, phrase): name for phrase, name in new.items()}
        for phrase, name in list(kept.items()):
            if (owner := owners.get(meaning_of(store, phrase), name)) != name:
                del kept[phrase]
                gone = "" if name in kept.values() else f" {name} had no other phrase, and is gone."
                notes.append(f'Moved "{phrase}" from {name} to {owner}.{gone}')
        after = kept | new
        refuse_too_many(len(after), "phrases")
        outcomes = Outcomes(store, set(before.values()) - set(after.values()))
        save_phrases(store, after)
        notes += outcomes.notes(new, apply_categories(store))
        names = set(new.values())
        found = categories(store, next(iter(names)) if len(names) == 1 else None, wordings)
        added, removed = len(after.items() - before.items()), len(before.items() - after.items())
        return GroupSummary([each for each in found if each.name in names], added, removed, notes)


def _tidied(entries: Iterable[Entry]) -> Iterator[Entry]:
    for entry in entries:
        name = entry.checked(entry.key, "category's name")
        if DISPLACED in name:
            raise entry.error(f'whybase marks its own groups with "{DISPLACED[1:]}". Leave it out.')
        parts = [part for part in _BETWEEN_PHRASES.split(entry.phrase) if part.strip()]
        for part in parts or [entry.phrase]:
            yield Entry(name, as_stored(entry.checked(part, "phrase")), entry.place)


def _without_conflicts(store: Store, entries: list[Entry], names: Iterable[str]) -> dict[str, str]:
    """Phrase -> name, each name spelt as it was first."""
    spellings = {category_key(name): name for name in names}
    first: dict[Hashable, Entry] = {}
    new = {}
    for entry in entries:
        name = new[entry.phrase] = spellings.setdefault(category_key(entry.key), entry.key)
        other = first.setdefault(meaning_of(store, entry.phrase), entry._replace(key=name))
        if other.key != name:
            raise entry.error(
                f'"{entry.phrase}" is put in {name}, but {other.place} puts "{other.phrase}" in '
                f"{other.key}. A phrase has one category, so delete one of the two."
            )
    return new


def _among(store: Store, entry: Entry, own: list[str]) -> list[str]:
    """The phrases of a category that an entry names."""
    if entry.phrase in own:
        return [entry.phrase]
    meaning = meaning_of(store, entry.phrase)
    if same := [phrase for phrase in own if meaning_of(store, phrase) == meaning]:
        return same
    listed = ", ".join(own[:_MAX_LISTED])
    raise WhybaseError(
        f'{entry.key} has no phrase "{entry.phrase}". It has: {listed}. To take out a '
        f'wording that came with one of those, give it a category: group NAME "{entry.phrase}"'
    )


def _no_category(store: Store, name: str, stored: dict[str, str]) -> WhybaseError:
    name = Entry(name, "").checked(name, "category's name")
    if store.value(_IS_OURS, [concepts_of(store).words.written_out(category_key(name))]):
        return WhybaseError(
            f'"{name}" is one of whybase\'s own groups, which cannot be deleted. To take a phrase '
            'out of it, give that phrase a category of its own: group NAME "PHRASE"'
        )
    listed = "`group` lists them" if stored else "The file has none yet"
    return WhybaseError(f'There is no category "{name}". {listed}.')
