"""Finds the words that state a link: "because", "due to", "caused"."""

import re
from collections.abc import Sequence

from whybase.ingest.links.spans import Span

_PLAIN_CUES = r"""
    because(?:\ of)? | (?:due|owing|thanks|secondary)\ to | d/t | b/c | due
  | as\ a\ (?:direct\ )?(?:result|consequence)(?:\ of)? | in\ response\ to | on\ account\ of
  | (?:caus|trigger|induc|provok|prompt|produc|creat|generat|forc|spark|fuel|precipitat|exacerbat
      |aggravat|necessitat)(?:ed|ing)(?:\ by)?
  | (?:root\ |probable\ )?causes? | triggers | induces? | provokes? | prompts | produces?
  | creates? | generates? | forces | driven\ by
  | result(?:s|ed|ing)?(?:\ (?:in|from|of))? | (?:leads?|led|leading)\ to
  | contribut(?:es?|ed|ing)(?:\ to|\ factors?)? | factors? | reasons? | responsible\ for
  | (?:stem|stems|stemmed|stemming|arises?|arose|arising|comes?|came)\ from
  | (?:brings?|brought|bringing)\ (?:on|about) | (?:gives?|gave|given|giving)\ rise\ to
  | (?:attributed|attributable|traced|related)\ to | attribut(?:es?|ed) | blam(?:es?|ed)
  | (?:prevent|allow|affect|permit)(?:s|ed|ing)? | (?:enabl|preclud|requir)(?:es?|ed|ing)
  | therefore | thus | hence | consequently | thereby | why | so\ that"""
# These have commoner senses, so they count only where no plain cue stands in the same place.
_LOOSE_CUES = r"""
    so | since | makes? | made | making | leads? | led | kept | keeps? | left | leaving | let
  | explain(?:s|ed)? | means? | meant | as | from | by | for | through | with | of | if | too"""
_UNKNOWN_CUES = r"""
    un(?:known|determined|explained|clear|identified|sure) | no\ (?:apparent|known|obvious)\ \w+
  | (?:not|never)\ (?:yet\ )?(?:be\ |been\ )?(?:determined?|know|known|found|identified|established)
  | unable\ to\ (?:determine|identify) | under\ investigation"""
_PLAIN, _LOOSE, _UNKNOWN = (
    re.compile(rf"\b(?:{cues})\b", re.VERBOSE | re.IGNORECASE)
    for cues in (_PLAIN_CUES, _LOOSE_CUES, _UNKNOWN_CUES)
)
# "No rain caused it" may blame the lack of rain, but far more often it is a denial.
_DENYING_SUBJECT = re.compile(r"(?:no|none|neither|nothing)\b(?![.\s]*\d)", re.IGNORECASE)
_CAUSING_VERB = re.compile(
    r" (?:ha[sd] |have )?(?:ever )?(?:(?:caus|induc|produc|provok)e[sd]?|trigger(?:s|ed)?) ",
    re.IGNORECASE,
)
# A cause is called unknown within this many sentences of its effect.
_UNKNOWN_REACH_SENTENCES = 2


def cue_of(sentences: Sequence[str], cause: Span, effect: Span) -> str:
    """The cue between, before, inside or after the two spans; "" if there is none."""
    first, last = sorted([cause, effect])
    lead = sentences[last.sentence][: last.start]
    between = lead[first.end :] if first.sentence == last.sentence else lead
    before = sentences[first.sentence][: first.start]
    rest = sentences[last.sentence][last.start :]
    if len(between.split()) == 1 and (alone := _LOOSE.search(between)):
        return alone.group().lower()
    for cues, text, nth in [
        (_PLAIN, between, 0),
        (_PLAIN, before, -1),
        (_PLAIN, rest, 0),
        (_LOOSE, between, 0),
        (_LOOSE, before[-len("since the ") :], -1),
    ]:
        if found := cues.findall(text):
            return found[nth].lower()
    return ""


def is_denied_by_subject(sentences: Sequence[str], cause: Span) -> bool:
    """Whether the cause stands as in "No drug caused the rash"."""
    text = sentences[cause.sentence]
    return bool(_DENYING_SUBJECT.match(text, cause.start) and _CAUSING_VERB.match(text, cause.end))


def unknown_cause_cue(sentences: Sequence[str], effect: Span) -> tuple[int, str]:
    """The sentence that calls the effect's cause unknown, and its words for that."""
    nearby = sentences[effect.sentence : effect.sentence + _UNKNOWN_REACH_SENTENCES + 1]
    for at, text in enumerate(nearby, effect.sentence):
        if found := _UNKNOWN.search(text):
            return at, found.group().lower()
    return effect.sentence, ""
