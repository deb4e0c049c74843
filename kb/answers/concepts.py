"""Reduces a phrase to what it tells: an event, the things that take part, and who acts."""

from enum import IntEnum, IntFlag
from typing import NamedTuple

from whybase.answers.meanings import Meanings
from whybase.answers.phrase_words import PhraseWords, Word
from whybase.answers.terms import NEGATION, Terms
from whybase.database.caching import cached
from whybase.database.store import Store
from whybase.english import light_words as light

THING = "it"
_AUXILIARIES = ("auxiliary", "modal")
_NAMES_NOTHING = ("adverb", "number", "preposition")
_LOOSE_JOINTS = ("in", "on")
_TAKE_IN_OR_ON = light.words(
    """is was be been turn turned turning put putting switch switched came went left log logging
    sign caved shut"""
)
# These verbs say nothing before a noun that ends so: "made a landing", "came into contact".
_MAKING = {"make": ("ing", "ion", "contact"), "come": ("contact",), "catch": ("fire",)}
_UNWRAPPED = (
    light.PREAMBLES
    | light.CONTAINERS
    | light.SUPPORT_VERBS
    | light.PARTS
    | light.ONSETS
    | light.LINKING
    | light.LESSENINGS
    | light.INCREASES
    | set(_MAKING)
)

# Marks set a thing apart from itself: no rain, less rain, more rain and bad planning.
NOT, LESS, MORE, BADLY = 1, 2, 4, 8


class Role(IntEnum):
    """What a thing has to do with the event."""

    SUBJECT = 0  # "wrench slipped", "struck by rock"
    OBJECT = 1  # "lifting bag", "loss of power", "fuel exhaustion"
    OBLIQUE = 2  # "pain in back"
    QUALITY = 3  # "hard landing", "fell heavily"


class Argument(NamedTuple):
    role: Role
    terms: tuple[str, ...]  # its main word, and then those that describe that, the nearest first


class Trait(IntFlag):
    """The column `traits` of `concepts`: the marks, and what else a question needs to know."""

    NOT, LESS, MORE, BADLY = NOT, LESS, MORE, BADLY
    HAS_NOUN = 16  # names a thing beside the event
    HAS_OBJECT = 32  # its object is no part of the body
    GENERAL = 64  # its event says little by itself
    TROUBLE = 128  # "excavation damage" is about excavation too
    CLAUSE = 256
    ACTION = 512  # its main word is something that is done


class Reading(NamedTuple):
    head: str  # a term; "" where the phrase names nothing
    arguments: tuple[Argument, ...]
    marks: int
    actor: str  # the person it is said of; THING; or "" with no subject
    is_clause: bool
    phrase: str  # as shown: without the person

    @property
    def modifiers(self) -> list[str]:
        terms = {term for argument in self.arguments for term in argument.terms}
        return sorted((terms | {NEGATION} if self.marks & NOT else terms) - {self.head})

    @property
    def has_object(self) -> bool:
        return any(
            role is Role.OBJECT and terms[0] not in light.BODY_PARTS
            for role, terms in self.arguments
        )


