"""Whether two documents are the same, and whether one could be an edit of the other."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any

from whybase.english.function_words import FUNCTION_WORDS
from whybase.english.tokens import tokenize
from whybase.ingest.sources import Document
from whybase.ingest.sources.cleaning import cleaned
from whybase.ingest.sources.document import WHOLE_FILE
from whybase.ingest.sources.tables.column_names import name_key

# Of 1,200 pairs of unrelated NTSB, MSHA and ASRS reports, none has a likeness over 0.38.
RELATED = 0.5

_column_key = lru_cache(10_000)(name_key)


def digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


def cell(value: Any) -> str:
    """One spelling for a value, whether it came as text, as a number or as a boolean."""
    if isinstance(value, list | dict):
        return json.dumps(value, sort_keys=True) if value else ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else " ".join(str(value).split())
    return text.lower() if text in ("True", "TRUE", "False", "FALSE") else text


def cells(fields: Mapping[str, Any]) -> dict[str, str]:
    return {_column_key(name): cell(value) for name, value in fields.items()}


def content_hash(document: Document) -> str:
    """Of a row as its source has it: the same however its columns are ordered, typed or chosen."""
    if document.record is None:
        name = document.name if document.row is None else document.row == 0
        return digest(name, document.title, text_hash(document.text), document.metadata)
    filled = [(_column_key(name), cell(value)) for name, value in document.record.items()]
    values = {value for _, value in filled}
    outside_id = document.row is None and document.name not in values
    return digest(outside_id and document.name, sorted(pair for pair in filled if pair[1]))


def presumed_hash(document: Document) -> str:
    """For a document of format 1, which kept no column names: as if they were id, title and text.

    Where they were not, the next build knows the row by its text and fields, and hashes it again.
    """
    if document.row == WHOLE_FILE:
        return content_hash(document)
    name = document.name if document.row is None else None
    usual = {"id": name, "title": document.title, "text": document.text}
    return content_hash(document._replace(record=usual | document.metadata))


def text_hash(text: str) -> str:
    """The same before and after a text is split into sentences."""
    return hashlib.sha256("".join(text.split()).encode()).hexdigest()[:32]


def own_words(text: str) -> list[str]:
    """Without markup, quoted mail and footers, which unrelated documents share."""
    return tokenize(cleaned(text)) or tokenize(text)


def word_pairs(words: list[str]) -> set[str]:
    return {f"{first} {second}" for first, second in pairwise(words)} or set(words)


def likenesses(pairs: Iterable[tuple[str, str]]) -> list[float]:
    """For each two texts, from 0 to 1: the share of their content words that both have or, if it is
    higher, of the shorter one's word pairs that the longer has.

    What most of the pairs share, such as the wording of a form, does not count.
    """
    pairs = list(pairs)
    terms = {text: _terms(text) for pair in pairs for text in pair}
    edits = {(old, new) for old, new in pairs if old != new}
    shared = Counter(term for old, new in edits for term in terms[old] & terms[new])
    form = {term for term, count in shared.items() if count > max(len(edits) / 2, 1)}
    return [_likeness(terms[old] - form, terms[new] - form) for old, new in pairs]


def are_related(old: str, new: str) -> bool:
    return likenesses([(old, new)])[0] >= RELATED


def _terms(text: str) -> set[str]:
    words = own_words(text)
    return set(words).difference(FUNCTION_WORDS) | word_pairs(words)


def _likeness(old: set[str], new: set[str]) -> float:
    if old <= new or new <= old:
        return 1
    old_pairs, new_pairs, both_pairs = (
        sum(" " in term for term in terms) for terms in (old, new, old & new)
    )
    words = len(old) + len(new) - old_pairs - new_pairs
    both_words = len(old & new) - both_pairs
    return max(2 * both_words / max(words, 1), both_pairs / max(min(old_pairs, new_pairs), 1))
