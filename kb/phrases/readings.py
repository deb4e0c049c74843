"""What a phrase is read as: an event, the things that take part, its marks and who acts."""

from enum import IntEnum, IntFlag
from typing import NamedTuple

from whybase.english.light_words import BODY_PARTS
from whybase.phrases.terms import NEGATION

THING = "it"  # the actor of a clause that is not about a person

# Marks are bits that make another concept of the same terms:
# no rain, less rain, more rain, bad planning, almost fell.
NOT, LESS, MORE, BADLY, NEARLY = 1, 2, 4, 8, 16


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

    NOT, LESS, MORE, BADLY, NEARLY = NOT, LESS, MORE, BADLY, NEARLY
    HAS_NOUN = 32  # names a thing beside the event
    HAS_OBJECT = 64  # its object is no part of the body
    GENERAL = 128  # its event says little by itself
    TROUBLE = 256  # "excavation damage" is about excavation too
    ACTION = 512  # its main word is something that is done
    REMEDY = 1024
    TWIN_NOUN = 2048  # a fire, which has nothing to do with being fired
    OF_A_PERSON = 4096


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
            role is Role.OBJECT and terms[0] not in BODY_PARTS for role, terms in self.arguments
        )
