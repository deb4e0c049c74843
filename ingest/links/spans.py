"""What a causal extractor returns: pairs of spans, before any wording."""

from typing import Literal, NamedTuple

Kind = Literal["stated", "implied"]
Stance = Literal["asserted", "hedged", "negated"]


class Span(NamedTuple):
    sentence: int  # index into the sentences that were read
    start: int  # characters from the sentence's start
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.sentence == other.sentence and self.start < other.end and other.start < self.end


class Link(NamedTuple):
    cause: Span | None  # None where the text says that the cause is not known
    effect: Span
    kind: Kind
    stance: Stance
    score: float  # the chance that a careful reader would mark this link
