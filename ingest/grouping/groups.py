"""Divides each event's concepts into groups.

An event is one group where its details are incidental: lifting a bag, lifting the pump. It is
divided where it seldom stands alone and a few details account for it: fuel exhaustion, hard
landing. The same question is then put to each part, about its next detail.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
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
from whybase.ingest.grouping.usual_terms import UsualTerms
from whybase.phrases.concepts import Concepts
from whybase.phrases.readings import BADLY, NOT, THING, Reading, Role

# These were set by reading the largest groups of five kinds of report.
# What is named alone this often needs no detail: corrosion, stall, pump failure.
_SHARE_ALONE = 0.2
# Otherwise its details count if the three commonest have this share of them.
_SHARE_OF_THREE = 0.5
# What a person does is one activity, unless one thing is nearly all that it is done to.
_SHARE_OF_ONE_OBJECT, _USES_OF_ONE_OBJECT = 0.6, 5
# "Loss of power" is short for "loss of engine power" where that is nearly the only kind.
_SHARE_TO_BE_UNDERSTOOD = 0.8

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
) -> list[Group]:
    divider = _Divider(store, concepts)
    return [
        group
        for event, members in sorted_by_event(concepts, readings, weights, usual)
        for group in divider.divide(event, members, ())
    ]


class _Divider:
    def __init__(self, store: Store, concepts: Concepts) -> None:
        self._store, self._concepts = store, concepts
        self._opposites: dict[str, set[str]] = defaultdict(set)
        for word, opposite in store.rows(_OPPOSITES):
            self._opposites[word].add(opposite)

    def divide(self, event: Event, members: list[Member], path: tuple[str, ...]) -> Iterator[Group]:
        if len(members) == 1:
            yield Group(event, members[0].details[: len(path) or 1], members)
            return
        parts: dict[str, list[Member]] = defaultdict(list)
        alone: list[Member] = []
        for member in members:
            has_more = len(member.details) > len(path)
            (parts[member.details[len(path)]] if has_more else alone).append(member)
        weights = sorted(map(weight_of, parts.values()), reverse=True)
        if parts and self._needs_detail(event, members, weight_of(alone), weights, path):
            apart = set(parts)
            if path and weights[0] >= _SHARE_TO_BE_UNDERSTOOD * sum(weights) > 0:
                max(parts.values(), key=weight_of).extend(alone)
                alone = []
        else:
            apart = (
                set() if path else self._set_phrases(parts) | _standing_out(parts, weight_of(alone))
            )
        for detail, part in parts.items():
            if detail in apart:
                yield from self.divide(event, part, (*path, detail))
            else:
                alone += part
        for quality, part in self._by_opposites(alone).items():
            yield Group(event, (*path, quality) if quality else path, part)

    def _needs_detail(
        self, event: Event, members: list[Member], alone: int, weights: list[int], path: tuple
    ) -> bool:
        """`alone` is the weight of those with no further detail, and `weights` of each detail."""
        detailed = sum(weights)
        if not path:
            is_general = event.head in self._concepts.general or event.marks & NOT
            if event.marks & BADLY:  # "installed the wrong bolt"
                acts = [m for m in members if m.reading.is_clause and m.reading.has_object]
                is_general = is_general or 2 * weight_of(acts) > alone + detailed
            if is_general or event.side in (Side.BODY, Side.THING):
                return True
        if alone >= _SHARE_ALONE * (alone + detailed):
            return False
        if path:
            # A steel main is a main, but engine power is not electrical power.
            is_thing = self._concepts.meanings.is_concrete(path[-1])
            return not is_thing and weights[0] >= _SHARE_OF_THREE * detailed
        word = self._concepts.words.word(event.head)
        ongoing = weight_of([member for member in members if is_ongoing(member.reading)])
        acts = [
            m
            for m in members
            if m.reading.is_clause and (m.reading.actor != THING or m.reading.has_object)
        ]
        is_act = word.may_be_verb and 2 * weight_of(acts) >= alone + detailed
        if 3 * ongoing >= alone + detailed or (is_act and weights[0] < _USES_OF_ONE_OBJECT):
            return weights[0] >= max(_SHARE_OF_ONE_OBJECT * detailed, _USES_OF_ONE_OBJECT)
        if not is_act and (
            word.pos == "adjective" or self._concepts.meanings.is_concrete(event.head)
        ):
            return True  # a wet floor is not a dirty one
        return sum(weights[:3]) >= _SHARE_OF_THREE * detailed

    def _by_opposites(self, members: list[Member]) -> dict[str, list[Member]]:
        """By each quality that has its opposite here, as early has late. The rest are under ""."""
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
            if len(texts := member.reading.phrase.split()) == 2 and not member.reading.is_clause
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
