"""Which concepts mean what a question does. Every term of it must be met, word by word."""

import json
from dataclasses import dataclass, field
from enum import IntEnum
from functools import reduce

import numpy as np

from whybase.answers.index import Place, group_names, holding, index_of, near_terms
from whybase.answers.matching.slots import ABSENT, Slot, slots_for
from whybase.answers.matching.topic import Topic, read_topic
from whybase.database.caching import cached
from whybase.database.integer_arrays import Integers, distinct, parse_integers
from whybase.database.store import Store
from whybase.english.light_words import BODY_PARTS
from whybase.phrases.concepts import concepts_of
from whybase.phrases.meanings import ANYONE
from whybase.phrases.readings import LESS, NEARLY, NOT, THING, Trait

# With fewer uses than this, a file cannot show how it uses a word.
_USES_TO_JUDGE = 20
# Where this share of the phrases with a part of the body name a harm, as in injury reports but not
# in fiction, any phrase about an eye is an eye injury.
_SHARE_OF_HARM = 0.15
# A bare "leak" is likely a gas leak where this share of the leaks that are described are of gas,
# and may be one from the second share. Below that, an engine nearby makes no stall an engine stall.
_USUAL_DETAIL, _COMMON_DETAIL = 0.5, 0.2
# A report as a whole is about one of these.
_SETTINGS = ("vehicle", "building", "location", "facility")
_ABSENCE = NOT | LESS | NEARLY

_ACTORS = """
    SELECT actor, group_concat(id) FROM main.concepts
    WHERE id IN (SELECT value FROM json_each(?)) GROUP BY actor"""
_OTHER_LETTERS = """
    SELECT term FROM main.term_concepts WHERE length(term) = 1 AND term BETWEEN 'a' AND 'z'"""


class Reach(IntEnum):
    SENTENCE = 0
    DOCUMENT = 1


@dataclass(frozen=True)
class Condition:
    """These concepts count only where one of the terms stands within reach of the link."""

    concepts: Integers
    terms: tuple[str, ...]
    reach: Reach


@dataclass
class Matches:
    slots: list[Slot]
    full: np.ndarray  # for every concept: it says all that the question says, and perhaps more
    opposite: Integers  # would match, but for a "no" or a "less"
    conditions: list[Condition] = field(default_factory=list)
    any_event: bool = False  # its event, such as "problem", was met by whatever has the rest
    widened: bool = False  # no concept names it alone, so longer ones and near words were taken
    verb_left_out: bool = False  # it was read as a noun, and a verb of that spelling is not counted


def match(store: Store, topic: Topic, *, exact: bool = False, as_cause: bool = False) -> Matches:
    """The concepts that mean what the topic does.

    With `exact`, only the question's own words count, and only within the phrase. With `as_cause`,
    an action on a thing counts for the thing: "stepping on ice" for "ice".
    """
    index = index_of(store)
    slots = slots_for(store, topic.terms, exact=exact)
    if not slots:
        return Matches([], np.zeros(len(index.group), bool), index.group[:0])
    # Only the concepts that meet some term are tested further.
    ids = np.flatnonzero(reduce(np.minimum, (slot.loose for slot in slots)) < ABSENT)
    candidates = _Candidates(store, topic, slots, ids)
    said = candidates.says_all(as_cause)
    if any_event := not exact and candidates.is_any_event():
        said |= candidates.has_the_rest()
    verb_left_out = False
    if topic.twin and (meant := said & ~candidates.is_the_other_twin()).any():
        said, verb_left_out = meant, topic.twin == "noun" and not meant[said].all()
    partly = [] if exact else candidates.lacking_a_detail(said)
    widened = not said.any() and not partly
    if widened:
        said = candidates.holds_all(exact)
    agrees = candidates.agrees_in_marks()
    in_play = np.logical_or.reduce([said, *(lacking for lacking, _, _ in partly)])
    suits, if_mentioned = candidates.suits_person(in_play)
    if store.has_many_subjects:  # a diet that names nobody is seldom a vegan's
        suits &= ~if_mentioned
    wanted = agrees & suits & candidates.has_no_other_letter()

    full = np.zeros(len(index.group), bool)
    full[ids[said & wanted]] = True
    opposite = ids[said & suits & ~agrees & candidates.has(_ABSENCE)]
    matches = Matches(
        slots, full, opposite, [], any_event, widened and bool(full.any()), verb_left_out
    )
    for lacking, slot, reach in partly:
        terms = (slot.term, *slot.sure_terms)
        matches.conditions.append(Condition(ids[lacking & wanted], terms, reach))
    if if_mentioned.any():
        person = Condition(ids[if_mentioned & wanted], (topic.person_term,), Reach.DOCUMENT)
        matches.conditions.append(person)
    if not exact:
        # A question that is a group's name is about all of that group.
        for group in groups_named(store, topic, ids[said & wanted & candidates.is_word_for_word()]):
            matches.full |= index.group == group
    return matches


