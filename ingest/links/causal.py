"""Turns any extractor's pairs of spans into claims: phrases, cue words and offsets."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from whybase.english.morphology import Morphology
from whybase.ingest.links.claims import CausalClaim
from whybase.ingest.links.cues import cue_of, is_denied_by_subject, unknown_cause_cue
from whybase.ingest.links.spans import Link, Span
from whybase.ingest.links.wording import NOTHING, Phrase, SentenceWording


def causal_claims(
    links: Sequence[Link], sentences: Sequence[str], morphology: Morphology
) -> list[CausalClaim]:
    """The links whose two ends name different things, in the order of the text."""
    # An effect that is told after its cause is worded as something that came about.
    outcomes = {link.effect for link in links if link.cause and link.cause < link.effect}
    wording = cache(lambda at: SentenceWording(sentences[at], morphology))

    @cache
    def phrase(span: Span) -> Phrase:
        return wording(span.sentence).phrase(span.start, span.end, is_outcome=span in outcomes)

    def claims() -> Iterator[CausalClaim]:
        for link in links:
            if link.cause and is_denied_by_subject(sentences, link.cause):
                link = link._replace(stance="negated")
            cause, effect = phrase(link.cause) if link.cause else NOTHING, phrase(link.effect)
            if link.stance == "negated":
                cause, effect = _without_denial(cause), _without_denial(effect)
            if (cause.text or not link.cause) and effect.text not in ("", cause.text):
                yield _claim(link, cause, effect, sentences)

    # A thing that is named twice can be linked twice. The surer link stands for both.
    ascending = sorted(claims(), key=lambda claim: claim.score)
    distinct = {(c.sentence, c.cause, c.effect, c.negated): c for c in ascending}
    return sorted(distinct.values(), key=_text_order)


def without_people(claim: CausalClaim, is_person: Callable[[str], object]) -> CausalClaim:
    """The claim without subjects that are people: "electrician slipped" becomes "slipped".

    Wording has done this for a short list of words. `is_person` asks WordNet, which workers lack.
    """

    def shortened(phrase: str, head: str, subject: str | None) -> str:
        words = phrase.split()
        if subject and subject in words[:-1] and words[0] != "no" and is_person(subject):
            rest = words[words.index(subject) + 1 :]
            if head in rest and rest[0] not in ("of", "and"):
                return " ".join(rest)
        return phrase

    return claim._replace(
        cause=shortened(claim.cause, claim.cause_head, claim.cause_subject),
        effect=shortened(claim.effect, claim.effect_head, claim.effect_subject),
    )


def _without_denial(phrase: Phrase) -> Phrase:
    """The "no" of "no fault caused it" denies the link, and is no part of the cause."""
    return phrase._replace(text=phrase.text.removeprefix("no "))


def _claim(link: Link, cause: Phrase, effect: Phrase, sentences: Sequence[str]) -> CausalClaim:
    if link.cause:
        last = max(link.cause.sentence, link.effect.sentence)
        cue = cue_of(sentences, link.cause, link.effect) if link.kind == "stated" else ""
    else:
        last, cue = unknown_cause_cue(sentences, link.effect)
    cause_at = link.cause or Span(last, 0, 0)
    return CausalClaim(
        sentence=last,
        pattern=cue,
        cause=cause.text,
        effect=effect.text,
        cause_head=cause.head,
        effect_head=effect.head,
        cause_subject=cause.subject or None,
        effect_subject=effect.subject or None,
        cause_shift=cause_at.sentence - last,
        cause_start=cause_at.start,
        cause_end=cause_at.end,
        effect_shift=link.effect.sentence - last,
        effect_start=link.effect.start,
        effect_end=link.effect.end,
        negated=link.stance == "negated",
        hedged=link.stance == "hedged",
        cause_unknown=link.cause is None,
        kind=link.kind,
        score=link.score,
    )


def _text_order(claim: CausalClaim) -> tuple[int, ...]:
    return (
        *(claim.sentence, claim.effect_shift, claim.effect_start),
        *(claim.cause_shift, claim.cause_start),
    )
