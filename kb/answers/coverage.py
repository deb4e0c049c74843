"""How much of the corpus speaks to a question: in all, and by a field."""

from dataclasses import dataclass

import numpy as np

from whybase.answers.comparisons import documents_by
from whybase.answers.links import Links
from whybase.answers.ranking import Row
from whybase.answers.results import Coverage, Group, Tally
from whybase.answers.search import Search
from whybase.database.integer_arrays import Integers, among, distinct
from whybase.database.store import Store

# Room for every state or year. A longer table is read by no one, and each row costs time.
_GROUPS = 100


@dataclass(frozen=True)
class Census:
    """The documents behind each figure of the coverage."""

    store: Store
    statements: Integers  # the document of each link behind the answers
    documents: dict[str, Integers]

    @classmethod
    def of(cls, search: Search, parts: dict[str, Links], counted: list[str]) -> "Census":
        documents = {part: parts[part].documents for part in counted}
        if search.mentions is not None:
            # A link is a mention too, however far apart its words stand.
            documents["mentions"] = distinct(np.concatenate([search.mentions, *documents.values()]))
        return cls(search.store, parts["answers"].document_id, documents)

    def coverage(self, scope: Integers | None) -> Coverage:
        def size(ids: Integers) -> int:
            return len(ids) if scope is None else int(among(ids, scope).sum())

        sizes = {part: size(ids) for part, ids in self.documents.items()}
        return Coverage(
            documents=self.store.setting("documents", 0) if scope is None else len(scope),
            mentions=sizes.get("mentions"),
            explained=sizes.get("answers"),
            unknown=sizes.get("unknown"),
            in_sequence=sizes.get("sequence"),
            statements=size(self.statements),
        )


def groups_by(
    search: Search, field: str, census: Census, rows: dict[str, list[Row]], limit: int
) -> tuple[tuple[Group, ...], tuple[str, ...]]:
    """Every group in its value's order or, with a note that says so, the largest first."""
    support = {
        part: [(row.phrase, row.links.documents) for row in rows[part]]
        for part in ("answers", "sequence")
    }
    found = list(documents_by(search.store, field, search.scope).items())
    limit, notes = max(limit, _GROUPS), []
    if len(found) > limit:
        notes.append(
            f"{field} has {len(found):,} values, and the {limit:,} largest groups are listed. "
            f"For them all, pass --limit {len(found)}."
        )
        answering = set(census.statements.tolist())
        found.sort(key=lambda group: (-len(group[1]), answering.isdisjoint(group[1])))
    groups = []
    for value, listed in found[:limit]:
        members = np.array(listed)
        tallies = {
            part: tuple(Tally(phrase, int(among(members, ids).sum())) for phrase, ids in answers)
            for part, answers in support.items()
        }
        groups.append(Group(value, census.coverage(members), **tallies))
    return tuple(groups), tuple(notes)
