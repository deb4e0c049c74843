"""Joins the groups that mean the same, though their words do not always."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from whybase.database.vectors import cosine_of_counts
from whybase.ingest.grouping.events import Side
from whybase.ingest.grouping.groups import Group
from whybase.ingest.grouping.near_terms import LinkEnds, Near
from whybase.ingest.grouping.usual_terms import UsualTerms

# The cosine of two groups' causes and effects. It only confirms what the thesaurus allows: rival
# causes have the same effects too.
_SAME_LINKS = 0.5
# A group with this share of its links to another is its cause or effect, not a rewording.
_SHARE_LINKED = 0.25


def joined(groups: list[Group], near: list[Near], usual: UsualTerms, ends: LinkEnds) -> list[Group]:
    """The groups that remain, with the members of those that joined them."""
    # By (term, near) in the usual terms. Of several such pairs, the likest is kept.
    events = {
        (usual.events.get(each.term, each.term), usual.events.get(each.near, each.near)): each
        for each in sorted(near, key=lambda each: each.likeness)
    }
    groups = list(_with_the_same_details(groups, events))
    return _with_the_same_links(groups, events, {pair.both for pair in near if pair.is_sure}, ends)


def _with_the_same_details(groups: list[Group], events: dict[tuple, Near]) -> Iterator[Group]:
    """Join the groups that have alike events and the same details: "hit head", "struck head"."""
    things = {(g.event.marks, Side.THING, g.details) for g in groups if g.event.side is Side.THING}
    by_details: dict[tuple, list[Group]] = defaultdict(list)
    for group in groups:
        if not group.details:
            yield group
            continue
        key = group.event.marks, Side.THING, group.details  # "vehicle impact" is "vehicle struck"
        if key not in things or any(member.reading.is_clause for member in group.members):
            key = group.event.marks, group.event.side, group.details
        by_details[key].append(group)
    synonyms: dict[str, dict[str, float]] = defaultdict(dict)
    for (head, other), pair in events.items():
        if not pair.is_kind:
            synonyms[head][other] = pair.likeness
    for rivals in by_details.values():
        rivals.sort(key=lambda group: (-group.weight, group.event.head))
        ranks = {head: at for at, head in enumerate(dict.fromkeys(g.event.head for g in rivals))}
        leaders: dict[str, Group] = {}
        for group in rivals:
            head = group.event.head
            alike = sorted(synonyms[head].keys() & ranks.keys(), key=ranks.__getitem__)
            # A broken finger is fractured rather than smashed, if the file has both.
            best = max(alike, key=synonyms[head].__getitem__, default=head)
            if best != head and best in leaders:
                leaders[best].members += group.members
            else:
                leaders.setdefault(head, group)
                yield group


def _with_the_same_links(
    groups: list[Group], events: dict[tuple, Near], sure: set[tuple], ends: LinkEnds
) -> list[Group]:
    """Join each group to a larger one with like links, whose event or detail may mean its own."""
    profiles = _profiles(groups, ends)
    above, wider = defaultdict(list), defaultdict(list)
    for (general, specific), near in events.items():
        above[specific].append((general, near.is_kind))
    for general, specific in sure:
        wider[specific].append(general)
    leaders: dict[tuple, int] = {}
    kept = []
    for at in sorted(range(len(groups)), key=lambda at: -groups[at].weight):
        group = groups[at]
        (head, marks, side), details = group.event, group.details
        # A kind keeps its own name, unless a detail says enough: "engine quit", "engine failure".
        keys = [
            (other, marks, side, details)
            for other, is_kind in above[head]
            if details or not is_kind
        ]
        keys += [(head, marks, side, (other,)) for other in wider[details[0]]] if details else []
        if side is Side.BODY or at not in profiles:  # a strain is not just an injury
            keys = []
        found = [leaders[key] for key in keys if key in leaders]
        cosines = {other: _cosine(profiles[at], profiles[other], other) for other in sorted(found)}
        if cosines and max(cosines.values()) >= _SAME_LINKS:
            groups[max(cosines, key=cosines.__getitem__)].members += group.members
        else:
            kept.append(group)
            if at in profiles:
                leaders.setdefault((head, marks, side, details), at)
    return kept


def _profiles(groups: list[Group], ends: LinkEnds) -> dict[int, Counter[int]]:
    """For each group's place: its effects by their places, and its causes by ~place."""
    group_of = np.zeros(sum(len(group.members) for group in groups), np.int64)
    for at, group in enumerate(groups):
        group_of[[member.place for member in group.members]] = at
    profiles: dict[int, Counter[int]] = defaultdict(Counter)
    for cause, effect in zip(*(group_of[end].tolist() for end in ends), strict=True):
        profiles[cause][effect] += 1
        profiles[effect][~cause] += 1
    return dict(profiles)


def _cosine(one: Counter[int], other: Counter[int], its_place: int) -> float:
    """The cosine of two profiles, or 0 if `one` is often linked to the group at `its_place`."""
    if one[its_place] + one[~its_place] >= _SHARE_LINKED * one.total():
        return 0
    return cosine_of_counts(one, other)
