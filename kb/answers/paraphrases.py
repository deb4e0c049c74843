"""Whether one answer only repeats a better supported one in other words.

A false merge is worse than a repeat, so each rule asks that the rest of the phrase agree.
"""

from typing import NamedTuple

from whybase.answers.concepts import Concepts
from whybase.answers.synonyms import Synonyms
from whybase.answers.terms import NEGATION
from whybase.english.light_words import FAULTS, KEEPING


class Gist(NamedTuple):
    """An answer, as it is compared."""

    phrase: str
    head: str
    terms: frozenset[str]


def repeats(concepts: Concepts, synonyms: Synonyms, higher: Gist, lower: Gist) -> bool:
    if _is_same_loss(concepts, higher, lower) or _is_same_loss(concepts, lower, higher):
        return True
    if (NEGATION in higher.terms) != (NEGATION in lower.terms):
        return False
    return _differs_by_a_near_word(concepts, synonyms, higher, lower) or _is_an_instance(
        concepts, higher, lower
    )


def _differs_by_a_near_word(concepts: Concepts, synonyms: Synonyms, one: Gist, other: Gist) -> bool:
    """As "strike head" and "hit head", or "airplane wing damage" and "aircraft wing damage"."""
    differing = one.terms ^ other.terms
    if len(one.terms) != len(other.terms) or len(differing) != 2:
        return False
    are_heads = differing == {one.head, other.head}
    if are_heads and differing in synonyms.at_times:
        return True
    # A nearly equal word will do only where two others agree.
    agreeing = one.terms - differing - {NEGATION}
    share_enough_words = len(agreeing - FAULTS) > 1 if are_heads else len(agreeing) > 1
    is_aligned = are_heads or one.head == other.head
    return share_enough_words and is_aligned and concepts.meanings.are_near(*differing)


def _is_an_instance(concepts: Concepts, general: Gist, specific: Gist) -> bool:
    """A blocked pipe is a blockage. A forced landing, being an event itself, is not a force."""
    first, *rest = specific.phrase.split()
    return (
        first.endswith("ed")
        and general.terms < specific.terms
        and concepts.terms_of(first) == [general.head]
        and rest[-1:] == [specific.head]
        and not concepts.meanings.may_be(specific.head, "event", senses=1)
    )


def _is_same_loss(concepts: Concepts, loss: Gist, lapse: Gist) -> bool:
    """Not to maintain control is to lose it. Not to maintain a pump is another matter."""
    if loss.head != "lose" or lapse.head not in KEEPING or NEGATION not in lapse.terms - loss.terms:
        return False
    lost, not_kept = loss.terms - {loss.head}, lapse.terms - {lapse.head, NEGATION}
    fewer, more = sorted([lost, not_kept], key=len)
    is_thing = any(concepts.meanings.may_be(term, "artifact", senses=1) for term in fewer)
    return bool(fewer) and fewer <= more and len(more - fewer) <= 1 and not is_thing
