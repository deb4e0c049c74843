"""Reads the words on either side of a phrase's main word, as marks and as arguments."""

from itertools import pairwise

from whybase.english import light_words as light
from whybase.phrases.meanings import Meanings
from whybase.phrases.readings import BADLY, LESS, MORE, NEARLY, NOT, Argument, Role
from whybase.phrases.terms import NEGATION
from whybase.phrases.words import Word
from whybase.phrases.wrappers import Core

_AFTER_A_VERB = {"by": Role.SUBJECT}
_AFTER_A_NOUN = {"by": Role.SUBJECT, "of": Role.OBJECT}
_ADDING_NOTHING = light.CONTAINERS | light.WHOLES
_HOLDERS = light.PARTS | light.CONTAINERS
# "Falling prices" and "poor yields".
_LESS_OF_AN_AMOUNT = {*light.FALLS, "poor", "smaller"}
_CHANGES_OF_AMOUNT = dict.fromkeys(_LESS_OF_AN_AMOUNT, LESS) | dict.fromkeys(light.RISES, MORE)
_HEIGHTS = ("low", "lower", "high", "higher")


def arguments_and_marks(core: Core, meanings: Meanings) -> tuple[tuple[Argument, ...], int]:
    words, place, is_verb, marks = core
    main, before, after = words[place], [], words[place + 1 :]
    own = NOT * main.text.startswith("non-")
    for word, following in pairwise(words[: place + 1]):
        if mark := _mark(word, following, core, meanings):
            own |= mark
        else:
            before.append(word)
    if after and after[0].term == NEGATION and after[0].text != "without":
        own, after = own | NOT, after[1:]
    elif [word.text for word in after] == ["free"] and not is_verb:
        own, after = own | NOT, []
    elif is_verb and after[1:] and after[0].text in light.FAULTS:  # "gave the wrong drug"
        own, after = own | BADLY, after[1:]
    arguments = _arguments(before, Role.SUBJECT if is_verb else Role.OBJECT, {})
    arguments += _arguments(
        after,
        Role.OBJECT,
        _AFTER_A_VERB if is_verb and not main.text.endswith("ing") else _AFTER_A_NOUN,
    )
    if main.others:
        arguments.append(Argument(Role.QUALITY, main.others))
    cancelled = marks & own & NOT  # two denials: "did not fail to"
    return tuple(arguments), (marks | own) & ~cancelled


def _mark(word: Word, following: Word, core: Core, meanings: Meanings) -> int:
    """The mark that a word before the main one gives, or 0: LESS for "low" in "low pressure"."""
    main = core.words[core.place]
    if word.term == NEGATION:
        return NOT
    if word.text in ("almost", "nearly") and following is main:
        return NEARLY
    if word.term in _CHANGES_OF_AMOUNT and not core.is_verb and meanings.is_amount(main.lemma):
        return _CHANGES_OF_AMOUNT[word.term]
    if word.text in light.SHORTAGES and meanings.is_concrete(main.lemma):
        return LESS
    if word.term in light.FAULTS or word.text in light.FAULTS:
        is_of_a_gerund = following is main and main.text.endswith("ing")  # "poor testing"
        return BADLY * (not core.is_verb or word.pos == "adverb" or is_of_a_gerund)
    # A lower leg and a high wall say where, not how much.
    if word.text in _HEIGHTS and any(meanings.is_object(w.lemma) for w in (following, main)):
        return 0
    return LESS * (word.text in light.LESS) | MORE * (word.text in light.MORE)


def _arguments(words: list[Word], role: Role, opening: dict[str, Role]) -> list[Argument]:
    """An argument for each stretch of words between joints.

    The first has `role`, or that which `opening` gives the joint before it. The rest are oblique.
    """
    arguments: list[Argument] = []
    stretch: list[Word] = []
    is_absent = False
    for word in words:
        if not word.is_joint:
            if word.term:
                stretch.append(word)
            continue
        # Of "the back of his hand", only the hand counts.
        if not (word.text == "of" and stretch and stretch[-1].lemma in _HOLDERS):
            arguments += _described(stretch, role, is_absent)
            role = Role.OBLIQUE if arguments else opening.get(word.text, Role.OBLIQUE)
            is_absent = word.term == NEGATION
        stretch = []
    return arguments + _described(stretch, role, is_absent)


def _described(stretch: list[Word], role: Role, is_absent: bool) -> list[Argument]:
    """The stretch as an argument, and then any adverbs that end it."""
    adverbs = []
    while stretch and stretch[-1].pos == "adverb" and stretch[-1].term != "back":
        adverbs.append(Argument(Role.QUALITY, (stretch.pop().term,)))
    while stretch[1:] and stretch[-1].lemma in _ADDING_NOTHING and stretch[-2].pos != "adjective":
        stretch.pop()
    if not stretch:
        return adverbs
    last = stretch[-1]
    terms = [term for word in reversed(stretch) for term in (word.term, *word.others)]
    if is_absent:
        terms[0] = f"{NEGATION}-{terms[0]}"  # no question about a permit meets "without permit"
    is_quality = (last.pos == "adjective" or last.is_past) and last.term not in light.BODY_PARTS
    return [
        Argument(Role.QUALITY if is_quality and role is not Role.OBLIQUE else role, tuple(terms)),
        *adverbs,
    ]