class Concepts:
    def __init__(self, store: Store) -> None:
        self._morphology = store.morphology
        self.terms = Terms(store)
        self.meanings = Meanings(store)
        self.words = PhraseWords(store, self.terms)
        self.empty, self.general, self.troubles, self.any_trouble, self.any_harm = (
            frozenset(map(self.terms.of, listed))
            for listed in (
                *(light.EMPTY_ALONE, light.GENERAL, light.TROUBLES),
                *(light.ANY_TROUBLE, light.ANY_HARM),
            )
        )

    def read(self, phrase: str, head: str, subject: str) -> Reading:
        """`head` is the phrase's main word, its lemma or its term."""
        if self.words.aliases:
            phrase, head, subject = map(self.words.written_out, (phrase, head, subject))
            head, subject = head.rpartition(" ")[2], subject.rpartition(" ")[2]
        texts = phrase.split()
        # "Slipped on [it]" and "[decided] to land" are shown without the loose joint.
        if texts[1:] and texts[-1] in _LOOSE_JOINTS and texts[-2] not in _TAKE_IN_OR_ON:
            phrase = " ".join(texts := texts[:-1])
        if texts[1:] and texts[0] == "to":
            phrase = " ".join(texts := texts[1:])
        if not texts:
            return Reading("", (), 0, "", False, "")
        words = list(map(self.words.word, texts))
        place = texts.index(head) if head in texts else self._place_of(words, head, subject)
        actor = subject and (self.meanings.person(subject) or THING)
        if actor != THING and subject in texts[:place] and texts[0] != "no":
            start = texts.index(subject) + 1
            words, place, phrase = words[start:], place - start, " ".join(texts[start:])
        return self.parse(words, place, actor, phrase)

    def parse(self, words: list[Word], place: int, actor: str, phrase: str) -> Reading:
        main = words[place]
        if _describes_next(words, place):  # "the road was icy" comes as "icy road"
            return self.parse(
                words, place + noun_head(words[place:]), "" if actor == THING else actor, phrase
            )
        is_compound = place and main.text == main.lemma  # "lightning strike"
        is_verb = (main.may_be_verb or main.pos in _AUXILIARIES) and (
            bool(actor) or main.text.endswith("ed") or (main.pos == "verb" and not is_compound)
        )
        marks = 0
        if is_verb and len(words) > place + 1:
            words = self.words.with_particle(words, place)
        while _may_wrap(words[place]) and (inner := self._unwrapped(words, place, is_verb)):
            words, place, is_verb, mark = inner
            marks |= mark
            if is_verb:
                words = self.words.with_particle(words, place)
        if len(words) == 1:
            main = words[0]
            extra = (Argument(Role.QUALITY, main.others),) if main.others else ()
            marks |= NOT * main.text.startswith("non-")
            return Reading(main.term, extra, marks, actor, is_verb, phrase)
        words = self.words.closed_up(words, place if is_verb else None)
        if not words[place].term and words[place + 1 :] and words[place + 1].term:
            place += 1
        if not is_verb and place and self._is_state_of_thing(words[place - 1], words[place]):
            words = [*words[: place - 1], words[place], words[place - 1], *words[place + 1 :]]
            is_verb = True
        main = words[place]
        mark, before = self._marks(words[:place], main, is_verb)
        after = words[place + 1 :]
        if after and after[0].term == NEGATION and after[0].text != "without":
            mark, after = mark | NOT, after[1:]
        arguments = _arguments(before, Role.SUBJECT if is_verb else Role.OBJECT, nearest_first=True)
        arguments += _arguments(after, Role.OBJECT)
        if main.others:
            arguments.append(Argument(Role.QUALITY, main.others))
        mark |= NOT * main.text.startswith("non-")
        return Reading(main.term, tuple(arguments), marks | mark, actor, is_verb, phrase)

    def traits(self, reading: Reading) -> int:
        has_noun = any(role is not Role.QUALITY for role, _ in reading.arguments)
        return (
            reading.marks
            | Trait.HAS_NOUN.value * has_noun
            | Trait.HAS_OBJECT.value * reading.has_object
            | Trait.GENERAL.value * (reading.head in self.general)
            | Trait.TROUBLE.value * (reading.head in self.troubles)
            | Trait.CLAUSE.value * reading.is_clause
            | Trait.ACTION.value * (reading.is_clause or self.is_action(reading.head))
        )

    def is_action(self, term: str) -> bool:
        is_verb = self.words.word(term).pos == "verb" and not self.meanings.is_concrete(term)
        return is_verb or "-" in term

    def names_nothing(self, term: str) -> bool:
        """Whether a term is no answer by itself: a light word, a number or a person."""
        if not term or term in self.empty:
            return True
        word = self.words.word(term)
        is_plain = "-" not in term
        return is_plain and (word.pos in _NAMES_NOTHING or bool(self.meanings.person(term)))

    def _place_of(self, words: list[Word], head: str, subject: str) -> int:
        """Where a head stands that is not spelt as it is given ("killed"), or not at all ("be")."""
        verb = head.partition("-")[0]
        for place, word in enumerate(words):
            if word.term in (head, verb) or word.lemma == head:
                return place
        for place, word in enumerate(words):
            if any(reading.lemma == head for reading in self._morphology.readings(word.text)):
                return place
        texts = [word.text for word in words[:-1]]
        start = texts.index(subject) + 1 if subject in texts else 0
        return start + noun_head(words[start:])

    def _unwrapped(
        self, words: list[Word], place: int, is_verb: bool
    ) -> tuple[list[Word], int, bool, int] | None:
        """What a light main word is about: its words, their head, whether a verb, and a mark."""
        main, before, after = words[place], words[:place], words[place + 1 :]
        lemma = main.term if "-" in main.term or main.may_be_verb else main.lemma
        both = (main.lemma, lemma)
        if not light.PREAMBLES.isdisjoint(both) and (found := _second_verb(before, after)):
            return *found, True, NOT * (not light.SHORTCOMINGS.isdisjoint(both))
        if main.pos in _AUXILIARIES:
            verbs = (n for n, word in enumerate(after) if word.term and word.pos == "verb")
            if (found_at := next(verbs, None)) is not None:
                return before + after, place + found_at, True, 0
            lemma = "undergo"
        if lemma in light.LINKING and is_verb:
            rest = [word for word in after if word.text != "to"]
            is_state = rest and (rest[0].pos == "adjective" or rest[0].text.endswith("ed"))
            return (before + rest, place, True, 0) if is_state else None
        denials = [word for word in before if word.term == NEGATION]
        named = [word for word in before if word.term and word.term != NEGATION]
        held = after[1:] if after and after[0].text in ("of", "in", "into") else after
        has_held = bool(held) and not held[0].is_joint and any(word.term for word in held)
        mark = LESS * (lemma in light.LESSENINGS) | MORE * (lemma in light.INCREASES)
        if lemma in _MAKING:
            has_held = has_held and held[noun_head(held)].text.endswith(_MAKING[lemma])
        elif lemma in light.PARTS or (lemma in light.CONTAINERS and not is_verb):
            has_held = has_held and after[0].text == "of"
        elif lemma in light.ONSETS or (lemma not in light.SUPPORT_VERBS and not mark):
            has_held = False
        if has_held:
            return denials + held, len(denials) + noun_head(held), False, mark
        # A heart condition is not a heart, and an engine that starts is not just an engine.
        is_about_before = mark or (
            (lemma in light.CONTAINERS or (lemma in light.ONSETS and is_verb))
            and bool(named)
            and named[-1].pos != "adjective"
            and not self.meanings.is_object(named[-1].term)
        )
        if named and is_about_before:
            return before, before.index(named[-1]), False, mark
        return None

    def _is_state_of_thing(self, first: Word, noun: Word) -> bool:
        """A blocked pipe is a blocking, and a rude guest rudeness. A forced landing is neither."""
        is_participle = first.may_be_verb and first.text.endswith(("ed", "en", "orn"))
        is_amount = first.text in light.LESS or first.text in light.MORE
        is_derived = is_participle and first.term not in ("", first.text) and not is_amount
        if is_derived:
            return self.meanings.is_concrete(noun.lemma)
        return first.pos == "adjective" and bool(first.term and self.meanings.person(noun.lemma))

    def _marks(self, before: list[Word], main: Word, is_verb: bool) -> tuple[int, list[Word]]:
        """The marks among the words before the main one, and the other words."""
        marks, others = 0, []
        for word, following in zip(before, [*before[1:], main], strict=False):
            mark = 0
            if word.term == NEGATION:
                mark = NOT
            elif word.term in light.FAULTS or word.text in light.FAULTS:
                is_short = word.text in light.SHORTAGES and self.meanings.is_concrete(main.lemma)
                mark = LESS if is_short else BADLY * (not is_verb or word.pos == "adverb")
            elif word.text in light.LESS or word.text in light.MORE:
                # A lower leg and a high wall say where, not how much.
                is_place = word.text in ("low", "lower", "high", "higher") and any(
                    self.meanings.is_object(noun.lemma) for noun in (following, main)
                )
                mark = 0 if is_place else LESS if word.text in light.LESS else MORE
            marks |= mark
            if not mark:
                others.append(word)
        return marks, others


