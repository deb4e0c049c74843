"""Remembers removed documents by salted hashes, so that they can be kept out and not read back."""

import json
import secrets
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from whybase.database.store import Store
from whybase.ingest.fields.cells import spellings
from whybase.ingest.identity.hashes import digest, plain_cells, plain_fields
from whybase.ingest.identity.likeness import RELATED, own_words, shared_pairs, wording
from whybase.ingest.identity.versions import Version
from whybase.ingest.storage.workspace import insert_rows

# An edit is known by a sample of the word pairs. Each is kept as a hash so short that thousands of
# pairs fit it; the sample of a new text is larger, since that may have grown.
_PAIRS_KEPT = 16
_PAIRS_COMPARED = 128
_SHORT_HASH_DIGITS = 4
# A shorter text may be a stock phrase, which tells a row only together with its fields.
_DISTINCTIVE_WORDS = 8


class Removal(NamedTuple):
    """A row of `removed_documents`."""

    id: str
    salt: str
    name: str | None
    text: str | None
    versions: str
    word_pairs: str
    fields: str


class Removals:
    def __init__(self, store: Store, database: str = "main") -> None:
        self.all: dict[Removal, None] = {}
        self._by_hash: defaultdict[str, list[Removal]] = defaultdict(list)
        self._salts: dict[str, None] = {}
        rows = store.rows(f"SELECT {', '.join(Removal._fields)} FROM {database}.removed_documents")
        self.extend(Removal(*row) for row in rows)

    def extend(self, removals: Iterable[Removal]) -> None:
        for removal in removals:
            if removal not in self.all:
                self.all[removal] = self._salts[removal.salt] = None
                for key in filter(
                    None, [removal.name, removal.text, *json.loads(removal.versions)]
                ):
                    self._by_hash[key].append(removal)

    def remember(self, version: Version, earlier: Iterable[Version]) -> None:
        salt = next(iter(self._salts), None) or secrets.token_hex(16)
        has_name, words = not version.row, own_words(version.text)
        is_distinctive = len(words) >= _DISTINCTIVE_WORDS
        fields = {} if has_name or is_distinctive else plain_fields(version.document.metadata)
        removal = Removal(
            secrets.token_hex(8),
            salt,
            digest(salt, "name", version.name) if has_name else None,
            digest(salt, version.text_key) if is_distinctive or not has_name else None,
            json.dumps(sorted({digest(salt, v.content_hash) for v in [version, *earlier]})),
            json.dumps(_sample(salt, version.name, version.text, _PAIRS_KEPT) if has_name else []),
            json.dumps(
                [
                    _field_hashes(salt, version.text_key, *field)
                    for field in fields.items()
                    if field[1]
                ]
            ),
        )
        self.extend([removal])

    def matching(
        self, row: Version, *, edits: bool = True, spent: Container[Removal] = ()
    ) -> list[Removal]:
        """The removals of this row or, with `edits`, of what it is an edit or a copy of.

        A row without an id answers to one at most, so that its equals are not kept out with it.
        """
        found = (
            removal
            for salt in (self._salts if self.all else ())
            for removal in self._candidates(salt, row, edits and bool(row.load))
            if removal in self.all and removal not in spent
        )
        return list(dict.fromkeys(islice(found, 1 if row.row else None)))

    def _candidates(self, salt: str, row: Version, edits: bool) -> Iterator[Removal]:
        yield from self._by_hash.get(digest(salt, row.content_hash), ())
        if edits and (same_text := self._by_hash.get(digest(salt, row.text_key))):
            fields = plain_cells(row.document).items()
            hashes = {one for field in fields for one in _field_hashes(salt, row.text_key, *field)}
            for removal in same_text:
                have_two_ids = removal.name and row.row is None
                if not have_two_ids and all(map(hashes.intersection, json.loads(removal.fields))):
                    yield removal
        if edits and not row.row and (named := self._by_hash.get(digest(salt, "name", row.name))):
            pairs = set(_sample(salt, row.name, row.text, _PAIRS_COMPARED))
            yield from (removal for removal in named if _is_edit(removal, pairs))

    def forget(self, removals: Iterable[Removal]) -> None:
        for removal in removals:
            self.all.pop(removal, None)

    def save(self, store: Store) -> None:
        store.connection.execute("DELETE FROM main.removed_documents")
        insert_rows(store, "main.removed_documents", sorted(self.all))


def _sample(salt: str, name: str, text: str, size: int) -> list[str]:
    """Short hashes of the word pairs that come first in a fixed random order."""
    chosen = sorted(wording(text).pairs or wording(text).words, key=digest)[:size]
    return sorted(digest(salt, name, pair)[:_SHORT_HASH_DIGITS] for pair in chosen)


def _field_hashes(salt: str, text_key: str, name: str, value: str) -> list[str]:
    return sorted(
        digest(salt, text_key, name, one)[:_SHORT_HASH_DIGITS] for one in spellings(value)
    )


def _is_edit(removal: Removal, pairs: set[str]) -> bool:
    return shared_pairs(set(json.loads(removal.word_pairs)), pairs) >= RELATED
