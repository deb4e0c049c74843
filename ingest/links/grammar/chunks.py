"""Finds noun chunks and verb groups in a tagged sentence."""

import re
from typing import NamedTuple

from whybase.english.word_classes import VERB_NEGATIONS
from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.grammar.tagged import Tagged
from whybase.ingest.links.grammar.tagger import word_tags

# Each letter is a tag; tagged.py lists them.
_DETERMINERS = r"D*"
# A name or a number after a noun starts afresh: "on the roof Ann slipped" has lost its comma.
_MODIFIERS = r"(?:[J#MS]|N(?![M#])|R(?=J)|(?<=J)[,C]{1,2}(?=R?J)|IS)*"
_NOUNS = rf"{_DETERMINERS}{_MODIFIERS}[NM]"
_PRONOUN = r"[OI]"
_QUANTITY = r"[D#]+(?=P)"  # "some" of "some of them"
NOUN_CHUNK = re.compile(rf"(?:{_NOUNS}|{_PRONOUN}|{_QUANTITY})")

_PREPOSITION = r"P+G?"
_INFINITIVE = r"TR?[BX]E?P*"
_WITH_OBJECT = rf"R*(?:{_PREPOSITION}|{_INFINITIVE})(?:{_NOUNS}|{_PRONOUN}|#+)"
_WITHOUT_OBJECT = r"TR?B|P+G"
# Prepositional phrases and infinitives, which belong to whatever they follow.
_TAIL = re.compile(rf"(?:{_WITH_OBJECT}|{_WITHOUT_OBJECT})*")

_AUXILIARIES = r"(?:[XY]R*)*"
VERB_GROUP = re.compile(rf"{_AUXILIARIES}[VBEG]|{_AUXILIARIES}[XY]")
_HAPPENING_SUFFIX = re.compile(r"...(?:[ts]ion|ment|ing|[ae]nce|ysis|osis|itis|emia)$")
# Verb uses of a spelling against noun uses: "crash" and "stall" pass, "dog" and "father" do not.
_MIN_VERB_SHARE = 0.3
# Below three tagged uses as a verb ("cable", "gear"), that share is chance.
_MIN_VERB_WEIGHT = 3


class Chunk(NamedTuple):
    """A noun with the determiners and modifiers before it."""

    first: int
    end: int

    @property
    def head(self) -> int:
        return self.end - 1


class Verb(NamedTuple):
    """A main verb with the auxiliaries before it."""

    first: int
    main: int
    finite: bool


def chunk_at(sentence: Tagged, at: int) -> Chunk | None:
    found = NOUN_CHUNK.match(sentence.tags, at)
    return Chunk(*found.span()) if found else None


def chunks_between(sentence: Tagged, first: int, end: int) -> list[Chunk]:
    return [Chunk(*found.span()) for found in NOUN_CHUNK.finditer(sentence.tags, first, end)]


def tail_end(sentence: Tagged, at: int, limit: int) -> int:
    """Where the prepositional phrases and infinitives that start at `at` end."""
    found = _TAIL.match(sentence.tags, at, max(at, limit))
    return found.end() if found else at


def verb_groups(sentence: Tagged) -> list[Verb]:
    verbs = []
    for found in VERB_GROUP.finditer(sentence.tags):
        first, end = found.span()
        is_infinitive = sentence.tag(first - 1) == "T"
        is_untensed = is_infinitive or sentence.words[first] in ("be", "being", "having")
        verbs.append(Verb(first, end - 1, sentence.tags[first] in "VXY" and not is_untensed))
    return verbs


def auxiliaries(sentence: Tagged, verb: Verb) -> list[str]:
    """The auxiliaries and adverbs of a verb."""
    first = sentence.skip(verb.first - 1, "R", -1) + 1
    end = sentence.skip(verb.main + 1, "R") if sentence.tags[verb.main] in "XY" else verb.main
    return sentence.words[first:end]


def is_negated(sentence: Tagged, verb: Verb) -> bool:
    if not verb.finite and sentence.word(verb.first - 2) == "unable":
        return True
    words = auxiliaries(sentence, verb)
    return not VERB_NEGATIONS.isdisjoint(words) and "only" not in words


def is_past(sentence: Tagged, verb: Verb) -> bool:
    """In the simple past or the past perfect, active or passive."""
    word = sentence.words[verb.first]
    if verb.first == verb.main:
        # These are the tags that a past form has out of context; tagger.py lists them.
        return verb.finite and word_tags(sentence.morphology)[word] in "elu"
    return word in ("was", "were", "had") and sentence.tags[verb.main] == "E"


def is_passive(sentence: Tagged, verb: Verb) -> bool:
    helpers = sentence.words[verb.first : verb.main]
    return sentence.tags[verb.main] == "E" and not (helpers and vocabulary.BE.isdisjoint(helpers))


def is_happening(sentence: Tagged, noun: int) -> bool:
    """Does this noun name something that happens, as "collision" does and "wall" does not?"""
    lemma = sentence.lemma(noun, "noun")
    if lemma in vocabulary.HAPPENINGS:
        return True
    if sentence.tags[noun] != "N" or lemma in vocabulary.NOT_HAPPENINGS:
        return False
    if lemma in vocabulary.TIME_NOUNS or lemma in vocabulary.EMPTY_NOUNS:
        return False
    weights = {reading.pos: reading.weight for reading in sentence.morphology.readings(lemma)[::-1]}
    as_verb, as_noun = weights.get("verb", 0), weights.get("noun", 0)
    if as_verb and not as_noun:
        return True  # a verb pressed into service: "the deploy"
    is_verbal = as_verb > max(_MIN_VERB_SHARE * as_noun, _MIN_VERB_WEIGHT)
    return is_verbal or bool(_HAPPENING_SUFFIX.search(lemma))


def is_event(sentence: Tagged, noun: int) -> bool:
    """Does this noun name a happening or a condition: something that can have a cause?"""
    return sentence.lemma(noun, "noun") in vocabulary.CONDITIONS or is_happening(sentence, noun)