def _describes_next(words: list[Word], place: int) -> bool:
    main, *after = words[place : place + 2]
    is_adjective = main.pos == "adjective" and not (
        main.may_be_verb and main.text.endswith(("ed", "ing"))
    )
    return is_adjective and not place and bool(after) and after[0].pos == "noun"


def _may_wrap(word: Word) -> bool:
    is_phrasal = "-" in word.term
    if word.term in _UNWRAPPED or (word.lemma in _UNWRAPPED and not is_phrasal):
        return True
    return word.pos in _AUXILIARIES


def _second_verb(before: list[Word], after: list[Word]) -> tuple[list[Word], int] | None:
    """The clause of "[failure] of gear to extend", and the place of its verb."""
    texts = [word.text for word in after]
    if "to" not in texts or texts[0] not in ("to", "of", "not"):
        return None
    to = texts.index("to")
    for place in range(to + 1, len(after)):
        word = after[place]
        if word.may_be_verb and word.text in (word.lemma, word.term):
            subject = [each for each in after[:to] if each.text != "of"]
            lead = before + subject + after[to + 1 : place]
            return lead + after[place:], len(lead)
        if word.pos != "adverb":
            break
    return None


def _arguments(words: list[Word], first: Role, *, nearest_first: bool = False) -> list[Argument]:
    """Each stretch between joints. The first has the given role."""
    arguments: list[Argument] = []
    role, stretch, is_absent = first, [], False
    for word in [*words, None]:
        if word and not word.is_joint:
            if word.term:
                stretch.append(word)
            continue
        if stretch:
            arguments += _described(stretch, role, is_absent)
        if word:
            is_first = not arguments and not nearest_first
            role = _ROLES.get(word.text, Role.OBLIQUE) if is_first else Role.OBLIQUE
            if word.text == "of" and stretch and stretch[-1].lemma in _HOLDERS:
                role = arguments.pop().role  # "the back of his hand"
            is_absent = word.term == NEGATION
        stretch = []
    return arguments


