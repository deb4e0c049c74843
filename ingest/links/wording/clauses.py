"""Words a span that has a verb: its subject, its tense, and whether the verb counts."""

from dataclasses import replace

from whybase.english.word_classes import MODALS, VERB_COMPLEMENTS, VERB_NEGATIONS, words
from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.grammar.tagged import Tagged
from whybase.ingest.links.wording.parts import Part, Role
from whybase.ingest.links.wording.phrases import NOTHING, Phrase, joined, noun_phrase, spelt
from whybase.ingest.links.wording.tenses import past_tense

# Before a noun these only say that it happened: "had a stroke", "got dust in his eye".
_UNDERGOING = vocabulary.UNDERGOING | words("have get feel receive")
_BECOMING = words("be get become")
_OCCURRING = words("occur happen ensue exist")
# Alone, these only point at some other verb: "they did", "it happened".
_STANDING_IN = _OCCURRING | words("be do have") | set(MODALS)
_STARTING = words("begin start proceed")
# These cannot stand before their noun: "the door was ajar".
_PREDICATIVE = VERB_COMPLEMENTS | words(
    "able unable afraid alive alone ajar awake aware unaware ill present due sure unsure glad sorry"
)


def clause_phrase(
    sentence: Tagged, before: list[Part], predicate: list[Part], doer: Part | None, is_outcome: bool
) -> Phrase:
    """The clause as a phrase. `before` precedes its verb; `doer` is a subject outside the span."""
    verb, rest = _past_start(predicate)
    own = next((part for part in before if part.role is Role.NOUN), None)
    noun = own or doer
    if _takes_past_tense(sentence, verb, rest, is_outcome and not own, is_outcome):
        verb = replace(verb, words=[*verb.words[:-1], past_tense(verb.lemma)])
    is_shown = own or _needs_subject(sentence, verb, rest, doer)
    subject = _subject_parts(sentence, before, noun, verb) if noun and is_shown else []
    # Reports leave out a subject only where it is the person: "lifting a drum", "cut finger".
    is_action = bool(rest) and sentence.tags[verb.first] in "GV"
    actor = noun.lemma if noun else "someone" * is_action

    is_denied = not VERB_NEGATIONS.isdisjoint(verb.words)
    if verb.lemma in _OCCURRING and subject and not is_denied:
        return noun_phrase(subject)
    after = next((part for part in rest if part.words and part.role is not Role.ADVERB), None)
    if after and _is_light(sentence, verb, after, bool(subject)):
        denial = [replace(verb, role=Role.ADVERB, words=["not"])] * is_denied
        return _without_verb(sentence, subject, denial + rest, after, actor)
    adverbs = [part for part in before if part.role is Role.ADVERB]
    kept = joined([*subject, *adverbs, verb, *rest], verb)
    if verb.lemma in _STANDING_IN and len(kept) == 1 and not is_denied:
        return NOTHING
    return Phrase(spelt(kept), verb.words[-1], actor)


def _past_start(predicate: list[Part]) -> tuple[Part, list[Part]]:
    """The verb and the rest, where "began to slide" and "started sliding" are "slid"."""
    verb, *rest = predicate
    after = rest[1:] if rest and rest[0].role is Role.TO else rest
    if verb.lemma in _STARTING and len(verb.words) == 1 and after and after[0].role is Role.VERB:
        return replace(after[0], words=[past_tense(after[0].lemma)]), after[1:]
    return verb, rest


def _takes_past_tense(
    sentence: Tagged, verb: Part, rest: list[Part], is_bare_outcome: bool, is_outcome: bool
) -> bool:
    """Whether to respell the verb in the past: an outcome is, but an activity keeps its -ing."""
    form, helpers = sentence.tags[verb.main], sentence.words[verb.first : verb.main]
    if not sentence.weight(verb.main, "verb"):
        return False
    if helpers:
        return form == "E" and vocabulary.BE.isdisjoint(helpers)  # "had fallen"
    if form == "G":
        is_governed = sentence.tag(verb.first - 1) in "PK"  # "prevented it from closing"
        is_governed &= sentence.word(verb.first - 1) not in VERB_COMPLEMENTS
        is_governed |= sentence.word(verb.first - 1).startswith("caus")  # "caused hearing loss"
        came_about = is_bare_outcome and not is_governed and _heads_clause(sentence, verb, rest)
    else:
        came_about = is_outcome and (form == "B" or (is_bare_outcome and _is_base_form(verb)))
    return came_about and any(_is_past(sentence, at) for at in range(verb.first))


