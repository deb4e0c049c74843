"""Finds the details that make an event another thing, as its links show: an ice dam is no dam."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from whybase.database.vectors import cosine_of_counts
from whybase.ingest.grouping.events import Member, weight_of
from whybase.ingest.grouping.near_terms import LinkEnds
from whybase.phrases.readings import Reading, Role


class _Proof(NamedTuple):
    """What it takes to set a detail apart."""

    links_of_detail: int
    links_of_event: int  # where it is named alone
    max_cosine: float  # between the two
    only_compounds: bool


# In reports, looser rules split what belongs together: "settled" from "settled into a field".
_ON_ONE_SUBJECT = _Proof(4, 8, 0.05, only_compounds=True)
_ON_MANY_SUBJECTS = _Proof(2, 3, 0.1, only_compounds=False)


class OtherSenses:
    def __init__(self, readings: Sequence[Reading], ends: LinkEnds, many_subjects: bool) -> None:
        self._proof = _ON_MANY_SUBJECTS if many_subjects else _ON_ONE_SUBJECT
        # For each reading's place, the head at the other end of each of its causal links.
        self._far_heads: dict[int, list[str]] = defaultdict(list)
        for cause, effect in zip(*(end.tolist() for end in ends), strict=True):
            self._far_heads[cause].append(readings[effect].head)
            self._far_heads[effect].append(readings[cause].head)

    def details_apart(self, parts: dict[str, list[Member]], alone: list[Member]) -> set[str]:
        """The details in `parts` whose causes and effects are not those of the event alone."""
        usual = self._linked(alone)
        if usual.total() < self._proof.links_of_event:
            return set()
        judged = {
            detail: self._linked(part) for detail, part in parts.items() if self._suffice(part)
        }
        return {
            detail
            for detail, own in judged.items()
            if own and cosine_of_counts(own, usual) < self._proof.max_cosine
        }

    def _suffice(self, members: list[Member]) -> bool:
        if self._proof.only_compounds:
            members = [m for m in members if m.role is Role.OBJECT and not m.reading.is_clause]
        return weight_of(members) >= self._proof.links_of_detail

    def _linked(self, members: list[Member]) -> Counter[str]:
        return Counter(head for each in members for head in self._far_heads.get(each.place, ()))
