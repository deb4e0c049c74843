"""What extraction returns. Fields after `sentence` are the columns of schema/links.sql."""

from typing import NamedTuple


class Stretch(NamedTuple):
    """Consecutive sentences of one document: the unit of extraction."""

    sentences: list[str]
    paragraphs: list[int]  # for each sentence, the number of its paragraph
    context: int = 0  # this many at the start belong to the stretch before, as do their links


class CausalClaim(NamedTuple):
    sentence: int  # index into the stretch, of the last sentence that the link needs
    pattern: str  # the cue words, as in "due to"
    cause: str
    effect: str
    cause_head: str
    effect_head: str
    cause_subject: str | None
    effect_subject: str | None
    cause_shift: int  # from `sentence` to the one with the cause: 0 or less
    cause_start: int
    cause_end: int
    effect_shift: int
    effect_start: int
    effect_end: int
    negated: bool
    hedged: bool
    cause_unknown: bool
    kind: str
    score: float


class TemporalClaim(NamedTuple):
    sentence: int
    signal: str
    earlier: str
    later: str
    earlier_phrase: str
    later_phrase: str
    earlier_subject: str | None
    later_subject: str | None
    earlier_shift: int
    earlier_start: int
    earlier_end: int
    later_start: int
    later_end: int


class Claims(NamedTuple):
    causal: list[CausalClaim]
    temporal: list[TemporalClaim]