def _heads_clause(sentence: Tagged, participle: Part, rest: list[Part]) -> bool:
    """True of "hitting his head" and ", landing on his side", but not of "flooding in a yard"."""
    is_set_off = sentence.tag(participle.first - 1) in ",CR"
    return bool(rest) and (
        rest[0].role is Role.NOUN or (is_set_off and rest[0].role is not Role.AND)
    )


def _is_base_form(verb: Part) -> bool:
    return verb.words[-1] == verb.lemma


def _is_past(sentence: Tagged, at: int) -> bool:
    word = sentence.words[at]
    is_verb = sentence.tags[at] == "V" and not word.endswith("s")
    return word in ("was", "were", "had", "did") or (
        is_verb and word == past_tense(sentence.lemma(at, "verb"))
    )


def _needs_subject(sentence: Tagged, verb: Part, rest: list[Part], doer: Part | None) -> bool:
    """Whether to show a subject from outside the span.

    "The pump overheated and failed" needs the pump. "The knife slipped and cut his hand" needs
    no knife.
    """
    if not doer or sentence.tags[doer.main] != "N" or sentence.tags[verb.main] == "G":
        return False
    opener = sentence.skip(verb.first - 1, "RT", -1)
    is_joined = sentence.tag(opener) in "C," and sentence.tags[verb.first] == "V"
    has_object = bool(rest) and rest[0].role is Role.NOUN and verb.lemma != "lose"
    is_personal = any(part.is_person or sentence.word(part.first) == "his" for part in rest)
    return (is_joined or opener == doer.main) and not has_object and not is_personal


def _subject_parts(sentence: Tagged, before: list[Part], noun: Part, verb: Part) -> list[Part]:
    """The thing that acts, without where it is. A person is left out."""
    if not noun.words or (noun.is_person and noun.words[0] != "no"):
        return []
    after = before[before.index(noun) + 1 :][:2] if noun in before else []
    if _is_base_form(verb) and verb.lemma != past_tense(verb.lemma):
        noun = replace(noun, words=[*noun.words[:-1], sentence.words[noun.main]])  # "plants grow"
    is_extended = len(after) == 2 and after[0].words in (["of"], ["and"]) and after[1].words
    return [noun, *after] if is_extended else [noun]


def _is_light(sentence: Tagged, verb: Part, after: Part, has_subject: bool) -> bool:
    """Whether the verb says less than what follows it."""
    if after.role is Role.NOUN:
        is_undergone = verb.lemma in _UNDERGOING and after.first == verb.main + 1
        return (verb.lemma == "be" and not has_subject) or (is_undergone and len(verb.words) == 1)
    if after.role in (Role.ADJECTIVE, Role.VERB):
        return verb.lemma in _BECOMING
    return verb.lemma == "be"


def _without_verb(
    sentence: Tagged, subject: list[Part], rest: list[Part], head: Part, actor: str
) -> Phrase:
    """The phrase of a clause whose verb is light. `head` is the part that takes its place."""
    if head.role is Role.NOUN:
        kept = joined(rest)
        if len(kept) > 1 and kept[1].role is Role.VERB and sentence.tags[kept[1].main] in "EV":
            return Phrase(spelt(kept), kept[1].words[-1], actor)  # "got his thumb caught"
        if head.words[0] == "no" or not subject:
            return noun_phrase(rest) if not head.is_pronoun else Phrase(spelt(kept), head.words[-1])
        return Phrase(spelt(subject[:1] + kept), head.words[-1])  # "the wing sustained damage"
    kept = joined([*subject, *rest], head)
    is_plain = head.role is Role.ADJECTIVE and head.words[-1] not in _PREDICATIVE
    if is_plain and len(subject) == 1 and kept == [*subject, head] and subject[0].words[0] != "no":
        kept.reverse()  # "the road was icy" is "icy road"
    if not kept:
        return NOTHING
    return Phrase(spelt(kept), (kept[-1] if head.is_joint else head).words[-1], actor)
