"""How much of the corpus speaks to a question: in all, and by a field."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from whybase.answers.links import Links
from whybase.answers.matching.search import Search
from whybase.answers.ranking import Row
from whybase.answers.rates.periods import divide
from whybase.answers.rates.trends import Series, trends_of
from whybase.answers.results import Coverage, Group, Tally, Trend
from whybase.database.integer_arrays import Integers, among, distinct
from whybase.database.store import Store

# Room for every state. A longer table is read by no one, and each row costs time.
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

    def whole(self, subject: str) -> Series | None:
        """The question as a whole: the documents that mention its phrase, or else answer it."""
        if "mentions" in self.documents:
            return Series(subject, "mentions", self.documents["mentions"])
        if "answers" in self.documents:
            return Series(subject, "explained", self.documents["answers"])
        return None


class Breakdown(NamedTuple):
    groups: tuple[Group, ...] = ()
    trends: tuple[Trend, ...] = ()
    notes: tuple[str, ...] = ()


def groups_by(
    search: Search,
    by: str | None,
    census: Census,
    rows: dict[str, list[Row]],
    followed: dict[str, list[Row]],
    limit: int,
    subject: str,
) -> Breakdown:
    """Every group in its value's order or, with a note that says so, the largest first.

    Each group counts the `rows`. If the groups are periods, the question and the `followed` rows,
    which are listed by kind, each get a trend. `subject` names that of the question.
    """
    if not by:
        return Breakdown()
    support = {
        part: [(row.phrase, row.links.documents) for row in rows[part]]
        for part in ("answers", "sequence")
    }
    division = divide(search.store, by, search.scope)
    found = list(division.groups.items())
    limit, notes = max(limit, _GROUPS), list(division.notes)
    uses = Counter(id for _, listed in found for id in listed)
    if several := sum(count > 1 for count in uses.values()):
        notes.append(
            f"The groups overlap: a document with several values of {by} is in the group of each, "
            f"and there {'is 1' if several == 1 else f'are {several:,}'}."
        )
    if len(found) > limit and not division.is_time:
        notes.append(
            f"{by} has {len(found):,} values, and the {limit:,} largest groups are listed. "
            f"For them all, pass --limit {len(found)}."
        )
        answering = set(census.statements.tolist())
        found.sort(key=lambda group: (-len(group[1]), answering.isdisjoint(group[1])))
        del found[limit:]
    whole = census.whole(subject)
    groups = []
    for value, listed in found:
        members = np.array(listed)
        tallies = {
            part: tuple(Tally(name, int(among(members, ids).sum())) for name, ids in answers)
            for part, answers in support.items()
        }
        rate = float(among(members, whole.documents).mean()) if whole else None
        groups.append(Group(value, census.coverage(members), rate=rate, **tallies))
    series = [
        Series(row.phrase, kind, row.links.documents) for kind in followed for row in followed[kind]
    ]
    # The test needs each document to count once.
    trends, cautions = trends_of(
        search.store, division, [whole, *series] if whole and not several else []
    )
    return Breakdown(tuple(groups), trends, (*notes, *cautions))
