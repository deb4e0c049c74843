"""Order from the telling: "slipped and fell", "fell, striking his head", "ate, then left"."""

from collections.abc import Iterator
from itertools import pairwise

from whybase.english.word_classes import VERB_COMPLEMENTS
from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.grammar.chunks import auxiliaries, is_passive, is_past
from whybase.ingest.links.grammar.clauses import Clause
from whybase.ingest.links.grammar.tagged import Tagged
from whybase.ingest.links.temporal.events import Order, clause_event

SEQUELS = frozenset({"then", "subsequently", "afterwards", "afterward", "thereafter"})
# The signal that is stored for an order which only the telling shows.
NARRATIVE = "and"
# A subject and its verb fit in this many words: "the north wall suddenly collapsed".
OPENING_WORDS = 6
# These -ing verbs describe the main event; they do not follow it.
_ACCOMPANYING = frozenset(
    "hold carry follow involve concern regard face make leave take give keep show look watch "
    "cause result lead allow work cite represent feature bring".split()
)
_NOT_NEXT = frozenset("had also often always sometimes usually earlier previously".split())
_ORIGINS = frozenset("created written designed composed invented founded made".split())
_TRENDS = frozenset("rise fall drop climb grow jump shrink soar slump double halve".split())
_NO_OUTCOME = vocabulary.PERCEIVING | vocabulary.ASPECTUAL | {"sit", "spend", "finish", "stop"}


def narrated_orders(sentence: Tagged, clauses: list[Clause]) -> Iterator[Order]:
    outcome = None  # the last -ing clause that was read as what came next
    for last, clause in pairwise(clauses):
        opener = sentence.word(clause.opener)
        sequel = sequel_word(sentence, clause, max(clause.opener, last.verb.main))
        if sequel and (opener in ("and", "but", ",", ";") or not clause.verb.finite):
            signal, earlier = sequel, clause.sibling or last
        elif clause.sibling and _moves_on(sentence, clause, clauses):
            signal, earlier = NARRATIVE, clause.sibling
        elif _is_outcome(sentence, last, clause, last is outcome):
            signal, earlier, outcome = NARRATIVE, last, clause
        else:
            continue
        if first := clause_event(sentence, earlier):
            yield Order(signal, first, clause_event(sentence, clause))


def sequel_word(sentence: Tagged, clause: Clause, start: int) -> str | None:
    """The "then" or "subsequently" that belongs to this clause."""
    for at in range(start, clause.verb.main):
        if sentence.words[at] in SEQUELS and sentence.tag(at - 1) not in "DPK":
            return None if "if" in sentence.words[:at] else sentence.words[at]
    return None


def _moves_on(sentence: Tagged, clause: Clause, clauses: list[Clause]) -> bool:
    """Does a joined clause take the story on? A past perfect looks back; "also" only adds."""
    opener = sentence.word(clause.opener)
    in_series = opener == "," and any(other.sibling is clause for other in clauses)
    if not clause.sibling or not (opener == "and" or in_series):
        return False
    if not is_past(sentence, clause.sibling.verb) or not is_past(sentence, clause.verb):
        return False
    helpers = auxiliaries(sentence, clause.verb)
    return _NOT_NEXT.isdisjoint(helpers) and not _overlap(sentence, clause.sibling, clause)


def _overlap(sentence: Tagged, first: Clause, second: Clause) -> bool:
    """Are these two sides of one moment: "sang and danced", "sales rose 5% and costs fell 2%"?"""
    if sentence.words[second.verb.main] in vocabulary.MISHAPS and first.subject == second.subject:
        return False
    verbs = first.verb.main, second.verb.main
    lemmas = {sentence.lemma(verb, "verb") for verb in verbs}
    if sentence.words[second.verb.main] in _ORIGINS and is_passive(sentence, second.verb):
        return True
    if first.subject != second.subject and (len(lemmas) == 1 or lemmas <= _TRENDS):
        return True
    return not vocabulary.SIMULTANEOUS.isdisjoint(lemmas)


def _is_outcome(sentence: Tagged, last: Clause, clause: Clause, last_was_one: bool) -> bool:
    """Is this an -ing clause that tells what came of the last: "fell, breaking an arm"?"""
    main, before = clause.verb.main, sentence.tag(clause.opener)
    if clause.verb.finite or not (last_was_one or is_past(sentence, last.verb)):
        return False
    is_free = before in ",NMIOV" or sentence.word(clause.opener) in VERB_COMPLEMENTS
    return (
        (is_free or (before == "C" and last_was_one))
        and sentence.tag(sentence.skip(main + 1, "R")) in "DOI#J"
        and clause.verb.first == main
        and sentence.lemma(main, "verb") not in _ACCOMPANYING
        and sentence.lemma(last.verb.main, "verb") not in _NO_OUTCOME
    )
