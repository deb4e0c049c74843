"""Order from a signal word: after, before, until, once, when."""

from collections.abc import Iterator

from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.grammar.chunks import auxiliaries, chunks_between, is_negated
from whybase.ingest.links.grammar.clauses import Clause
from whybase.ingest.links.grammar.tagged import Tagged
from whybase.ingest.links.temporal.events import Order, clause_event, noun_event

# Each signal, and whether the event that it introduces is the earlier one.
SIGNALS = {
    **dict.fromkeys(["after", "following", "once", "when"], True),
    **dict.fromkeys(["before", "until", "till", "prior to", "followed by"], False),
}

SIGNAL_BY_FIRST_WORD = {signal.split()[0]: signal for signal in SIGNALS}
# "Named after", "looked after" and "ran after" are not about time.
_AFTER_IDIOMS = frozenset("name call look run chase seek model pattern ask inquire".split())
# "Knelt before the fire" and "appeared before the court" are about place.
_IN_FRONT_OF = frozenset(
    """sit seat kneel bow squat crouch stretch hang set stick lay put place spread bring dance pass
    testify parade pause halt""".split()
)


def signalled_orders(sentence: Tagged, clauses: list[Clause]) -> Iterator[Order]:
    if SIGNAL_BY_FIRST_WORD.keys().isdisjoint(sentence.words):
        return
    for at, word in enumerate(sentence.words):
        signal = SIGNAL_BY_FIRST_WORD.get(word)
        if signal and sentence.tag(at - 1) not in ("DP" if word == "following" else "D"):
            end = at + 1 + signal.count(" ")
            if " ".join(sentence.words[at:end]) == signal:
                yield _around_signal(sentence, clauses, signal, at, end)


def _around_signal(
    sentence: Tagged, clauses: list[Clause], signal: str, at: int, end: int
) -> Order:
    """The event that the signal at words[at:end] introduces, and the one it is set against."""
    start = sentence.skip(end, "R")
    own = next((c for c in clauses if start == c.first or c.opener == end - 1), None)
    before = [c for c in clauses if c.verb.main < at and sentence.words[c.verb.main] != "followed"]
    if _is_fronted(sentence, at, before):
        rest = (c for c in clauses if c.verb.main > start and c is not own)
        main = next((c for c in rest if _is_main(sentence, c)), None)
    else:
        main = _host(sentence, before, at)
    if not _orders_events(sentence, signal, at, own, main):
        return Order(signal, None, None)
    is_earlier = SIGNALS[signal]
    if own and main and is_earlier:
        # Of "when the rope broke and the load fell", the fall is nearer to what comes next.
        own = next((c for c in clauses if c.sibling is own and c.first < main.first), own)
    introduced = clause_event(sentence, own) if own else noun_event(sentence, start)
    if main and signal in ("until", "till") and is_negated(sentence, main.verb):
        return Order(signal, introduced, clause_event(sentence, main, even_denied=True))
    if main and signal == "when" and "had" in auxiliaries(sentence, main.verb):
        is_earlier = False
    host = clause_event(sentence, main) if introduced else None
    if not before and (not main or signal == "followed by"):
        nouns = chunks_between(sentence, 0, at)
        host = noun_event(sentence, nouns[0].first) if nouns else None
    return Order(signal, introduced, host) if is_earlier else Order(signal, host, introduced)


def _orders_events(
    sentence: Tagged, signal: str, at: int, own: Clause | None, main: Clause | None
) -> bool:
    """False for the signal's other uses, and for events that overlap or never came about."""
    if own and "could" in auxiliaries(sentence, own.verb):
        return False  # before he could escape
    if signal == "before" and main and not own:
        return sentence.lemma(main.verb.main, "verb") not in _IN_FRONT_OF
    if signal == "once":
        return own is not None and sentence.tag(at - 1) not in "XO"  # not "she once lived"
    if signal == "when":
        is_ongoing = main and main.verb.finite and sentence.tags[main.verb.main] == "G"
        return own is not None and own.verb.finite and not is_ongoing
    return signal != "after" or not at or sentence.lemma(at - 1, "verb") not in _AFTER_IDIOMS


def _is_fronted(sentence: Tagged, at: int, before: list[Clause]) -> bool:
    """Does the signal come ahead of its main clause, as in "and soon after takeoff it rained"?"""
    left = sentence.skip(at - 1, "R", -1)
    if sentence.tag(left) == "N" and sentence.lemma(left, "noun") in vocabulary.TIME_NOUNS:
        left = sentence.skip(left, "N#DJR", -1)
    if sentence.tag(left) == ",":
        left -= 1
    return sentence.tag(left) in "CK." or not any(clause.verb.finite for clause in before)


def _is_main(sentence: Tagged, clause: Clause) -> bool:
    is_dependent = clause.relative or clause.sibling or sentence.tag(clause.opener) in "KC"
    return clause.verb.finite and not is_dependent


def _host(sentence: Tagged, before: list[Clause], at: int) -> Clause | None:
    """The clause that a signal follows, passing over any that only describe a noun."""
    for clause in reversed(before):
        closed = clause.relative and sentence.tag(at - 1) == ","
        if not closed and (clause.verb.finite or sentence.tag(clause.opener) in ",C"):
            return clause
    return None
