"""Divides each event's concepts into groups.

An event is one group where its details are incidental: lifting a bag, lifting the pump. It is
divided where it seldom stands alone: fuel exhaustion, hard landing. The same question is then put
to each part, about its next detail.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from whybase.database.store import Store
from whybase.ingest.grouping.events import (
    Event,
    Member,
    Side,
    is_ongoing,
    sorted_by_event,
    weight_of,
)
from whybase.ingest.grouping.near_terms import LinkEnds
from whybase.ingest.grouping.other_senses import OtherSenses
from whybase.ingest.grouping.usual_terms import UsualTerms
from whybase.phrases.concepts import Concepts
from whybase.phrases.readings import NOT, Reading, Role

# These were set by reading the largest groups of five kinds of report.
# What is named alone this often needs no detail: corrosion, stall, pump failure.
_SHARE_ALONE = 0.2
# A clause may have lost its subject or object to the reader, so more must be alone. One that only
# says where needs fewer. Either way, one use could be chance.
_SHARE_WITHOUT_A_PART, _SHARE_WITHOUT_A_PLACE, _USES_ALONE = 0.33, 0.1, 2
_NAMED_SIDES = (Side.BODY, Side.THING)
# What a person does is one activity, unless one thing is nearly all that it is done to.
_SHARE_OF_ONE_OBJECT, _USES_OF_ONE_OBJECT = 0.6, 5
# "Loss of power" is short for "loss of engine power" where that is nearly the only kind.
_SHARE_TO_BE_UNDERSTOOD = 0.8
# A detail that is not needed still gets a group with this many uses, this share of its event's,
# and this many times those of the event alone.
_USES_TO_STAND_OUT, _SHARE_TO_STAND_OUT, _TIMES_ALONE = 40, 0.1, 1.3

_SET_PHRASES = """
    SELECT value FROM json_each(?)
    WHERE EXISTS (SELECT 1 FROM expressions WHERE lemmas = value AND pos = 'noun')"""
_OPPOSITES = "SELECT word1, word2 FROM word_relations WHERE relation = 'antonym'"


@dataclass
class Group:
    event: Event
    details: tuple[str, ...]
    members: list[Member]

    @property
    def weight(self) -> int:
        return weight_of(self.members)


def make_groups(
    store: Store,
    concepts: Concepts,
    readings: Sequence[Reading],
    weights: Sequence[int],
    usual: UsualTerms,
    ends: LinkEnds,
) -> list[Group]:
    divider = _Divider(store, concepts, readings, ends)
    return [
        group
        for event, members in sorted_by_event(concepts, readings, weights, usual)
        for group in divider.divide(event, members, ())
    ]


class _Divider:
    def __init__(
        self, store: Store, concepts: Concepts, readings: Sequence[Reading], ends: LinkEnds
    ) -> None:
        self._store, self._concepts = store, concepts
        self._many_subjects = store.has_many_subjects
        self._other_senses = OtherSenses(readings, ends, self._many_subjects)
        self._opposites: dict[str, set[str]] = defaultdict(set)
        for word, opposite in store.rows(_OPPOSITES):
            self._opposites[word].add(opposite)

    def divide(self, event: Event, members: list[Member], path: tuple[str, ...]) -> Iterator[Group]:
        """The groups of members that share the event, and the details in `path`."""
        if len(members) == 1:
            yield Group(event, members[0].details[: len(path) or 1], members)
            return
        parts: dict[str, list[Member]] = defaultdict(list)
        alone: list[Member] = []
        for member in members:
            has_more = len(member.details) > len(path)
            (parts[member.details[len(path)]] if has_more else alone).append(member)
        weights = sorted(map(weight_of, parts.values()), reverse=True)
        if parts and self._needs_detail(event, alone, parts, path):
            apart = set(parts)
            if path and weights[0] >= _SHARE_TO_BE_UNDERSTOOD * sum(weights) > 0:
                max(parts.values(), key=weight_of).extend(alone)
                alone = []
        elif path:
            apart = set()
        else:
            apart = self._set_phrases(parts) | _standing_out(parts, weight_of(alone))
            apart |= self._other_senses.details_apart(parts, alone)
        for detail, part in parts.items():
            if detail in apart:
                yield from self.divide(event, part, (*path, detail))
            else:
                alone += part
        for quality, part in self._by_opposites(alone).items():
            yield Group(event, (*path, quality) if quality else path, part)

    def _needs_detail(
        self,
        event: Event,
        bare: list[Member],
        parts: dict[str, list[Member]],
        path: tuple[str, ...],
    ) -> bool:
        """Whether the members are to be divided by their next detail.

        `bare` are those with no further detail, and `parts` the rest, by theirs.
        """
        members = [member for part in parts.values() for member in part]
        detailed, commonest = weight_of(members), max(map(weight_of, parts.values()))
        alone, total = weight_of(bare), weight_of(bare) + detailed

        def most(is_so: Callable[[Member], object]) -> bool:
            return 2 * weight_of(list(filter(is_so, members))) > detailed

        if path:  # a steel main is a main, but engine power is not electrical power
            is_thing = self._concepts.meanings.is_concrete(path[-1])
            return not is_thing and alone < _SHARE_ALONE * total and 2 * commonest >= detailed
        if event.head in self._concepts.general or event.marks & NOT or event.side in _NAMED_SIDES:
            return True
        is_activity = 3 * weight_of([m for m in members if is_ongoing(m.reading)]) >= total
        if is_activity and not self._many_subjects:  # to print money is not to print a page
            is_its_object = commonest >= max(_SHARE_OF_ONE_OBJECT * detailed, _USES_OF_ONE_OBJECT)
            return is_its_object and alone < _SHARE_ALONE * total
        # A subject or an object says more than how or where does, and so is dropped less readily.
        is_a_noun = 2 * weight_of([m for m in bare if not m.reading.is_clause]) > alone
        if not is_a_noun and most(
            lambda m: m.role in (Role.SUBJECT, Role.OBJECT) and m.reading.is_clause
        ):
            return alone < max(_SHARE_WITHOUT_A_PART * total, _USES_ALONE)
        if most(lambda m: m.role is Role.OBLIQUE and m.reading.is_clause):
            return alone < _SHARE_WITHOUT_A_PLACE * total
        is_described = most(lambda m: m.role is Role.QUALITY)
        if event.marks and not is_described and 3 * commonest < detailed:
            return False  # an improper installation is a fault, whatever was installed
        return alone < max(_SHARE_ALONE * total, 1 if is_described else _USES_ALONE)

    def _by_opposites(self, members: list[Member]) -> dict[str, list[Member]]:
        """The members by any quality whose opposite is here too: early, late. "" has the rest."""
        qualities = [
            [terms[0] for role, terms in member.reading.arguments if role is Role.QUALITY]
            for member in members
        ]
        present = {quality for own in qualities for quality in own}
        parts = defaultdict(list)
        for member, own in zip(members, qualities, strict=True):
            opposed = (each for each in own if self._opposites.get(each, set()) & present)
            parts[next(opposed, "")].append(member)
        return parts

    def _set_phrases(self, parts: dict[str, list[Member]]) -> set[str]:
        """The details that make one with the event, as in "heart attack", or say whose it is."""
        compounds = {
            " ".join(self._concepts.words.word(text).lemma for text in texts): detail
            for detail, part in parts.items()
            for member in part
            if len(texts := member.reading.phrase.split()) == 2
            and (not member.reading.is_clause or texts[1].endswith("ing"))  # "food poisoning"
        }
        listed = self._store.rows(_SET_PHRASES, [json.dumps(list(compounds))]) if compounds else []
        person = self._concepts.meanings.person  # pilot fatigue is not metal fatigue
        of_people = {detail for lemmas, detail in compounds.items() if person(lemmas.split()[0])}
        return of_people | {compounds[lemmas] for (lemmas,) in listed}


def _standing_out(parts: dict[str, list[Member]], alone: int) -> set[str]:
    """Details that are common in themselves, and commoner than the event alone: carburetor ice."""
    total = alone + sum(map(weight_of, parts.values()))
    fewest = max(_USES_TO_STAND_OUT, _SHARE_TO_STAND_OUT * total, _TIMES_ALONE * alone)
    return {
        detail
        for detail, part in parts.items()
        if weight_of([m for m in part if m.role is not Role.SUBJECT and not is_ongoing(m.reading)])
        >= fewest
    }
