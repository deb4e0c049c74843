"""Finds what a light main word is about: the ice in "formation of ice"."""

from typing import NamedTuple

from whybase.english import light_words as light
from whybase.phrases.meanings import Meanings
from whybase.phrases.readings import LESS, MORE, NOT
from whybase.phrases.terms import NEGATION
from whybase.phrases.words import Word, noun_head

# These verbs say nothing before a noun that ends so: "made a landing", "came into contact".
_MAKING = {"make": ("ing", "ion", "contact"), "come": ("contact",), "catch": ("fire",)}
_WRAPPERS = frozenset().union(
    *(light.PREAMBLES, light.CONTAINERS, light.SUPPORT_VERBS, light.PARTS, light.ONSETS),
    *(light.LINKING, light.LESSENINGS, light.INCREASES, _MAKING),
    *(light.BECOMING, light.FALLS, light.RISES),
    {term.partition("-")[0] for term in light.ONSETS},  # "broke", before it has its "out"
)


class Core(NamedTuple):
    """A phrase around its main word."""

    words: list[Word]
    place: int
    is_verb: bool
    marks: int = 0  # from the words that were dropped: LESS for "lack of"


def may_wrap(word: Word) -> bool:
    is_listed = word.term in _WRAPPERS or (word.lemma in _WRAPPERS and "-" not in word.term)
    return is_listed or word.is_auxiliary


def unwrapped(core: Core, meanings: Meanings) -> Core | None:
    """The phrase without its main word, if that is light and holds something."""
    words, place, is_verb, _ = core
    main, before, after = words[place], words[:place], words[place + 1 :]
    if not may_wrap(main):
        return None
    names = {main.term, main.lemma}
    if names & light.PREAMBLES and (clause := _second_verb(before, after)):
        return clause._replace(marks=NOT * bool(names & light.SHORTCOMINGS))
    if main.is_auxiliary:
        for at, word in enumerate(after, place):
            if word.term and word.pos == "verb":
                return Core(before + after, at, True)
    if names & light.LINKING and is_verb:
        rest = [word for word in after if word.text != "to"]
        is_state = rest and (rest[0].pos == "adjective" or rest[0].is_past)
        return Core(before + rest, place, True) if is_state else None
    if names & light.BECOMING and is_verb and [word.pos for word in after] == ["adjective"]:
        return None if after[0].text in light.MANNERS else Core(before + after, place, True)
    return _what_it_holds(core, meanings)


def _what_it_holds(core: Core, meanings: Meanings) -> Core | None:
    """The noun phrase after a light word or else before it: "lack of rain", "icing condition"."""
    words, place, is_verb, _ = core
    main, before, after = words[place], words[:place], words[place + 1 :]
    names = {main.term, main.lemma}
    mark = LESS * bool(names & light.LESSENINGS) | MORE * bool(names & light.INCREASES)
    held = after[1:] if after and after[0].text in ("of", "in", "into") else after
    what = before[-1:] or held[noun_head(held) :][:1]
    if names & (light.FALLS | light.RISES) and what and meanings.is_amount(what[0].lemma):
        mark, held = LESS if names & light.FALLS else MORE, [] if before else held
    if held and not held[0].is_joint and any(word.term for word in held):
        noun = held[noun_head(held)]
        if mark and is_verb and meanings.is_object(noun.lemma):
            return None  # to lower a boom is not to have less of it
        if (
            mark
            or main.is_auxiliary
            or names & light.SUPPORT_VERBS
            or noun.text.endswith(_MAKING.get(main.term, ()))
            or (after[0].text == "of" and names & (light.PARTS | light.CONTAINERS))
        ):
            denials = [word for word in before if word.term == NEGATION]
            return Core(denials + held, len(denials) + noun_head(held), False, mark)

    named = [at for at, word in enumerate(before) if word.term not in ("", NEGATION)]
    if not named or main.lemma == "absence":  # a pupil's absence is not fewer pupils
        return None
    noun = before[named[-1]]
    # A heart condition is not a heart, and an engine that starts is not just an engine.
    if meanings.is_object(noun.term) and (is_verb or not mark):
        return None
    # Air conditioning is no condition of the air.
    containers = light.OCCURRING if main.text.endswith("ing") else light.CONTAINERS
    only_holds = names & containers or (is_verb and names & light.ONSETS)
    if mark or (only_holds and noun.pos != "adjective"):
        return Core(before, named[-1], False, mark)
    return None


def _second_verb(before: list[Word], after: list[Word]) -> Core | None:
    """The clause of "[failure] of gear to extend"."""
    texts = [word.text for word in after]
    if "to" not in texts or texts[0] not in ("to", "of", "not"):
        return None
    to = texts.index("to")
    for place, word in enumerate(after[to + 1 :], to + 1):
        if word.may_be_verb and word.text in (word.lemma, word.term):
            subject = [each for each in after[:to] if each.text != "of"]
            lead = before + subject + after[to + 1 : place]
            return Core(lead + after[place:], len(lead), True)
        if word.pos != "adverb":
            break
    return None
