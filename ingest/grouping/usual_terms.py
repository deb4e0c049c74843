"""Which of a file's terms are counted as another, commoner one when concepts are grouped."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from whybase.english.light_words import BODY_PARTS
from whybase.ingest.grouping.near_terms import Near
from whybase.phrases.concepts import Concepts
from whybase.phrases.readings import Reading, Role

# An event that befalls the body this often is a harm, and not only the act of the same name.
SHARE_OF_HARM = 0.2
# Two harms must be this alike to be one. Below it they are alike only as harms: a finger that
# broke is fractured, but a chain that broke is not.
_LIKENESS_OF_HARMS = 0.5
# A protagonist's share of all subjects. The airplane has about a third in aviation reports. Gas has
# a fifth in pipeline reports, and is still worth naming.
_SHARE_OF_A_PROTAGONIST, _USES_OF_A_PROTAGONIST = 0.25, 100


class UsualTerms(NamedTuple):
    events: dict[str, str]  # digging is excavation
    details: dict[str, str]  # a car is a vehicle too, where that is the commoner word
    # What nearly every report is about, with its synonyms and kinds. That the airplane stalled
    # says no more than that it stalled.
    protagonists: set[str]


def usual_terms(
    concepts: Concepts, readings: Sequence[Reading], weights: Sequence[int], near: list[Near]
) -> UsualTerms:
    events, details, bodily = Counter[str](), Counter[str](), Counter[str]()
    for reading, weight in zip(readings, weights, strict=True):
        events[reading.head] += weight
        for _, terms in reading.arguments:
            for term in terms:
                details[term] += weight
            bodily[reading.head] += weight * (terms[0] in BODY_PARTS)

    def is_one_event(pair: Near) -> bool:
        is_harm = any(bodily[term] > SHARE_OF_HARM * events[term] for term in pair.both)
        is_general = not concepts.general.isdisjoint(pair.both)
        return not (pair.is_kind or is_general or (is_harm and pair.likeness < _LIKENESS_OF_HARMS))

    def is_one_thing(pair: Near) -> bool:
        is_an_event = any(events[term] > details[term] for term in pair.both)
        if is_an_event and pair.likeness < _LIKENESS_OF_HARMS:
            return False  # "land" is the ground only where it is not mostly a landing
        return not pair.is_kind or any(map(concepts.meanings.is_object, pair.both))

    sure = [pair for pair in near if pair.is_sure and BODY_PARTS.isdisjoint(pair.both)]
    things = list(filter(is_one_thing, sure))
    # A helicopter is an aircraft, but no airplane, though "aircraft" mostly means that.
    narrowed = {
        p.near
        for p in things
        if not p.is_kind
        and concepts.meanings.may_be(p.term, p.near, senses=1)
        and details[p.term] > details[p.near]
    }
    things = [pair for pair in things if not (pair.is_kind and pair.term in narrowed)]
    return UsualTerms(
        _leaders(list(filter(is_one_event, sure)), events),
        _leaders(things, details),
        _protagonists(readings, weights, sure),
    )


def _protagonists(
    readings: Sequence[Reading], weights: Sequence[int], sure: list[Near]
) -> set[str]:
    subjects = Counter[str]()
    for reading, weight in zip(readings, weights, strict=True):
        for role, terms in reading.arguments:
            subjects[terms[0]] += weight * (role is Role.SUBJECT)
    fewest = max(_SHARE_OF_A_PROTAGONIST * subjects.total(), _USES_OF_A_PROTAGONIST)
    found = {term for term, uses in subjects.items() if uses >= fewest}
    found |= {pair.near for pair in sure if pair.term in found}
    return found | {pair.near for pair in sure if pair.term in found and pair.is_kind}


def _leaders(pairs: list[Near], uses: Counter[str]) -> dict[str, str]:
    """The commoner term that each is counted as: a synonym, and then what that is a kind of."""
    usual: dict[str, str] = {}
    totals = uses.copy()
    for of_kinds in (False, True):
        above = defaultdict(list)
        for pair in pairs:
            if pair.is_kind == of_kinds and pair.term in uses and pair.near not in usual:
                above[pair.near].append(usual.get(pair.term, pair.term))
        rank = {term: (-total, term) for term, total in totals.items()}
        for term in sorted(above.keys() & rank.keys(), key=rank.__getitem__):
            # Never through a third word of the same sort, or the meaning would drift.
            leaders = [o for o in above[term] if rank[o] < rank[term] and o not in usual]
            if leaders:
                usual[term] = min(leaders, key=rank.__getitem__)
                totals[usual[term]] += totals[term]
    return {term: usual.get(leader, leader) for term, leader in usual.items()}
