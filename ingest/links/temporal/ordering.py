"""Finds the temporal claims of one sentence. None of this needs a model."""

from collections.abc import Iterator

from whybase.english.morphology import Morphology
from whybase.ingest.links.claims import TemporalClaim
from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.grammar.chunks import is_past
from whybase.ingest.links.grammar.clauses import Clause, find_clauses, last_clause
from whybase.ingest.links.grammar.tagged import Tagged
from whybase.ingest.links.grammar.tagger import tag
from whybase.ingest.links.temporal.event_phrases import EventPhrase
from whybase.ingest.links.temporal.events import clause_event
from whybase.ingest.links.temporal.narrative import (
    NARRATIVE,
    OPENING_WORDS,
    narrated_orders,
    sequel_word,
)
from whybase.ingest.links.temporal.signals import SIGNAL_BY_FIRST_WORD, signalled_orders


def temporal_claims(
    index: int, text: str, previous: str | None, morphology: Morphology
) -> Iterator[TemporalClaim]:
    sentence = tag(text, morphology)
    clauses = find_clauses(sentence)
    if previous and (opening := _opening(sentence, clauses)):
        signal, later = opening
        last_sentence = tag(previous, morphology)
        last = last_clause(last_sentence)
        if last and (signal != NARRATIVE or is_past(last_sentence, last.verb)):
            earlier = clause_event(last_sentence, last)
            if earlier and earlier.lemma != later.lemma:
                yield _claim(index, signal, last_sentence, earlier, sentence, later)
    for order in (*signalled_orders(sentence, clauses), *narrated_orders(sentence, clauses)):
        if order.earlier and order.later and order.earlier.text != order.later.text:
            yield _claim(index, order.signal, sentence, order.earlier, sentence, order.later)


def _opening(sentence: Tagged, clauses: list[Clause]) -> tuple[str, EventPhrase] | None:
    """The first event, and its signal, where it follows on from the previous sentence."""
    clause = next((c for c in clauses if c.verb.finite and not c.relative), None)
    if not clause:
        return None
    signal = sequel_word(sentence, clause, 0)
    verb = clause.verb
    if not signal and sentence.words[verb.main] in vocabulary.MISHAPS and is_past(sentence, verb):
        # "He fell when the rung broke" has its own account of what came first.
        is_unexplained = {*SIGNAL_BY_FIRST_WORD, "because", "due"}.isdisjoint(sentence.words)
        if is_unexplained and clause.opener < 0 and verb.main < OPENING_WORDS:
            signal = NARRATIVE
    event = clause_event(sentence, clause) if signal else None
    return (signal, event) if signal and event else None


def _claim(
    index: int, signal: str, first: Tagged, earlier: EventPhrase, second: Tagged, later: EventPhrase
) -> TemporalClaim:
    return TemporalClaim(
        index,
        signal,
        earlier.lemma,
        later.lemma,
        earlier.text,
        later.text,
        earlier.subject,
        later.subject,
        0 if first is second else -1,  # the earlier event may be in the sentence before
        *first.span(earlier.first, earlier.end),
        *second.span(later.first, later.end),
    )
