"""Carries a file's dictionary to workers, which share no disk with it."""

import zlib
from collections import defaultdict
from functools import lru_cache

from whybase.database.store import Store
from whybase.english.morphology import Entry, Morphology, Word


def portable_dictionary(store: Store) -> bytes:
    """The `dictionary` table as one small value, to send with each task."""
    query = "SELECT group_concat(form || ' ' || pos || ' ' || lemma || ' ' || tag_count, char(10))"
    return zlib.compress((store.value(f"{query} FROM dictionary") or "").encode(), 1)


@lru_cache(1)
def morphology_of(dictionary: bytes) -> Morphology:
    entries = defaultdict(list)
    for line in zlib.decompress(dictionary).decode().splitlines():
        form, pos, lemma, tag_count = line.split(" ")
        entries[form].append(Entry(lemma, pos, int(tag_count)))
    return Morphology(lambda form: entries.get(form, ()))


def analyse_forms(dictionary: bytes, forms: list[str]) -> list[Word]:
    return list(map(morphology_of(dictionary).analyse, forms))
