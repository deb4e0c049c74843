"""Cuts a span into nouns, verbs and the words that join them, each without its incidental words."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from whybase.english.light_words import FILLERS, WRONG_AMOUNTS
from whybase.english.word_classes import (
    PERSON_PRONOUNS,
    UNPUNCTUATED_BE,
    UNPUNCTUATED_MODALS,
    UNSPECIFIC_PERSONS,
    VERB_NEGATIONS,
    words,
)
from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.grammar.chunks import VERB_GROUP
from whybase.ingest.links.grammar.tagged import Tagged


class Role(Enum):
    NOUN = auto()
    VERB = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    PREPOSITION = auto()
    TO = auto()
    AND = auto()
    RELATIVE = auto()
    BREAK = auto()  # punctuation, or a word that opens another clause


@dataclass(frozen=True)
class Part:
    role: Role
    words: list[str]  # none for a pronoun, a measurement or a time
    first: int
    main: int  # the position of its last word, which is the head of a noun or verb
    lemma: str
    is_person: bool
    is_pronoun: bool

    @property
    def is_joint(self) -> bool:
        """Whether it only joins other parts, as a preposition, "and" or a comma does."""
        return self.role not in (Role.NOUN, Role.VERB, Role.ADJECTIVE, Role.ADVERB)


_MODIFIER = r"[DJMS\#] | N(?!\#) | IS | R(?=J) | (?<=D)R | (?<=J)[,C](?=R?J)"
_PARTS = re.compile(
    rf"""(?P<NOUN> R?(?:{_MODIFIER})*[NMI] | [OI] | [D\#]+(?!J) )
      | (?P<VERB> {VERB_GROUP.pattern} )
      | (?P<ADJECTIVE> [D\#]*J ) | (?P<ADVERB> R ) | (?P<PREPOSITION> P ) | (?P<TO> T )
      | (?P<AND> C ) | (?P<RELATIVE> W ) | (?P<BREAK> [^S] )""",
    re.VERBOSE,
)

_PERSONS = (
    vocabulary.PERSONS
    | PERSON_PRONOUNS
    | UNSPECIFIC_PERSONS
    | words("co-worker colleague contractor employer supervisor foreman laborer labourer")
    | words("instructor trainee apprentice attendant captain guest client resident personnel")
    | words("ee emp pt")  # how forms shorten "employee" and "patient"
)
_AMOUNTS = words("no more less fewer few greater")
_USED_AS_PLURALS = words("bacteria media")
_SIDES = words("left right left-hand right-hand rt lt lh rh l r")
_WHICH_FINGER = words("index middle ring little pinky pinkie small big fourth fifth")
# Beside these, "first" and "third" are part of a name.
_NAMED_BY_ORDINAL = words("aid party officer")
_UNITS = vocabulary.UNITS | words(
    "in lbs kg ton tonne gallon gal litre liter psi psig mph kt kts cm mm volt kv ms x"
)
_MEASURES = _UNITS | vocabulary.TIME_NOUNS
_VAGUE_TIMES = words("night morning afternoon evening day time period")
_INCIDENTAL_ADVERBS = FILLERS | words(
    """then also just so quite rather really even still yet now here there soon later again once
    about approximately approx least roughly suddenly finally currently already somehow thus
    therefore however afterward afterwards thereby ago earlier simply shortly momentarily fully
    possibly probably presumably perhaps maybe"""
)
_MEASUREMENT = re.compile(r"\d[\d.,/:]*(?:$|-|(?:st|nd|rd|th|[a-z]{1,3})$)")


def parts_of(sentence: Tagged, first: int, end: int) -> list[Part]:
    parts: list[Part] = []
    for found in _PARTS.finditer(sentence.tags, first, end):
        role, start, main = Role[str(found.lastgroup)], found.start(), found.end() - 1
        lemma = sentence.lemma(main, "verb" if role is Role.VERB else "noun")
        if role is Role.NOUN:
            is_governed = any(part.role is Role.PREPOSITION for part in parts)
            kept = _noun_words(sentence, start, main, is_governed)
        else:
            kept = _kept_words(sentence, role, start, main)
        is_person = role is Role.NOUN and _is_person(sentence, main)
        parts.append(Part(role, kept, start, main, lemma, is_person, sentence.tags[main] == "O"))
    return parts


def _is_person(sentence: Tagged, at: int) -> bool:
    return sentence.tag(at) == "I" or sentence.lemma(at, "noun") in _PERSONS


def _kept_words(sentence: Tagged, role: Role, first: int, main: int) -> list[str]:
    word = sentence.words[main]
    if role is Role.VERB:
        return _verb_words(sentence, first, main)
    if word in _SIDES and sentence.word(first - 1) not in vocabulary.BE:
        return []
    if role is Role.ADJECTIVE:
        return [w for w in sentence.words[first : main + 1] if w in _AMOUNTS or w == word]
    if role is Role.ADVERB and _is_incidental(word):
        return []
    return [word]


def _is_incidental(adverb: str) -> bool:
    stem = adverb.removesuffix("ly")
    is_needed = stem in ("adequate", "sufficient", "proper")  # "not properly secured"
    return not is_needed and not _INCIDENTAL_ADVERBS.isdisjoint([adverb, stem])


def _noun_words(sentence: Tagged, first: int, head: int, is_governed: bool) -> list[str]:
    word, tag = sentence.words[head], sentence.tags[head]
    if tag not in "NMI":
        return [word] if word in ("nobody", "nothing", "none", "something") else []
    lemma = sentence.lemma(head, "noun")
    is_counted = "#" in sentence.tags[first:head]
    if (lemma in _UNITS and is_counted) or lemma in _SIDES:
        return []
    # "The crew's failure" is a failure, but "the pump's failure" is a pump failure.
    owner = sentence.tags.rfind("S", first, head)
    if owner > first and (_is_person(sentence, owner - 1) or sentence.tags[owner - 1] == "M"):
        first = owner + 1
    modifiers = [kept for at in range(first, head) if (kept := _modifier(sentence, first, at))]
    while modifiers and modifiers[0] in ("and", "or"):
        del modifiers[0]
    is_time = lemma in vocabulary.TIME_NOUNS and (is_counted or _is_date(sentence, head, modifiers))
    if is_time and not (first and sentence.lemma(first - 1, "verb") in ("lose", "miss")):
        return []
    is_plural_kept = (
        tag == "M"
        or (len(word) < 5 and not sentence.weight(head, "noun"))  # DNS, ILS
        or not _AMOUNTS.isdisjoint(set(modifiers) - {"no"})  # fewer checks
        or is_governed  # a line of trees
        or word in _USED_AS_PLURALS
    )
    return [*modifiers, word if is_plural_kept else lemma]


def _is_date(sentence: Tagged, head: int, modifiers: list[str]) -> bool:
    """True of "Monday" and "that night", but not of "at night" or "response time"."""
    if modifiers or sentence.tags[head] == "M":
        return sentence.tags[head] == "M"
    return sentence.tag(head - 1) in "DJ" or sentence.words[head] not in _VAGUE_TIMES


def _modifier(sentence: Tagged, first: int, at: int) -> str | None:
    """The word as it stands before its noun, unless it only says which, whose or how many."""
    word, tag, after = sentence.words[at], sentence.tags[at], sentence.word(at + 1)
    if at > first and (amount := WRONG_AMOUNTS.get((sentence.word(at - 1), word))):
        return amount
    is_finger = word in _WHICH_FINGER and any(
        later.startswith(("finger", "toe")) for later in sentence.words[at : at + 4]
    )
    is_owner = word.endswith("s") and _is_person(sentence, at)  # typed without its apostrophe
    is_label = word in vocabulary.NUMBERED and sentence.tag(at + 1) == "#"
    if is_label or is_finger or is_owner or (word, after) in WRONG_AMOUNTS:
        return None
    if word in _AMOUNTS or word == "little":
        is_some = word in ("few", "little") and sentence.tag(at - 1) in "DJS"
        return None if is_some else word
    is_needed = after in _NAMED_BY_ORDINAL or "no" in sentence.words[first:at]  # no serious harm
    if is_needed and word in FILLERS and tag != "D":
        return word
    is_unit = sentence.lemma(at, "noun") in _MEASURES
    is_measure = _MEASUREMENT.match(word) or (is_unit and sentence.tag(at - 1) == "#")
    if tag in "D#S," or is_measure or word in FILLERS or word in _SIDES or word == "degree":
        return None
    return None if tag == "R" and _is_incidental(word) else word


def _verb_words(sentence: Tagged, first: int, main: int) -> list[str]:
    """The verb with its telling adverbs. An auxiliary stays only to carry "not"."""
    helper, *_ = written = sentence.words[first : main + 1]
    adverbs = [
        word
        for word, tag in zip(written, sentence.tags[first:main], strict=False)
        if tag == "R" and not _is_incidental(word)
    ]
    if helper in UNPUNCTUATED_MODALS | UNPUNCTUATED_BE:
        adverbs.insert(0, "not")
        helper = {"cant": "can", "wont": "will"}.get(helper, helper.removesuffix("nt"))
    is_denied = not VERB_NEGATIONS.isdisjoint(adverbs)
    carrier = [helper] if is_denied and sentence.tags[first] == "Y" else []
    if carrier and "be" in written[:-1]:
        adverbs.insert(1, "be")
    return [*carrier, *adverbs, *([] if first == main and is_denied else written[-1:])]
