"""Reads causal and temporal links out of sentences."""

from whybase.english.morphology import Morphology
from whybase.ingest.links import cause_field
from whybase.ingest.links.causal import causal_claims
from whybase.ingest.links.claims import CausalClaim, Claims, Stretch, TemporalClaim
from whybase.ingest.links.extractors import EXTRACTORS
from whybase.ingest.links.temporal.gate import may_order_events
from whybase.ingest.links.temporal.ordering import temporal_claims

__all__ = ["CausalClaim", "Claims", "Stretch", "TemporalClaim", "extract"]


def extract(stretch: Stretch, morphology: Morphology, extractor: str | None) -> Claims:
    """What the stretch claims after its context. With no extractor, only a field gives causes."""
    texts, paragraphs, context = stretch
    claims = Claims([], [])
    for at in range(context, len(texts)):
        if may_order_events(texts[at]):
            previous = texts[at - 1] if at and paragraphs[at - 1] == paragraphs[at] else None
            claims.temporal.extend(temporal_claims(at, texts[at], previous, morphology))
    # Only a document's first stretch, which has no context, can open with a cause field.
    from_field = [] if context else cause_field.field_links(texts, morphology)
    if from_field:
        found = causal_claims(from_field, texts, morphology)
        claims.causal.extend(claim._replace(pattern=cause_field.PATTERN) for claim in found)
    if extractor:
        read = EXTRACTORS[extractor].read(texts)
        read = cause_field.without_field_links(read) if from_field else read
        found = causal_claims(read, texts, morphology)
        claims.causal.extend(claim for claim in found if claim.sentence >= context)
    return claims
