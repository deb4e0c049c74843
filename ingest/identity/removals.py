"""Remembers removed documents by salted hashes, so that they can be kept out and not read back."""

import json
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from whybase.database.store import Store
from whybase.ingest.fields.cells import spellings
from whybase.ingest.identity.hashes import digest, plain_cells, plain_fields
from whybase.ingest.identity.likeness import RELATED, Wording, own_words, shared_pairs, wording
from whybase.ingest.identity.versions import Version, id_key
from whybase.ingest.storage.rows import insert_rows

# An edit is known by a sample of the word pairs. A new text may have grown, so it gives more.
_PAIRS_KEPT = 16
_PAIRS_COMPARED = 128
# Rewording a short text breaks most of its pairs, so its words are kept too.
_WORDS_KEPT = 16
# Hashes are so short that thousands of pairs, or hundreds of words, fit each. So a word or two
# may match by chance.
_PAIR_DIGITS = 4
_WORD_DIGITS = 2
_FEWEST_SHARED_WORDS = 3
# A shorter text may be a stock phrase, which tells a row only together with its fields.
_DISTINCTIVE_WORDS = 8


class Removal(NamedTuple):
    """A row of `removed_documents`."""

    id: str
    salt: str
    has_id: bool
    name: str | None
    text: str | None
    versions: str
    word_pairs: str
    words: str
    fields: str


class Removals:
    def __init__(self, store: Store, database: str = "main") -> None:
        self.all: dict[Removal, None] = {}
        self._by_hash: defaultdict[str | None, list[Removal]] = defaultdict(list)
        self._salts: dict[str, None] = {}
        rows = store.rows(f"SELECT {', '.join(Removal._fields)} FROM {database}.removed_documents")
        self.extend(Removal(*row) for row in rows)

    def extend(self, removals: Iterable[Removal]) -> None:
        for removal in removals:
            if removal not in self.all:
                self.all[removal] = self._salts[removal.salt] = None
                for key in [removal.name, removal.text, *json.loads(removal.versions)]:
                    self._by_hash[key].append(removal)

    def remember(self, version: Version, earlier: Iterable[Version], form: Wording) -> None:
        """Record a removal. `form` is the wording that most documents have, which is left out."""
        salt = next(iter(self._salts), None) or secrets.token_hex(16)
        is_distinctive = len(own_words(version.text)) >= _DISTINCTIVE_WORDS
        needs_fields = version.is_plain_row and not is_distinctive
        key = None if needs_fields else _key(salt, version)
        own = _without_form(wording(version.text), form)
        fields = plain_fields(version.document.metadata).values() if needs_fields else ()
        is_short = len(own.words) <= _WORDS_KEPT
        removal = Removal(
            id=secrets.token_hex(8),
            salt=salt,
            has_id=version.has_id,
            name=key and digest(key),
            text=digest(salt, version.text_key) if is_distinctive or needs_fields else None,
            versions=_listed(digest(salt, v.content_hash) for v in [version, *earlier]),
            word_pairs=_listed(_pair_hashes(key, own, _PAIRS_KEPT) if key else ()),
            words=_listed(_word_hashes(key, own) if key and is_short else ()),
            fields=_listed(_value_hashes(salt, version, value) for value in fields if value),
        )
        self.extend([removal])

    def matching(self, row: Version, *, edits: bool = True) -> list[Removal]:
        """The removals of a report or a file or, with `edits`, of what it is a copy or edit of."""
        alike = [*self._of_same_text(row), *self._of_edited(row)] if edits else []
        return [*self._of_equal(row), *alike]

    def matching_plain_rows(self, rows: list[Version]) -> dict[Version, list[Removal]]:
        """The removal of each row that has one. Each keeps out only the row most like it."""
        found: dict[Version, list[Removal]] = {}
        spent: set[Removal] = set()
        for find in (self._of_equal, self._of_same_text, self._of_edited):
            for row in (row for row in rows if row not in found):
                if removal := next((one for one in find(row) if one not in spent), None):
                    found[row] = [removal]
                    spent.add(removal)
        return found

    def forget(self, removals: Iterable[Removal]) -> None:
        for removal in removals:
            self.all.pop(removal, None)

    def save(self, store: Store) -> None:
        store.connection.execute("DELETE FROM main.removed_documents")
        insert_rows(store, "main.removed_documents", sorted(self.all))

    def _of_equal(self, row: Version) -> Iterator[Removal]:
        for salt in self._salts:
            yield from self._look_up(digest(salt, row.content_hash))

    def _of_same_text(self, row: Version) -> Iterator[Removal]:
        """The removals that had the row's text, unless both have ids, and so are two reports."""
        for salt in self._salts if row.has_text else ():
            for removal in self._look_up(digest(salt, row.text_key)):
                if not (removal.has_id and row.has_id) and _has_fields(row, removal):
                    yield removal

    def _of_edited(self, row: Version) -> Iterator[Removal]:
        for salt in self._salts if row.has_text else ():
            key = _key(salt, row)
            for removal in self._look_up(digest(key)):
                if _is_edit(key, wording(row.text), removal):
                    yield removal

    def _look_up(self, key: str) -> Iterator[Removal]:
        return (removal for removal in self._by_hash.get(key, ()) if removal in self.all)


def _key(salt: str, version: Version) -> str:
    """The salt of a document's short hashes. It is not stored, so testing a word takes the name.

    A row without an id is named after its place, so its fields go into the key too.
    """
    fields = plain_fields(version.document.metadata) if version.is_plain_row else {}
    return digest(salt, "name", id_key(version.name), sorted(filter(None, fields.values())))


def _without_form(whole: Wording, form: Wording) -> Wording:
    """The wording without the form's, unless they share only a few words, like "was caused by"."""
    own = whole.without(form)
    return own if own.pairs and len(whole.pairs & form.pairs) >= _DISTINCTIVE_WORDS else whole


def _is_edit(key: str, new: Wording, removal: Removal) -> bool:
    pairs, words = set(json.loads(removal.word_pairs)), json.loads(removal.words)
    if shared_pairs(pairs, _pair_hashes(key, new, _PAIRS_COMPARED)) >= RELATED:
        return True
    shared = sum(word in words for word in _word_hashes(key, new))
    return shared >= _FEWEST_SHARED_WORDS and 2 * shared > RELATED * (len(words) + len(new.words))


def _has_fields(row: Version, removal: Removal) -> bool:
    """Whether the row has each field value that the removal recorded."""
    values = plain_cells(row.document).values()
    hashes = {one for value in values for one in _value_hashes(removal.salt, row, value)}
    return all(map(hashes.intersection, json.loads(removal.fields)))


def _pair_hashes(key: str, text: Wording, size: int) -> set[str]:
    """Short hashes of the `size` pairs that come first in a fixed random order."""
    chosen = sorted(text.pairs or text.words, key=digest)[:size]
    return {digest(key, pair)[:_PAIR_DIGITS] for pair in chosen}


def _word_hashes(key: str, text: Wording) -> list[str]:
    return [digest(key, word)[:_WORD_DIGITS] for word in text.words]


def _value_hashes(salt: str, version: Version, value: str) -> list[str]:
    return sorted(digest(salt, version.text_key, one)[:_PAIR_DIGITS] for one in spellings(value))


def _listed(hashes: Iterable[str | list[str]]) -> str:
    return json.dumps(sorted(hashes))