_ROLES = {"of": Role.OBJECT, "by": Role.SUBJECT}
_ADDING_NOTHING = light.CONTAINERS | light.WHOLES
_HOLDERS = light.PARTS | light.CONTAINERS


def _described(stretch: list[Word], role: Role, is_absent: bool) -> list[Argument]:
    adverbs = []
    while stretch and stretch[-1].pos == "adverb" and stretch[-1].term != "back":
        adverbs.append(Argument(Role.QUALITY, (stretch.pop().term,)))
    while (
        len(stretch) > 1 and stretch[-1].lemma in _ADDING_NOTHING and stretch[-2].pos != "adjective"
    ):
        stretch.pop()
    if not stretch:
        return adverbs
    last = stretch[-1]
    terms = [term for word in reversed(stretch) for term in (word.term, *word.others)]
    if is_absent:
        terms.insert(0, f"{NEGATION}-{terms.pop(0)}")
    is_quality = last.pos == "adjective" or (last.may_be_verb and last.text.endswith("ed"))
    is_quality = is_quality and role is not Role.OBLIQUE and last.term not in light.BODY_PARTS
    return [Argument(Role.QUALITY if is_quality else role, tuple(terms)), *adverbs]


def noun_head(words: list[Word]) -> int:
    """The last word before the first preposition."""
    return next((n for n, word in enumerate(words[1:]) if word.is_joint), len(words) - 1)


@cached
def concepts_of(store: Store) -> Concepts:
    return Concepts(store)
