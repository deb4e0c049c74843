"""Words a noun chunk or a clause as an event: "loss of power", "ladder give way"."""

import re
from typing import NamedTuple

from whybase.english.light_words import FILLERS, WRONG_AMOUNTS
from whybase.english.word_classes import VERB_COMPLEMENTS
from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.grammar.chunks import (
    Chunk,
    Verb,
    auxiliaries,
    chunk_at,
    is_negated,
    is_passive,
    tail_end,
    verb_groups,
)
from whybase.ingest.links.grammar.tagged import Tagged

# Enough for "cracked oil filter housing"; more splits one concept into many.
MAX_MODIFIERS = 3
# "Loss of control of the car" is as deep as an answer stays readable.
MAX_COMPLEMENTS = 2
# After a verb with no object, these say what was involved; "in", "at" and "for" set the scene.
_VERB_PREPOSITIONS = frozenset("with from into onto on through thru against under of for".split())
_GOAL_VERBS = frozenset("come go return move turn stick".split())
_LINKING_VERBS = frozenset("be become get feel grow turn go come remain seem look fall run".split())
_MEASURED = re.compile(r"\d[\d.,/]*(?:-|st$|nd$|rd$|th$)")  # 20-foot, 3rd
_QUANTITIES = vocabulary.QUANTITIES | {"hour", "day", "week", "month", "year"}
_LIGHT_NOUNS = frozenset("loss lack failure use rate absence shortage".split())
_TAKE_GERUND = frozenset("stop finish keep avoid try quit go".split())
_TAKE_INFINITIVE = frozenset("allow permit enable cause force".split())
_MODIFIERS = re.compile(r"(?:J+#+)?[NMJ]*$")
_UNTELLING = FILLERS | vocabulary.UNITS


class EventPhrase(NamedTuple):
    text: str  # "" where the words say nothing: a pronoun, "the reason", "he did"
    lemma: str  # of the head noun or verb
    subject: str | None
    head: int  # positions among the sentence's words
    first: int
    end: int


def noun_phrase(sentence: Tagged, chunk: Chunk) -> EventPhrase:
    core = _past_quantities(sentence, chunk)
    words, end = _noun_words(sentence, core, MAX_COMPLEMENTS)
    lemma = sentence.lemma(core.head, "noun")
    if _is_empty(sentence, core) or _is_measure(sentence, core):
        words = []
    return EventPhrase(" ".join(words), lemma, None, core.head, chunk.first, end)


def clause_phrase(sentence: Tagged, verb: Verb, subject: Chunk | None) -> EventPhrase:
    """Word a clause. Its span takes in the subject only where that stands next to the verb."""
    beside = subject and sentence.skip(subject.end, "RT") == verb.first
    first = subject.first if subject and beside else verb.first
    nearby = [*auxiliaries(sentence, verb), sentence.word(verb.main + 1)]
    adverbs = [word for word in nearby if word in vocabulary.FAULTS]
    negated = is_negated(sentence, verb)
    verb = _past_aspect(sentence, verb)
    lemma = sentence.lemma(verb.main, "verb")
    passive = is_passive(sentence, verb)
    rest, end = _predicate(sentence, verb.main, passive, MAX_COMPLEMENTS)
    if not rest and lemma in ("happen", "occur") and subject and not negated:
        return noun_phrase(sentence, subject)
    actor, words = _subject_words(sentence, subject) if subject else (None, [])
    if negated:
        words.append("no" if actor == "there" else "not")
    main_word = sentence.words[verb.main] if passive else lemma
    if lemma == "be" and rest:
        # "Road icy" reads well without its verb; "pilot student" would not.
        at = sentence.skip(verb.main + 1, "R")
        is_noun = chunk_at(sentence, at) is not None
        words += ["be", *rest] if is_noun and words and actor != "there" else rest
    else:
        words += [*adverbs, main_word, *rest]
    text = " ".join(words) if rest or lemma not in vocabulary.LIGHT_VERBS else ""
    return EventPhrase(text, lemma, actor, verb.main, first, end)


def _past_quantities(sentence: Tagged, chunk: Chunk) -> Chunk:
    """The chunk that a quantity counts: "the bolts" of "one of the bolts"."""
    while sentence.word(chunk.end) == "of" and (inner := chunk_at(sentence, chunk.end + 1)):
        counts = sentence.tags[chunk.head] in "DO#"
        if not counts and sentence.lemma(chunk.head, "noun") not in _QUANTITIES:
            break
        chunk = inner
    return chunk


def _past_aspect(sentence: Tagged, verb: Verb) -> Verb:
    """The verb that says what happened: "slide" of "began to slide"."""
    if sentence.lemma(verb.main, "verb") in vocabulary.ASPECTUAL:
        after = sentence.skip(verb.main + 1, "TR")
        if sentence.tag(after) in "BG":
            return Verb(after, after, finite=False)
    return verb


