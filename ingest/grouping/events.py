"""Sorts readings by their event, and lists the details that may tell two of one event apart."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from whybase.english.light_words import BODY_PARTS, DIRECTED, HURTING, KEEPING, MOVING
from whybase.ingest.grouping.usual_terms import SHARE_OF_HARM, UsualTerms
from whybase.phrases.concepts import Concepts
from whybase.phrases.meanings import ANYONE
from whybase.phrases.readings import BADLY, LESS, NOT, THING, Argument, Reading, Role

# People fall, and so do rocks. Where people have this share of a verb, things are kept apart.
_SHARE_OF_PEOPLE = 0.1
# What strikes is more the cause than what is struck, unless it is in every report.
_WEIGHT_OF_A_SUBJECT = 3
# Where a verb has an object this often, a thing that is its only argument undergoes it.
_SHARE_WITH_OBJECTS = 0.3
_PREFERENCE = (Role.SUBJECT, Role.OBJECT, Role.QUALITY, Role.OBLIQUE)


class Side(IntEnum):
    """Who or what an event is told of. One head on two sides is two events."""

    ANY = auto()
    BODY = auto()  # it befalls a part of the body
    PERSON = auto()  # a person does what things mostly do
    THING = auto()  # a thing does what people do too
    NOUN = auto()  # a fire, and not being fired
    ACT = auto()  # done to a thing, where it often befalls the body: cutting a belt


class Event(NamedTuple):
    head: str
    marks: int
    side: Side


class Member(NamedTuple):
    place: int  # of the reading
    weight: int
    details: tuple[str, ...]  # the chief argument's terms, the most telling first
    role: Role | None  # that argument's
    reading: Reading


def sorted_by_event(
    concepts: Concepts, originals: Sequence[Reading], weights: Sequence[int], usual: UsualTerms
) -> Iterator[tuple[Event, list[Member]]]:
    """Each event with its members. `weights` has the links behind each reading."""
    originals = [_without_protagonist(concepts, _plainest(concepts, r), usual) for r in originals]
    readings = [_in_usual_terms(reading, usual) for reading in originals]
    uses: Counter[str] = Counter()
    events: dict[tuple[str, int], list[int]] = defaultdict(list)
    for place, reading in enumerate(readings):
        for _, terms in reading.arguments:
            uses[terms[0]] += weights[place]
        head, marks = usual.events.get(reading.head, reading.head), reading.marks
        events[head, marks].append(place)

    for (head, marks), places in events.items():
        here: Counter[str] = Counter()
        for place in places:
            for _, terms in readings[place].arguments:
                here[terms[0]] += weights[place]
        # High for what goes with this event above all: "terrain" with collisions, not "airplane".
        cohesion = {term: count * count / (uses[term] or 1) for term, count in here.items()}
        members = []
        for place in places:
            role, details = _chief(concepts, readings[place], cohesion)
            members.append(Member(place, weights[place], details, role, originals[place]))
        for side, those in _by_side(concepts, members).items():
            yield Event(head, marks, side), those


def _without_protagonist(concepts: Concepts, reading: Reading, usual: UsualTerms) -> Reading:
    """The reading without what most reports are about, which is treated as a person is.

    A general word keeps it, if it has nothing else: "airplane damage".
    """
    others = tuple(each for each in reading.arguments if each.terms[0] not in usual.protagonists)
    if not usual.protagonists or (reading.head in concepts.general and not others):
        return reading
    is_its_own = reading.actor == THING and all(role is not Role.SUBJECT for role, _ in others)
    if not is_its_own and others == reading.arguments:
        return reading
    return reading._replace(arguments=others, actor=ANYONE if is_its_own else reading.actor)


def _in_usual_terms(reading: Reading, usual: UsualTerms) -> Reading:
    if all(usual.details.keys().isdisjoint(terms) for _, terms in reading.arguments):
        return reading
    arguments = (
        Argument(role, tuple(dict.fromkeys(usual.details.get(term, term) for term in terms)))
        for role, terms in reading.arguments
    )
    return reading._replace(arguments=tuple(arguments))


def _plainest(concepts: Concepts, reading: Reading) -> Reading:
    """The reading in one standard form: "failure to maintain control" as "loss of control"."""
    head, arguments, marks = reading.head, reading.arguments, reading.marks
    first = next((each for each in arguments if each.role is Role.OBJECT), None)
    thing = first.terms[0] if first else ""
    # Not to maintain control is to lose it. Not to maintain a pump is another matter.
    if marks == NOT and head in KEEPING and thing and not concepts.meanings.is_object(thing):
        head, marks = "lose", 0
    is_short = head == "lose" and not marks and thing and concepts.meanings.is_amount(thing)
    if first and (is_short or (head == "misjudge" and concepts.terms.is_verb(thing))):
        # Lost airspeed is low airspeed, and a misjudged flare is an improper one.
        kinds = (Argument(Role.OBJECT, first.terms[1:]),) * bool(first.terms[1:])
        return reading._replace(head=thing, arguments=kinds, marks=LESS if is_short else BADLY)
    head = undirected(head)
    if head.startswith("mis") and len(head) > len("missile") and concepts.terms.is_verb(head[3:]):
        head, marks = head[3:], marks | BADLY
    if marks == BADLY and concepts.meanings.is_amount(head):
        marks = LESS  # inadequate airspeed
    is_same = (head, marks) == (reading.head, reading.marks)
    return reading if is_same else reading._replace(head=head, marks=marks)


def undirected(head: str) -> str:
    """The head without a particle that only says which way: to fall forward is to fall."""
    verb = head.partition("-")[0]
    return verb if verb in DIRECTED else head


def _chief(
    concepts: Concepts, reading: Reading, cohesion: dict[str, float]
) -> tuple[Role | None, tuple[str, ...]]:
    """The role and terms of the argument that best tells this reading from others of its event."""
    is_general = reading.head in concepts.general
    # To resolve an issue, an incident or a problem is just to resolve.
    arguments = [
        each for each in reading.arguments if is_general or each.terms[0] not in concepts.empty
    ]
    if not arguments:
        return None, ()
    is_done_to_thing = False
    for role, terms in arguments:
        if terms[0] in BODY_PARTS and not is_done_to_thing:  # as in "held the bar with his hand"
            return role, terms[:1]
        if role is Role.OBJECT and reading.is_clause and reading.head not in HURTING:
            is_done_to_thing = not concepts.meanings.person(terms[0])
    if len(arguments) == 1:
        return arguments[0]

    def rank(argument: Argument) -> tuple:
        role, terms = argument
        needed = (role is Role.OBJECT, role is Role.SUBJECT) if is_general else ()
        is_manner = reading.is_clause and role is Role.QUALITY
        weight = _WEIGHT_OF_A_SUBJECT if role is Role.SUBJECT else 1
        return *needed, not is_manner, weight * cohesion[terms[0]], -_PREFERENCE.index(role)

    role, terms = max(arguments, key=rank)
    if is_general and role is Role.OBJECT:  # "the engine lost power" is a loss of engine power
        terms += tuple(other.terms[0] for other in arguments if other.role is Role.SUBJECT)
    return role, terms


def _by_side(concepts: Concepts, members: list[Member]) -> dict[Side, list[Member]]:
    if len(members) == 1 and not _is_bodily(members[0]):
        return {Side.ANY: members}
    sides: dict[Side, list[Member]] = defaultdict(list)
    clauses = [member for member in members if member.reading.is_clause]
    with_objects = [member for member in clauses if member.reading.has_object]
    share = weight_of(with_objects) / (weight_of(clauses) or 1)
    is_transitive = share > _SHARE_WITH_OBJECTS and members[0].reading.head not in MOVING
    for member in members:
        is_twin = concepts.is_twin_noun(member.reading) and not _is_bodily(member)
        sides[Side.NOUN if is_twin else _side_of(member, is_transitive)].append(member)
    if weight_of(sides[Side.BODY]) >= SHARE_OF_HARM * weight_of(members) > 0:
        _set_acts_apart(concepts, sides, weight_of(members))
    if not any(member.details for member in sides[Side.THING]):  # no sign that things do it
        sides[Side.ANY] += sides.pop(Side.THING)
    people, things = (sum(m.weight or 1 for m in sides[s]) for s in (Side.PERSON, Side.THING))
    if is_transitive or (people and people >= _SHARE_OF_PEOPLE * (people + things)):
        _set_things_apart(sides)
    else:
        sides[Side.ANY] += sides.pop(Side.THING, [])
    return {side: those for side, those in sides.items() if those}


def _set_acts_apart(concepts: Concepts, sides: dict[Side, list[Member]], total: int) -> None:
    """In an event that is often a harm, move what is only done to a thing to Side.ACT."""
    nouns = [member for member in sides[Side.ANY] if not member.reading.is_clause]
    is_a_noun = weight_of(nouns) > SHARE_OF_HARM * total  # "laceration"
    for side in (Side.ANY, Side.PERSON):
        for member in sides.pop(side, []):
            is_act = _is_act(concepts, member.reading, is_a_noun)
            sides[Side.ACT if is_act else side].append(member)


def _set_things_apart(sides: dict[Side, list[Member]]) -> None:
    """Merge Side.PERSON into Side.ANY, but move nouns such as "rock fall" to Side.THING."""
    # Above 0 for a detail that clauses mostly have as the thing that acts: "rock fell".
    acting: Counter[tuple[str, ...]] = Counter()
    for sign, side in ((1, Side.THING), (-1, Side.ANY)):
        for member in sides[side]:
            acting[member.details[:1]] += sign * (member.weight or 1) * member.reading.is_clause
    for member in sides.pop(Side.ANY, []):
        is_compound = member.role is Role.OBJECT and not member.reading.is_clause
        is_thing = is_compound and acting[member.details[:1]] > 0
        sides[Side.THING if is_thing else Side.PERSON].append(member)
    sides[Side.ANY] = sides.pop(Side.PERSON, [])


def weight_of(members: list[Member]) -> int:
    return sum(member.weight for member in members)


def _is_act(concepts: Concepts, reading: Reading, harm_is_a_noun: bool) -> bool:
    objects = [terms[0] for role, terms in reading.arguments if role is Role.OBJECT]
    if not reading.is_clause or any(map(concepts.meanings.person, objects)):
        return False
    return bool(objects) or is_ongoing(reading) or not harm_is_a_noun


def is_ongoing(reading: Reading) -> bool:
    """Whether it is told as an activity: "lifting bag"."""
    return reading.is_clause and reading.phrase.partition(" ")[0].endswith("ing")


def _is_bodily(member: Member) -> bool:
    return bool(member.details) and member.details[0] in BODY_PARTS


def _side_of(member: Member, is_transitive: bool) -> Side:
    reading = member.reading
    if _is_bodily(member):
        return Side.BODY
    if not reading.is_clause or reading.has_object:
        return Side.THING if member.role is Role.SUBJECT else Side.ANY
    if is_transitive and " by " not in reading.phrase:
        return Side.ANY  # "line struck" is a passive, and the same as "struck line"
    if member.role is Role.SUBJECT or (reading.actor == THING and member.role is None):
        return Side.THING
    return Side.ANY if reading.actor in ("", THING) else Side.PERSON
