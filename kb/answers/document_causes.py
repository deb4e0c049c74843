"""Each document's causes beside its fields: the rows of a pivot table."""

import json
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from whybase.answers.asking import QUESTIONS
from whybase.answers.filters.conditions import scope_of
from whybase.answers.filters.fields import field_key, field_names, values_at
from whybase.answers.index import group_names, index_of, vague_groups
from whybase.answers.links import Relation
from whybase.answers.matching.search import Search
from whybase.answers.questions.full_questions import whose_causes
from whybase.database.integer_arrays import distinct
from whybase.database.store import Store

_DOCUMENTS = "SELECT id, name, title, metadata FROM main.documents ORDER BY id"


@dataclass(frozen=True)
class DocumentCause:
    """A row of the view `document_causes`, or one with no cause for a document that has none."""

    document: str
    cause: str | None
    effect: str | None  # None too where it is vague
    kind: str | None  # stated or implied
    document_id: int
    count_once: int  # 1 in the first row of each document and cause, so that sums count documents
    title: str | None
    fields: dict[str, Any]  # every field of the file: None, a value, or a list of several


def document_causes(
    store: Store, phrase: str | None = None, *, where: str | None = None, stated: bool = False
) -> list[DocumentCause]:
    """With a phrase: only its causes, in the documents that mention it."""
    store.require("sentences", "A list of each document's causes")
    phrase = whose_causes(store, "export --documents", phrase)
    search = Search(store, phrase, scope_of(store, where), stated=stated)
    found = _causes_by_document(search)
    wanted = None if search.scope is None else set(search.scope.tolist())
    if phrase is not None:
        wanted = _mentioning(search)
    spellings: dict[str, list[str]] = defaultdict(list)
    for name in field_names(store):
        spellings[field_key(name)].append(name)
    rows = []
    for id_, name, title, metadata in store.rows(_DOCUMENTS):
        if wanted is not None and id_ not in wanted:
            continue
        record = json.loads(metadata)
        fields = {names[0]: _value(record, names) for names in spellings.values()}
        seen = set()
        for cause, effect, kind in found.get(id_) or [(None, None, None)]:
            once = int(cause not in seen)
            rows.append(DocumentCause(name, cause, effect, kind, id_, once, title, fields))
            seen.add(cause)
    return rows


def _mentioning(search: Search) -> set[int]:
    """The documents that mention the phrase. As in the coverage of `causes`, a link does too."""
    found = set(() if search.mentions is None else search.mentions.tolist())
    for relation in QUESTIONS["causes"]:
        if relation is not None:
            found.update(search.links(relation).documents.tolist())
    return found


def _causes_by_document(search: Search) -> dict[int, list[tuple[str | None, ...]]]:
    """Each document's distinct (cause, effect, kind), in order."""
    store, links = search.store, search.links(Relation.CAUSE)
    ends = index_of(store).group[np.stack([links.other, links.concept])]
    groups = distinct(ends.ravel())
    names = dict(zip(groups.tolist(), group_names(store, groups), strict=True))
    vague = set(vague_groups(store).tolist())
    rows = {
        (document, names[cause], "" if effect in vague else names[effect], implied)
        for document, cause, effect, implied in np.stack(
            [links.document_id, *ends, links.implied], axis=1
        ).tolist()
    }
    found: dict[int, list[tuple[str | None, ...]]] = defaultdict(list)
    for document, cause, effect, implied in sorted(rows):
        found[document].append((cause, effect or None, "implied" if implied else "stated"))
    return found


def _value(record: dict[str, Any], spellings: list[str]) -> Any:
    """None, the one value, or a list of several."""
    values = [value for name in spellings for value in values_at(record, name)]
    return values if values[1:] else next(iter(values), None)
