"""Which clauses and nouns count as events."""

from typing import NamedTuple

from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.grammar.chunks import Verb, chunk_at, is_event, is_negated, is_passive
from whybase.ingest.links.grammar.clauses import Clause
from whybase.ingest.links.grammar.tagged import Tagged
from whybase.ingest.links.temporal.event_phrases import EventPhrase, clause_phrase, noun_phrase


class Order(NamedTuple):
    signal: str
    earlier: EventPhrase | None
    later: EventPhrase | None


def clause_event(
    sentence: Tagged, clause: Clause | None, *, even_denied: bool = False
) -> EventPhrase | None:
    """A clause as an event, unless it tells of a state or of what did not happen."""
    if not clause or is_state(sentence, clause.verb):
        return None
    if clause.subject and sentence.words[clause.subject.first] in ("no", "nobody", "nothing"):
        return None
    if is_negated(sentence, clause.verb) and not even_denied:
        return None
    phrase = clause_phrase(sentence, clause.verb, clause.subject)
    if phrase.lemma in vocabulary.UNDERGOING and (noun := noun_event(sentence, phrase.head + 1)):
        phrase = noun._replace(subject=phrase.subject)
    if even_denied:
        phrase = phrase._replace(text=phrase.text.replace("not ", "", 1))
    return phrase if phrase.text and not phrase.text.startswith("no ") else None


def noun_event(sentence: Tagged, at: int) -> EventPhrase | None:
    chunk = chunk_at(sentence, at)
    phrase = noun_phrase(sentence, chunk) if chunk else None
    return phrase if phrase and phrase.text and is_event(sentence, phrase.head) else None


def is_state(sentence: Tagged, verb: Verb) -> bool:
    lemma = sentence.lemma(verb.main, "verb")
    if lemma in ("add", "call") and sentence.tag(verb.main + 1) in "DN#":
        # One adds salt and calls a doctor, but also adds that it rained and calls it a day.
        thing = chunk_at(sentence, verb.main + 1)
        return not thing or sentence.tag(thing.end) in "VXYDJM" or is_passive(sentence, verb)
    # A causal verb relates two events, and is not one.
    return lemma in vocabulary.STATES or lemma in ("cause", "result", "contribute")
