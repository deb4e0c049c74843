"""How much of the corpus speaks to a question: in all, and by a field."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from whybase.answers.links import Relation
from whybase.answers.matching.search import Search
from whybase.answers.ranking import Row
from whybase.answers.rates.periods import divide
from whybase.answers.rates.trends import Series, trends_of
from whybase.answers.results import Coverage, Group, Tally, Trend
from whybase.database.integer_arrays import Integers, among, concatenated, distinct

# Room for every state. A longer table is read by no one, and each row costs time.
_GROUPS = 100

# The parts of `overview` and `compare`, which tell of no sequences or denials.
CAUSES_ALONE = {"answers": Relation.CAUSE, "unknown": Relation.UNKNOWN_CAUSE}


class Census:
    """The links behind each part of a result, and the documents behind each figure of its coverage.

    `relations` has the part "answers", and any of "sequence", "negated" and "unknown".
    """

    def __init__(self, search: Search, relations: Mapping[str, Relation]) -> None:
        self.search = search
        self.links = {part: search.links(relation) for part, relation in relations.items()}
        layers = search.store.layers
        # Text that was not parsed gets no figure for causes: that none was found shows nothing.
        self.documents = {
            part: self.links[part].documents
            for part, relation in relations.items()
            if "sentences" in layers and ("links" in layers or relation.is_temporal)
        }
        if search.mentions is not None:
            # A link is a mention too, however far apart its words stand.
            found = [search.mentions, *self.documents.values()]
            self.documents["mentions"] = distinct(np.concatenate(found))

    def coverage(self, scope: Integers | None) -> Coverage:
        def size(ids: Integers) -> int:
            return len(ids) if scope is None else int(among(ids, scope).sum())

        sizes = {part: size(ids) for part, ids in self.documents.items()}
        return Coverage(
            documents=self.search.store.setting("documents", 0) if scope is None else len(scope),
            mentions=sizes.get("mentions"),
            explained=sizes.get("answers"),
            unknown=sizes.get("unknown"),
            in_sequence=sizes.get("sequence"),
            statements=size(self.links["answers"].document_id),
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


def break_down(
    census: Census,
    by: str | None,
    rows: dict[str, list[Row]],
    followed: dict[str, list[Row]],
    limit: int,
    subject: str,
) -> Breakdown:
    """The documents grouped by a field: in its values' order or, if too many, the largest first.

    Each group counts the `rows`, which are keyed by part. If the groups are periods, there is a
    trend for the whole question, named `subject`, and for each `followed` row, keyed by its kind.
    """
    if not by:
        return Breakdown()
    support = {
        part: [(row.phrase, row.links.documents) for row in rows[part]]
        for part in ("answers", "sequence")
    }
    store = census.search.store
    division = divide(store, by, census.search.scope)
    found = list(division.groups.items())
    limit, notes = max(limit, _GROUPS), list(division.notes)
    if several := np.count_nonzero(np.bincount(concatenated(division.groups.values())) > 1):
        notes.append(
            f"The groups overlap: a document with several values of {by} is in the group of each, "
            f"and there {'is 1' if several == 1 else f'are {several:,}'}."
        )
    if len(found) > limit and not division.is_time:
        notes.append(
            f"{by} has {len(found):,} values, and the {limit:,} largest groups are listed. "
            f"For them all, pass --limit {len(found)}."
        )
        answering = set(census.links["answers"].document_id.tolist())
        found.sort(key=lambda group: (-len(group[1]), answering.isdisjoint(group[1].tolist())))
        del found[limit:]
    whole = census.whole(subject)
    groups = []
    for value, members in found:
        tallies = {
            part: tuple(Tally(name, int(among(members, ids).sum())) for name, ids in answers)
            for part, answers in support.items()
        }
        rate = float(among(members, whole.documents).mean()) if whole else None
        groups.append(Group(value, census.coverage(members), rate=rate, **tallies))
    series = [
        Series(row.phrase, kind, row.links.documents) for kind in followed for row in followed[kind]
    ]
    # The test of a trend needs each document to count once, so groups that overlap get none.
    trends, cautions = trends_of(store, division, [whole, *series] if whole and not several else [])
    return Breakdown(tuple(groups), trends, (*notes, *cautions))