def groups_named(store: Store, topic: Topic, concepts: Integers) -> list[int]:
    """Those of these concepts' groups whose name says what the topic does, in whatever order."""
    if topic.twin:
        return []
    groups = distinct(index_of(store).group[concepts])
    named = zip(groups.tolist(), group_names(store, groups), strict=True)
    return [group for group, name in named if read_topic(store, name).gist == topic.gist]


@cached
def _tells_of_injuries(store: Store) -> bool:
    """Whether a part of the body is named in this file mostly because it came to harm."""
    (harm,) = slots_for(store, (min(concepts_of(store).any_harm),), exact=False)
    bodily = np.concatenate([holding(store, part)[0] for part in BODY_PARTS])
    uses = index_of(store).uses[bodily]
    harmed = uses[harm.loose[bodily] < ABSENT].sum()
    return bool(uses.sum() < _USES_TO_JUDGE or harmed >= _SHARE_OF_HARM * uses.sum())


class _Candidates:
    """The concepts that meet any term of the question. Each array has an element for each."""

    def __init__(self, store: Store, topic: Topic, slots: list[Slot], ids: Integers) -> None:
        self._store, self._topic, self._slots, self._ids = store, topic, slots, ids
        self._concepts = concepts_of(store)
        _, self._traits, self._uses, self._size = (column[ids] for column in index_of(store))
        # A row for each slot.
        self._own = np.array([slot.own[ids] for slot in slots])
        self._sure = np.array([slot.sure[ids] for slot in slots])
        self._loose = np.array([slot.loose[ids] for slot in slots])
        self._is_thing = [self._concepts.meanings.is_concrete(term) for term in topic.terms]

    def has(self, trait: int) -> np.ndarray:
        return self._traits & int(trait) > 0

    def says_all(self, as_cause: bool) -> np.ndarray:
        """Whether each meets every term, and is about them.

        "Fall from ladder" is a fall, but "fall protection" is not.
        """
        is_sure = (self._sure < ABSENT).all(axis=0)
        places = np.where(is_sure, self._sure, self._loose)
        has_head = (places == Place.HEAD).any(axis=0)
        has_argument = ((places == Place.ARGUMENT) | (places == Place.OBLIQUE)).any(axis=0)
        is_about: np.ndarray = self.has(Trait.TROUBLE)
        if as_cause and not self._concepts.is_action(self._topic.terms[0]):
            is_about |= self.has(Trait.ACTION) | self._is_thing[0]  # "lightning strike"
        is_about &= has_argument & is_sure
        if len(self._slots) == 1:
            is_about &= not self._topic.person
            return np.asarray(is_sure & (has_head | is_about))
        # One word may be met loosely, as the others then show its sense: "cut finger".
        doubts = (self._sure == ABSENT).sum(axis=0)
        is_met = (places < ABSENT).all(axis=0) & (doubts <= 1)
        # A file that often says "fuel exhaustion" means something else by "oil exhaustion".
        if self._uses[(self._own < ABSENT).all(axis=0)].sum() >= _USES_TO_JUDGE:
            is_met &= ((self._sure < ABSENT) | (self._loose == Place.HEAD)).all(axis=0)
        if self._topic.subject in self._topic.terms:  # to fall on a rock is not for rocks to fall
            is_met &= places[self._topic.terms.index(self._topic.subject)] != Place.OBLIQUE
        # A gas line leak is a gas leak, but the failure of an engine's pump is no engine failure.
        is_compound = is_sure & ~self.has(Trait.GENERAL) & any(self._is_thing[1:])
        is_one_word = (places == Place.HEAD).all(axis=0) & is_sure
        return np.asarray(
            is_met & ((has_head & (has_argument | is_compound | is_one_word)) | is_about)
        )

    def is_the_other_twin(self) -> np.ndarray:
        """Whether each has the noun where the verb was asked, or the reverse: "fire", "fired"."""
        is_noun = self.has(Trait.TWIN_NOUN)
        return is_noun if self._topic.twin == "verb" else ~is_noun & (self._own[0] == Place.HEAD)

    def is_any_event(self) -> bool:
        """Whether the event is so general that any will do: "pump problem", "eye injury"."""
        event, *rest = self._topic.terms
        if event in self._concepts.any_trouble:
            return bool(rest)
        is_bodily = event in self._concepts.any_harm and not BODY_PARTS.isdisjoint(rest)
        return is_bodily and _tells_of_injuries(self._store)

    def has_the_rest(self) -> np.ndarray:
        """Whether each surely meets all the terms but the event."""
        return np.logical_and.reduce(self._sure[1:] < ABSENT)

    def holds_all(self, exact: bool) -> np.ndarray:
        """Whether each holds all the terms anywhere, as "sleep study" holds "sleep".

        If none holds a question of one term, those that a synonym heads are taken.
        """
        found: np.ndarray = np.logical_and.reduce(self._own < ABSENT)
        if found.any() or exact or len(self._slots) > 1:
            return found
        (slot,) = self._slots
        alike = [near.term for near in near_terms(self._store, slot.term) if not near.is_kind]
        has_one = self._are_among([slot.near[term] for term in alike if term in slot.near])
        return has_one & (self._loose[0] == Place.HEAD)

    def is_word_for_word(self) -> np.ndarray:
        return (self._own < ABSENT).all(axis=0) & (self._size == len(self._slots))

    def lacking_a_detail(self, said: np.ndarray) -> list[tuple[np.ndarray, Slot, Reach]]:
        """For each detail: which omit just that term, and how near it must then stand.

        Those that put another word in its place do not count.
        """
        found = []
        for at, slot in enumerate(self._slots[1:], 1):
            rest = np.delete(self._sure, at, axis=0)
            has_rest = (rest < ABSENT).all(axis=0) & (rest == Place.HEAD).any(axis=0)
            is_bare = self._size == len(rest)
            is_noun = self._concepts.words.word(slot.term).pos != "adjective"
            # "Dynamic rollover" names no other thing that rolls over.
            is_open = is_bare | (is_noun & ~self.has(Trait.HAS_NOUN | Trait.GENERAL))
            lacking = has_rest & is_open & (self._sure[at] == ABSENT) & ~said
            if is_noun and slot.term not in BODY_PARTS and not self._is_setting(slot.term):
                lacking &= ~self.has(Trait.OF_A_PERSON)  # a patient who is released is not gas
            reach = self._reach(at, has_rest & ~is_bare)
            if reach is not None and lacking.any():
                is_vague = len(rest) == 1 and self._topic.terms[0] in self._concepts.empty
                found.append((lacking, slot, Reach.SENTENCE if is_vague or not is_noun else reach))
        return found

    def _is_setting(self, term: str) -> bool:
        return any(self._concepts.meanings.may_be(term, kind, senses=1) for kind in _SETTINGS)

    def _reach(self, at: int, described: np.ndarray) -> Reach | None:
        """How far off a missing term may stand, by how often the `described` concepts have it.

        None if they have it so seldom that it is never implied.
        """
        term = self._slots[at].term
        if self._is_setting(term):
            return Reach.DOCUMENT
        total = self._uses[described].sum()
        with_term = self._uses[described & (self._sure[at] < ABSENT)].sum()
        if total < _USES_TO_JUDGE or with_term >= _USUAL_DETAIL * total:
            return Reach.DOCUMENT
        return Reach.SENTENCE if with_term >= _COMMON_DETAIL * total or term in BODY_PARTS else None

    def agrees_in_marks(self) -> np.ndarray:
        """Whether each is denied or lessened just if the question is, and has its other marks.

        "More rain" meets "rain", but "no rain" does not, and "rain" does not meet "more rain".
        """
        marks = self._topic.marks
        required = marks & ~(NOT | LESS)
        return (self.has(_ABSENCE) == bool(marks & _ABSENCE)) & (
            self._traits & required == required
        )

    def has_no_other_letter(self) -> np.ndarray:
        """Whether each lacks a lone letter, if the question has an A: "pump B" is not "pump A"."""
        letters = self._store.rows(_OTHER_LETTERS) if self._topic.is_lettered else []
        return ~self._are_among([holding(self._store, term)[0] for (term,) in letters])

    def _are_among(self, lists: list[Integers]) -> np.ndarray:
        return np.isin(self._ids, np.concatenate([self._ids[:0], *lists]))

    def suits_person(self, among: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Which can be said of the person asked about, and which only if the text names them.

        Only those `among` are judged by who acts.
        """
        topic, meanings = self._topic, self._concepts.meanings
        suits, is_unnamed = np.zeros((2, len(self._ids)), bool)
        # In a report, "he" is one of those who work there, and so is the owner of a back.
        is_usual = topic.person == ANYONE or meanings.may_be(topic.person, "worker", senses=1)
        if not topic.person or (is_usual and not BODY_PARTS.isdisjoint(topic.terms)):
            return ~suits, is_unnamed
        says_more = self._size > len(self._slots)
        does_to_other = says_more & self.has(Trait.HAS_OBJECT)
        is_other_noun = does_to_other | (says_more & (self._own[0] == ABSENT))
        may_act = suits.copy()
        for actor, listed in self._store.rows(_ACTORS, [json.dumps(self._ids[among].tolist())]):
            places = np.searchsorted(self._ids, parse_integers(listed))
            if actor != THING and meanings.may_be_one_person(topic.person, actor or ANYONE):
                is_other = does_to_other & topic.is_undergone if actor else is_other_noun
                suits[places] = ~is_other[places]
                is_unnamed[places] = actor in ("", ANYONE)
                may_act[places] = actor == topic.person
        if not suits.any():  # "guest cancelled" was no passive after all
            suits = may_act
        (named,) = slots_for(self._store, (topic.person_term,), exact=False)
        is_bystander = named.sure[self._ids] == Place.OBLIQUE  # "she shouted at the teacher"
        is_named = (named.sure[self._ids] < ABSENT) & ~is_bystander
        suits &= ~is_bystander
        return suits | is_named, suits & is_unnamed & ~is_named & (not is_usual)