def _chunk_words(sentence: Tagged, chunk: Chunk) -> list[str]:
    """The noun and its nearest modifiers, without determiners, possessors, numbers or fillers."""
    if sentence.tags[chunk.head] not in "NMI":
        return []
    found = _MODIFIERS.search(sentence.tags, chunk.first, chunk.head)
    places = range(*found.span()) if found else ()
    words = (sentence.words[at] for at in places if sentence.tags[at] != "#")
    modifiers = [word for word in words if word not in _UNTELLING and not _MEASURED.match(word)]
    del modifiers[1 : 1 - MAX_MODIFIERS]  # keeps the first, and those nearest to the noun
    is_name = sentence.tags[chunk.head] == "M"
    head = sentence.words[chunk.head] if is_name else sentence.lemma(chunk.head, "noun")
    if amount := _amount(sentence, chunk):
        return [amount, *(word for word in modifiers if word != "enough"), head]
    return [*modifiers, head]


def _amount(sentence: Tagged, chunk: Chunk) -> str | None:
    """The word for a missing or wrong amount: "no" of "no rain", "excessive" for "too much"."""
    for at in range(chunk.first, chunk.head):
        amount = WRONG_AMOUNTS.get((sentence.word(at - 1), sentence.words[at]))
        # After a verb, "not" is the clause's own.
        if amount and not (sentence.word(at - 1) == "not" and sentence.tag(at - 2) in "XY"):
            return amount
    opener = sentence.words[chunk.first]
    is_scarce = opener in ("no", "few", "little") and sentence.tags[chunk.first] in "DJ"
    return opener if is_scarce else None


def _noun_words(sentence: Tagged, chunk: Chunk, depth: int) -> tuple[list[str], int]:
    """A chunk's words with the complement that gives it meaning, and where they end."""
    words, at = _chunk_words(sentence, chunk), chunk.end
    link = sentence.word(at)
    if words and link in ("up", "down", "over", "out", "off") and _ends_phrase(sentence, at + 1):
        return [*words, link], at + 1  # a nose over
    if not words or not depth:
        return words, at
    inner = chunk_at(sentence, at + 1) if sentence.tag(at) in "PT" else None
    if words[-1] in vocabulary.COMPLEMENTED["to"]:
        # Who failed is a possessor: "the failure of the crew to stop" is a "failure to stop".
        to = inner.end if inner and link in ("of", "by") else at
        denial = ["not"] * (sentence.word(to) == "not")
        if sentence.tag(to + len(denial)) == "T":
            action, end = _infinitive(sentence, to + len(denial), depth - 1)
            return words + denial + action, end
    # Deep in a phrase, "directional control" needs no "of the airplane", but "loss" does.
    needs_of = depth == MAX_COMPLEMENTS or len(words) == 1 or words[-1] in _LIGHT_NOUNS
    if inner and (needs_of if link == "of" else words[-1] in vocabulary.COMPLEMENTED.get(link, ())):
        inner = _past_quantities(sentence, inner)
        is_light = sentence.lemma(inner.head, "noun") in _LIGHT_NOUNS
        complement, end = _noun_words(sentence, inner, depth - 1 if is_light else 0)
        if complement and not _is_empty(sentence, inner) and not _is_date(sentence, inner):
            return [*words, link, *complement], end
    return words, at


def _infinitive(sentence: Tagged, to: int, depth: int) -> tuple[list[str], int]:
    verb = sentence.skip(to + 1, "R")
    if sentence.tag(verb) not in "BX":
        return [], to
    # The object comes after the last verb: "to see and avoid the wire", "to be elected".
    last = verb
    if sentence.tags.startswith("CB", verb + 1):
        last += 2
    if sentence.tags.startswith("XE", verb):
        last += 1
    rest, end = _predicate(sentence, last, sentence.tags[last] == "E", depth)
    denial = ["not"] if "not" in sentence.words[to:verb] else []
    return ["to", *denial, *sentence.words[verb : last + 1], *rest], end


def _subject_words(sentence: Tagged, subject: Chunk) -> tuple[str, list[str]]:
    """The subject's lemma, and its words for the phrase: none for a pronoun."""
    core = _past_quantities(sentence, subject)
    words = _chunk_words(sentence, core)
    if not words:
        pronoun = sentence.words[core.head]
        return pronoun, [pronoun] if pronoun in ("nobody", "nothing", "none") else []
    compound = core.head > core.first and sentence.tags[core.head - 1] == sentence.tags[core.head]
    kept = words[-2:] if compound else words[-1:]
    has_no = sentence.tags[subject.first] == "D" and sentence.words[subject.first] == "no"
    return words[-1], ["no", *kept] if has_no and kept[0] != "no" else kept


