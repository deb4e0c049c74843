"""Mends a sentence's tags with what a span tells: its words belong together."""

import re

from whybase.english.light_words import PARTICIPLE_ENDINGS, STATE_PARTICIPLES
from whybase.english.word_classes import VERB_COMPLEMENTS, words
from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.grammar.tagged import Tagged

# Each takes an object and an infinitive: "caused the ladder to slip".
_CAUSATIVES = words("cause force allow enable permit lead prompt require")
_BARE_CAUSATIVES = words("make let help")
_OPEN_A_LIST = words("cause contribute due lead result")
_MAY_END_A_VERB = VERB_COMPLEMENTS | words("in on around through along by")
_SUBJECT_THEN_TO = re.compile(r"[DJNMS#R]*[NMOI](?:P[DJNMS#]*[NM])*?(?=[PT]R?[NBVJ])")
_NOUN_FOLLOWS = re.compile(r"J*[NM]")


def retag(sentence: Tagged, text: str, first: int, end: int) -> None:
    _mark_goal(sentence, first)
    _mark_infinitive(sentence, first, end)
    for at in range(first, end):
        before = sentence.word(at - 1)
        if sentence.words[at] == "back" and before in (
            "lower",
            "low",
            "upper",
            "mid",
            "middle",
            "her",
        ):
            sentence.retag(at - 1, "D" if before == "her" else "J")
        sentence.retag(at, _tag_in_span(sentence, text, at, first, end))


def _tag_in_span(sentence: Tagged, text: str, at: int, first: int, end: int) -> str:
    word, tag = sentence.words[at], sentence.tags[at]
    before = sentence.tag(at - 1) if at > first else "."
    is_noun_next = bool(_NOUN_FOLLOWS.match(sentence.tags, at + 1, end))
    is_last = at == end - 1
    if word == "back" and (sentence.tag(at - 1) in "DSJP" or (at == first and is_noun_next)):
        return "N"  # his back, back pain
    if word == "left" and is_noun_next and before in "BVGE":
        return "J"
    if tag in "VE" and is_noun_next and _is_attributive(sentence, at, first, end):
        return "J"
    if tag in "VEG" and before in "DS" and word != "left":
        return "J" if is_noun_next else "N"
    if is_last and _is_final_noun(sentence, at, before):
        return "N"
    if (before == "N" and _is_letter(sentence, text, at)) or (
        not is_last and tag == "V" and _is_letter(sentence, text, at + 1)
    ):
        return "N"  # pump A
    if word == "in" and before == "#" and (is_last or sentence.tag(at + 1) in "NJ"):
        return "N"  # inches
    if tag in "VG" and before == "N" and _ends_compound(sentence, at, end):
        return "N"
    if tag == "G" and before == "N" and is_noun_next and "P" in sentence.tags[first:at]:
        return "N"  # in the battery charging bay
    if word == "that" and before == "N" and tag == "K" and sentence.tag(at + 1) in "DOI":
        return "W"
    if word == "following" and (at == first or before in "RXP"):
        return "G"
    if word == "about" and before in "NVGJ" and sentence.tag(at + 1) in "DNJMG" and not is_last:
        return "P"  # doubts about the fuel, but fell about 12 ft
    if word == "as" and not any(tag in "VXYEGB" for tag in sentence.tags[at:end]):
        return "P"
    if tag == "P" and at > first:
        is_particle = word in VERB_COMPLEMENTS and sentence.tag(at + 1) in "CK,"
        return "R" if is_particle or (is_last and word in _MAY_END_A_VERB) else tag
    return "R" if word == "least" else tag


def _is_letter(sentence: Tagged, text: str, at: int) -> bool:
    return text[slice(*sentence.span(at, at + 1))] == "A"


def _ends_compound(sentence: Tagged, at: int, end: int) -> bool:
    """Whether the real verb comes next, as in "the cable housing broke"."""
    verb = sentence.skip(at + 1, "R")
    return verb < end and sentence.tags[verb] in "VXY" and bool(sentence.weight(at, "noun"))


def _is_final_noun(sentence: Tagged, at: int, before: str) -> bool:
    """As in "emergency landing", "second-degree burns", "an oil can" and "the cold"."""
    word, tag = sentence.words[at], sentence.tags[at]
    if tag == "J":
        return before in "DS" and bool(sentence.weight(at, "noun"))
    may_be_noun = tag in "GV" and word.endswith(("ing", "s")) and sentence.weight(at, "noun")
    return before in "NJ#" and bool(may_be_noun or word == "can")


