"""A look at the spelling alone, which spares most sentences from being tagged."""

import re

from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.temporal.narrative import OPENING_WORDS, SEQUELS

# Irregular past forms of verbs for events. Looking every word up would double the whole cost.
_IRREGULAR = """arose ate awoke beat became began bent bit bled blew blown bought broke broken
    brought built burnt burst came cast caught chose clung crept cut dealt dove drank drew driven
    drove dug fed fell felt fled flew flung forgot fought found froze gave given got grew heard held
    hid hit hung hurt kept knelt laid leapt led left lent let lit lost made met overcame overran
    overthrew paid put quit ran rang read rode rose sang sank sat saw sent set shook shot shut slept
    slid sold sought sped spent split spoke sprang spread spun stole struck stuck stung swam swept
    swore swung taken taught threw thrown took tore torn underwent went wept withdrew woke won
    wrote"""
_PAST = rf"(?:\w+ed|{'|'.join(_IRREGULAR.split())})\b"
_ARTICLE = "(?:the|an?|his|her|its|their)"
# A subject, an adverb or "was" may come between "and" and its verb.
_BETWEEN = rf"(?:{_ARTICLE} (?:[^ ,]+ ){{1,3}}|\w+ # ?\d+ |\w+ )?(?:was |were )?(?:\w+ly )?"
_OBJECT = rf"(?:{_ARTICLE}|him|them|it|both|all|two|\d+|\w+ ?#|\w+ly|multiple|serious|fatal)"

_FIRST_VERB = re.compile(rf" {_PAST}| (?:was|were|had) ")
_SECOND_VERBS = [re.compile(rf" and {_BETWEEN}{_PAST}"), re.compile(rf"ing {_OBJECT}\b")]
# "Until 1990", "the following day" and "when he was 12" order no events; "once" needs a subject.
_SIGNAL = re.compile(
    r"[ \"“‘'(—-](?:(?:after|before|until|till|(?<!the )following|prior to|followed by) (?!\d{4})"
    r"|when (?!\w+ (?:is|are|was|were|has|have) (?:an?|not|\d+)\b)"
    rf"|once (?:{_ARTICLE}|he|she|it|they|we|you|i) |(?:{'|'.join(sorted(SEQUELS))})\b)"
)


def may_order_events(text: str) -> bool:
    lowered = f" {text.lower()}"
    opening = lowered.removesuffix(".").replace(",", " ").split(maxsplit=OPENING_WORDS)
    if not vocabulary.MISHAPS.isdisjoint(opening) or _SIGNAL.search(lowered):
        return True
    for second_verb in _SECOND_VERBS:
        if second_verb.search(lowered):
            first = _FIRST_VERB.search(lowered)
            if first and second_verb.search(lowered, first.end() - 1):
                return True
    return False