def _predicate(sentence: Tagged, verb: int, passive: bool, depth: int) -> tuple[list[str], int]:
    """What completes a verb (particle, object, adjective or preposition), and where it ends."""
    lemma = sentence.lemma(verb, "verb")
    words: list[str] = []
    end = verb + 1
    particle = end + (sentence.tag(end) == "O")
    if _is_particle(sentence, particle):
        words, end = [sentence.words[particle]], particle + 1
    at = sentence.skip(end, "R")
    thing = chunk_at(sentence, at)
    if thing and _is_measure(sentence, thing):
        at, thing = sentence.skip(thing.end, "R"), None
    takes_noun = not passive or lemma in ("call", "name", "consider", "give")
    if thing and takes_noun and not _starts_clause(sentence, thing, lemma):
        more, end = _noun_words(sentence, _past_quantities(sentence, thing), min(depth, 1))
        if lemma in _TAKE_INFINITIVE and sentence.tag(end) == "T" and depth:
            action, end = _infinitive(sentence, end, 0)
            more += action
        return words + more, end
    if sentence.tag(at) in "JEV" and lemma in _LINKING_VERBS and _is_state(sentence, at):
        is_graded = sentence.word(at - 1) in ("too", "less")
        words += sentence.words[at - is_graded : at + 1]
        at = end = at + 1
    if lemma in vocabulary.ASSURING and depth and (clause := _complement_clause(sentence, at)):
        return [*words, "that", clause.text], clause.end
    if sentence.tag(at) == "G" and lemma in _TAKE_GERUND and depth:
        more, end = _predicate(sentence, at, False, depth - 1)
        return [*words, sentence.words[at], *more], end
    if sentence.tag(at) == "T" and depth:
        more, after = _infinitive(sentence, at, depth - 1)
    else:
        more, after = _prepositional(sentence, at, lemma, passive, min(depth, 1))
    return words + more, after if more else end


def _is_particle(sentence: Tagged, at: int) -> bool:
    if sentence.word(at) in ("in", "on"):
        return _ends_phrase(sentence, at + 1) or sentence.word(at + 1) == "to"  # log in
    return sentence.word(at) in VERB_COMPLEMENTS and not sentence.tags.startswith(("JN", "NN"), at)


def _ends_phrase(sentence: Tagged, at: int) -> bool:
    """Does nothing follow that the word before could govern as a preposition?"""
    if sentence.word(at) == "of":
        return sentence.word(at - 1) in ("over", "up")
    return sentence.tag(at) in ".,CKW" or sentence.word(at) in ("due", "owing", "during")


def _is_date(sentence: Tagged, chunk: Chunk) -> bool:
    return sentence.tags[chunk.head] == "M" and _is_measure(sentence, chunk)


def _is_measure(sentence: Tagged, chunk: Chunk) -> bool:
    lemma = sentence.lemma(chunk.head, "noun")
    is_counted = "#" in sentence.tags[chunk.first : chunk.end] and sentence.word(chunk.end) != "of"
    return lemma in vocabulary.TIME_NOUNS or (lemma in vocabulary.UNITS and is_counted)


def _starts_clause(sentence: Tagged, chunk: Chunk, verb: str) -> bool:
    """Is this no object but the subject of what follows: "when the rope broke he fell"?"""
    has_verb = sentence.tag(sentence.skip(chunk.end, "R")) in "VXY"
    lacks_comma = sentence.tags[0] == "K" and "," not in sentence.tags
    is_announced = lacks_comma or sentence.word(chunk.first - 1) == "so"
    is_pronoun = sentence.tags[chunk.head] in "OI"
    return has_verb and (is_announced or is_pronoun or verb in vocabulary.ASSURING)


def _is_state(sentence: Tagged, at: int) -> bool:
    """An adjective, or a participle that is used as one: "became entangled"."""
    return sentence.tags[at] != "V" or sentence.tag(at - 1) in "VBG"


def _prepositional(
    sentence: Tagged, at: int, verb: str, passive: bool, depth: int
) -> tuple[list[str], int]:
    """The prepositional phrase of a verb that has no object: "fall from ladder"."""
    if passive and "by" in sentence.words[at : tail_end(sentence, at, len(sentence.words))]:
        at = sentence.words.index("by", at)
    link = sentence.word(at)
    involves = link in _VERB_PREPOSITIONS or (passive and link in ("by", "to", "in", "between"))
    is_goal = link in ("to", "in") and verb in _GOAL_VERBS
    if involves or is_goal or (verb == "be" and sentence.tag(at) == "P"):
        thing = chunk_at(sentence, at + 1)
        if thing and not _is_measure(sentence, thing) and not _is_empty(sentence, thing):
            words, end = _noun_words(sentence, _past_quantities(sentence, thing), depth)
            return [link, *words] if words else [], end
    return [], at


def _complement_clause(sentence: Tagged, at: int) -> EventPhrase | None:
    """The "gate was shut" of "ensure that the gate was shut"."""
    subject = chunk_at(sentence, at + (sentence.word(at) == "that"))
    for verb in verb_groups(sentence):
        if subject and verb.first == subject.end:
            clause = clause_phrase(sentence, verb, subject)
            return clause if clause.text else None
    return None


def _is_empty(sentence: Tagged, chunk: Chunk) -> bool:
    is_unknown = sentence.words[chunk.head - 1 : chunk.end] == ["unknown", "origin"]
    return is_unknown or sentence.lemma(chunk.head, "noun") in vocabulary.EMPTY_NOUNS
