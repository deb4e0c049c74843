"""Reduces a phrase to what it tells: an event, the things that take part, and who acts."""

from collections.abc import Iterable

from whybase.database.caching import cached
from whybase.database.store import Store
from whybase.english import light_words as light
from whybase.english.word_classes import words as word_set
from whybase.phrases.arguments import arguments_and_marks
from whybase.phrases.meanings import Meanings
from whybase.phrases.readings import THING, Reading, Role, Trait
from whybase.phrases.terms import Terms, phrasal_term
from whybase.phrases.words import PhraseWords, Word, noun_head
from whybase.phrases.wrappers import Core, may_wrap, unwrapped

_NAMES_NOTHING = ("adverb", "number", "preposition")
# After any other word, a last "in" or "on" has lost its noun: "slipped on [it]".
_TAKE_IN_OR_ON = word_set(
    """is was be been turn turned turning put putting switch switched came went left log logging
    sign caved shut"""
)


class Concepts:
    """Reads phrases, with one file's lexicons and abbreviations."""

    def __init__(self, store: Store) -> None:
        self._morphology = store.morphology
        self.terms = Terms(store)
        self.meanings = Meanings(store)
        self.words = PhraseWords(store, self.terms)
        self.empty = self._terms_of(light.EMPTY_ALONE)
        self.general = self._terms_of(light.GENERAL)
        self.troubles = self._terms_of(light.TROUBLES)
        self.any_trouble = self._terms_of(light.ANY_TROUBLE)
        self.any_harm = self._terms_of(light.ANY_HARM)
        self._remedies = self._terms_of(light.REMEDIES)

    def read(self, phrase: str, head: str, subject: str) -> Reading:
        """The reading of a link's phrase. `head` is its main word, or that word's lemma or term."""
        if self.words.aliases:
            phrase, head, subject = map(self.words.written_out, (phrase, head, subject))
            head, subject = head.rpartition(" ")[2], subject.rpartition(" ")[2]
        texts = phrase.split()
        if texts[1:] and texts[-1] in ("in", "on") and texts[-2] not in _TAKE_IN_OR_ON:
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

    def read_again(self, phrase: str, head: str, modifiers: str, actor: str) -> Reading:
        """The reading of a row of `concepts`.

        Its head may have been found under a light word, as "rain" is in "lack of rain".
        """
        plain = self.read(phrase, head, actor)
        if (plain.head, " ".join(plain.modifiers)) == (head, modifiers):
            return plain
        wrappers = (text for text in phrase.split() if may_wrap(self.words.word(text)))
        found = (self.read(phrase, text, actor) for text in wrappers)
        return next((reading for reading in found if reading.head == head), plain)

    def parse(self, words: list[Word], place: int, actor: str, phrase: str) -> Reading:
        """The reading of some words, of which that at `place` is the main one."""
        if not place and _describes(*words[:2]):  # "the road was icy" comes as "icy road"
            place, actor = noun_head(words), "" if actor == THING else actor
        inner: Core | None = self._as_state(words, place)
        inner = inner or Core(words, place, _is_verb(words[place], place, actor))
        marks = 0
        while inner:
            core, marks = inner, marks | inner.marks
            if core.is_verb or _is_phrasal_noun(core):
                core = Core(self.words.with_particle(core.words, core.place), *core[1:])
            inner = unwrapped(core, self.meanings)
        words, place, is_verb, _ = core
        words = self.words.closed_up(words, place if is_verb else None)
        if not words[place].term and words[place + 1 :] and words[place + 1].term:
            place += 1
        if not is_verb and (clause := self._with_state_last(words, place)):
            words, is_verb = clause, True
        arguments, marks = arguments_and_marks(Core(words, place, is_verb, marks), self.meanings)
        return Reading(words[place].term, arguments, marks, actor, is_verb, phrase)

    def traits(self, reading: Reading) -> int:
        """The reading's bits of `Trait`."""
        has_noun = any(role is not Role.QUALITY for role, _ in reading.arguments)
        return (
            reading.marks
            | Trait.HAS_NOUN * has_noun
            | Trait.HAS_OBJECT * reading.has_object
            | Trait.GENERAL * (reading.head in self.general)
            | Trait.TROUBLE * (reading.head in self.troubles)
            | Trait.REMEDY * (reading.head in self._remedies and not reading.marks)
            | Trait.OF_A_PERSON * (reading.actor not in ("", THING))
            | Trait.TWIN_NOUN * self.is_twin_noun(reading)
            | Trait.ACTION * (reading.is_clause or self.is_action(reading.head))
        )

    def is_twin_noun(self, reading: Reading) -> bool:
        """Whether its head is a noun that is spelt like an unrelated verb: "fire"."""
        if reading.is_clause or not self.meanings.has_verb_twin(reading.head):
            return False
        return any(self.words.word(text).lemma == reading.head for text in reading.phrase.split())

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

    def _terms_of(self, listed: Iterable[str]) -> frozenset[str]:
        return frozenset(map(self.terms.of, listed))

    def _with_state_last(self, words: list[Word], place: int) -> list[Word] | None:
        """The words as a clause, if one tells the main noun's state: "pipe blocked"."""
        state = next((n for n in reversed(range(place)) if words[n].is_past), place - 1)
        if any(word.is_joint for word in words[state:place]):
            state = place - 1
        if not place or not self._is_state_of_thing(words[state], words[place]):
            return None
        return [*words[:state], *words[state + 1 : place + 1], words[state], *words[place + 1 :]]

    def _as_state(self, words: list[Word], place: int) -> Core | None:
        """The words as a clause, if they end in a state: "server [is] down" is "go down"."""
        *things, last = words
        if last.text not in light.STATES:
            return None
        things = [word for word in things if not word.is_auxiliary]
        if not things or things[-1].pos != "noun":
            return None
        is_its_verb = words[place] is things[-1] and self.terms.phrasal(things[-1].lemma, last.text)
        if is_its_verb or any(
            word.is_joint or word.pos == "verb" or word.is_past for word in things
        ):
            return None
        state = last._replace(term=phrasal_term("go", last.text), is_joint=False, may_be_verb=True)
        return Core([*things, state], len(things), True)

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

    def _is_state_of_thing(self, first: Word, noun: Word) -> bool:
        """Whether `first` tells what happened, and `noun` only to what.

        True of "blocked pipe" and "rude guest", but not of "forced landing".
        """
        if first.text in light.STATE_PARTICIPLES:
            return True
        is_participle = first.may_be_verb and first.text.endswith(light.PARTICIPLE_ENDINGS)
        is_amount = first.text in light.LESS or first.text in light.MORE
        is_derived = is_participle and first.term not in ("", first.text) and not is_amount
        if is_derived:
            lemma = noun.lemma
            is_event = noun.term != lemma or self.meanings.may_be(lemma, "event", senses=1)
            return self.meanings.is_concrete(lemma) or not is_event
        return first.pos == "adjective" and bool(first.term and self.meanings.person(noun.lemma))


def _describes(first: Word, second: Word | None = None) -> bool:
    """Whether the words are a plain adjective and its noun: "icy road"."""
    is_participle = first.may_be_verb and first.text.endswith(("ed", "ing"))
    return first.pos == "adjective" and not is_participle and bool(second and second.pos == "noun")


def _is_phrasal_noun(core: Core) -> bool:
    """Whether the main word may make a noun with the next: "[the] nose over [of the plane]"."""
    main, *after = core.words[core.place : core.place + 3]
    texts = [word.text for word in after]
    return main.may_be_verb and texts[1:] in ([], ["of"]) and texts[:1] not in ([], ["back"])


def _is_verb(main: Word, place: int, actor: str) -> bool:
    if not (main.may_be_verb or main.is_auxiliary):
        return False
    is_compound = place and main.text == main.lemma  # "lightning strike"
    return bool(actor) or main.is_past or (main.pos == "verb" and not is_compound)


@cached
def concepts_of(store: Store) -> Concepts:
    return Concepts(store)