def is_caused_infinitive(sentence: Tagged, to: int) -> bool:
    """Whether "to" stands as in "caused the pipe to burst", and not as in "failure to stop"."""
    if sentence.lemma(to - 1, "noun") in vocabulary.COMPLEMENTED["to"]:
        return False
    return any(sentence.lemma(at, "verb") in _CAUSATIVES for at in range(to - 1))


def _is_attributive(sentence: Tagged, at: int, first: int, end: int) -> bool:
    """Whether a participle describes the next noun, as in "due to worn bearings"."""
    if sentence.tag(at - 1) == "P" and sentence.word(at - 1) not in VERB_COMPLEMENTS:
        return True
    if at > first:
        return sentence.tag(at - 1) == "J" or "-" in sentence.words[at]
    if not at:
        return sentence.tag(sentence.skip(end, "R")) in "VXY"  # it opens the subject
    return sentence.lemma(at - 1, "verb") in _CAUSATIVES or _is_listed_after_a_cue(sentence, at)


def _is_listed_after_a_cue(sentence: Tagged, at: int) -> bool:
    """As "lost sleep" is in "it leads to stress and lost sleep", where stress loses nothing."""
    word = sentence.words[at]
    is_participle = word.endswith(PARTICIPLE_ENDINGS) or word in STATE_PARTICIPLES
    if not is_participle or sentence.tag(at - 1) not in ",C":
        return False
    for before in reversed(range(at)):
        if sentence.lemma(before, "verb") in _OPEN_A_LIST:
            return True
        is_verb = sentence.tags[before] in "VXY" and sentence.tag(before - 1) not in ",CPT"
        is_to = sentence.words[before] == "to"  # "caused it to jump and cut fingers"
        if is_verb or (is_to and sentence.lemma(before - 1, "verb") not in _OPEN_A_LIST):
            break
    return False


def _follows(sentence: Tagged, at: int, verbs: frozenset[str]) -> bool:
    """Whether one of these verbs and its short object come just before."""
    return any(sentence.lemma(before, "verb") in verbs for before in range(at)[-3:])


def _opens_a_goal(sentence: Tagged, to: int) -> bool:
    """Whether "to" is that of "lead to", and so takes a noun."""
    is_rise = sentence.word(to - 1) == "rise" and sentence.lemma(to - 2, "verb") == "give"
    return is_rise or sentence.lemma(to - 1, "verb") in ("lead", "contribute")


def _mark_goal(sentence: Tagged, first: int) -> None:
    """The tagger takes the "delay" of "led to delay" for a verb."""
    is_goal = first > 1 and sentence.word(first - 1) == "to" and _opens_a_goal(sentence, first - 1)
    may_be_noun = sentence.weight(first, "noun") and sentence.tag(first + 1) not in "DOS"
    if is_goal and sentence.tags[first] == "B" and may_be_noun:
        sentence.retag(first - 1, "P")
        sentence.retag(first, "N")


def _mark_infinitive(sentence: Tagged, first: int, end: int) -> None:
    """The tagger takes the "slip" of "caused the ladder to slip" and "made it slip" for a noun."""
    verb = None
    subject = _SUBJECT_THEN_TO.match(sentence.tags, first, end)
    to = subject.end() if subject else first - 1
    while subject and to < end - 1 and sentence.word(to) != "to":
        to += 1
    if sentence.word(to) == "to" and to > 0 and sentence.word(to - 1) != "due":
        is_complement = sentence.lemma(to - 1, "noun") in ("failure", "inability", "decision")
        is_goal = _opens_a_goal(sentence, to)
        if not is_goal and (is_complement or is_caused_infinitive(sentence, to)):
            verb = sentence.skip(to + 1, "R")
    elif sentence.tag(first - 1) in "OIN" and _follows(sentence, first, _BARE_CAUSATIVES):
        to, verb = -1, first
    if verb is None or verb >= end or not sentence.weight(verb, "verb"):
        return
    if sentence.lemma(verb, "verb") == sentence.words[verb] and sentence.tags[verb] != "X":
        sentence.retag(verb, "B")
        if to > 0:
            sentence.retag(to, "T")
