"""Words the spans of one sentence, which is tagged once for them all."""

from dataclasses import replace
from functools import cached_property

from whybase.english.morphology import Morphology
from whybase.english.word_classes import words
from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.grammar.chunks import Chunk, chunks_between
from whybase.ingest.links.grammar.clauses import find_clauses
from whybase.ingest.links.grammar.tagged import Tagged
from whybase.ingest.links.grammar.tagger import tag
from whybase.ingest.links.wording.clauses import clause_phrase
from whybase.ingest.links.wording.parts import Part, Role, parts_of
from whybase.ingest.links.wording.phrases import NOTHING, Phrase, noun_phrase
from whybase.ingest.links.wording.retagging import is_caused_infinitive, retag

# With more of its words capitalised than this, a sentence is in capitals or in title case.
_CAPITALISED_SHARE = 0.7
_COUNTING = words("lot number amount series couple pair plenty dozen bit piece combination")


class SentenceWording:
    def __init__(self, text: str, morphology: Morphology) -> None:
        self._text = _lowered_if_capitals(text)
        self._tagged = tag(self._text, morphology)

    def phrase(self, start: int, end: int, *, is_outcome: bool = False) -> Phrase:
        """The phrase for these characters of the sentence.

        `is_outcome` says that the span is told after its cause: "..., breaking his wrist".
        """
        sentence = replace(self._tagged)  # a copy, since each span retags it
        bounds = enumerate(zip(sentence.offsets[::2], sentence.offsets[1::2], strict=False))
        inside = [at for at, (left, right) in bounds if start < right and left < end]
        if not inside:  # in brackets, which the tagger passes over
            bare = self._text[start:end].strip("()[]")
            if len(bare) == len(self._text):
                return NOTHING
            return SentenceWording(bare, sentence.morphology).phrase(0, len(bare))
        if inside[1:] and _awaits_its_verb(sentence, inside[-1]):
            inside.pop()
        retag(sentence, self._text, inside[0], inside[-1] + 1)
        parts = _trimmed(parts_of(sentence, inside[0], inside[-1] + 1))
        if parts and parts[0].first > inside[0]:  # read afresh, with no preposition before it
            parts = parts_of(sentence, parts[0].first, inside[-1] + 1)
        verb = _main_verb(sentence, parts)
        if verb is None:
            return noun_phrase(parts)
        before, predicate = parts[:verb], parts[verb:]
        has_subject = any(part.role is Role.NOUN for part in before)
        outside = None if has_subject else self._subject_of(sentence, predicate[0])
        doer = parts_of(sentence, *outside)[-1] if outside else None
        return clause_phrase(sentence, before, predicate, doer, is_outcome)

    def _subject_of(self, sentence: Tagged, verb: Part) -> Chunk | None:
        before = sentence.skip(verb.first - 1, "RT", -1)
        if sentence.tags[verb.main] == "B" and sentence.tag(before) in "NMOI":
            return next(reversed(chunks_between(sentence, 0, before + 1)), None)
        return self._subjects.get(verb.main)

    @cached_property
    def _subjects(self) -> dict[int, Chunk | None]:
        return {clause.verb.main: clause.subject for clause in find_clauses(replace(self._tagged))}


def _lowered_if_capitals(text: str) -> str:
    """The text, lowered if it is mostly capitalised: the tagger would take its words for names."""
    lowered = text.lower()
    initials = [piece[0] for piece in text.split() if piece[0].isalpha()]
    is_capitalised = sum(map(str.isupper, initials)) > _CAPITALISED_SHARE * len(initials)
    return lowered if is_capitalised and len(lowered) == len(text) else text


def _awaits_its_verb(sentence: Tagged, at: int) -> bool:
    """Whether a span ends on the "was" of "a forced landing was [made]" or "was [due to]"."""
    following = sentence.skip(at + 1, "R")
    goes_on = sentence.tag(following) == "E" or sentence.word(following) == "due"
    return sentence.words[at] in vocabulary.BE and goes_on


def _trimmed(parts: list[Part]) -> list[Part]:
    """From the first word that says something, and past "one of" or "a piece of"."""
    while parts:
        first = parts[0]
        only_counts = not first.words or (len(first.words) == 1 and first.lemma in _COUNTING)
        if first.role is Role.NOUN and only_counts and parts[2:] and parts[1].words == ["of"]:
            parts = parts[2:]
        elif first.is_joint and first.role is not Role.PREPOSITION:
            parts = parts[1:]
        else:
            break
    return parts


def _main_verb(sentence: Tagged, parts: list[Part]) -> int | None:
    """The place of the clause's verb. One that completes a noun is none: "failure to stop"."""
    found = None
    for place, part in enumerate(parts):
        before = parts[place - 1].role if place else None
        if part.role is Role.VERB and (before is not Role.PREPOSITION or place == 1):
            if found is not None:
                is_finite = sentence.tags[part.first] in "VXY" and not parts[place - 1].is_pronoun
                return place if is_finite else found
            if not _may_describe_subject(sentence, parts, place):
                return place
            found = place
        elif _ends_subject(sentence, parts, place, after_verb=found is not None):
            break
    return found


def _ends_subject(sentence: Tagged, parts: list[Part], place: int, *, after_verb: bool) -> bool:
    part = parts[place]
    if part.role is Role.TO:
        is_complement = parts[0].lemma in vocabulary.COMPLEMENTED["to"]
        return after_verb or is_complement or not is_caused_infinitive(sentence, part.main)
    return (after_verb and part.role is Role.AND) or sentence.tags[part.main] == "K"


def _may_describe_subject(sentence: Tagged, parts: list[Part], place: int) -> bool:
    """As in "the bolt that held it broke", or "the bolt fitted in May broke"."""
    if not place:
        return False
    if any(part.role is Role.RELATIVE for part in parts[:place]):
        return True
    if place > 1 and parts[place - 1].is_pronoun and parts[place - 2].role is Role.NOUN:
        return True  # "the rail he held broke"
    verb = parts[place]
    is_participle = verb.first == verb.main and parts[place - 1].role is Role.NOUN
    is_followed = sentence.tag(verb.main + 1) == "P" or sentence.tags[verb.main] == "G"
    return is_participle and is_followed and not parts[place - 1].is_pronoun
