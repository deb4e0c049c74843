"""Reads causal and temporal links out of sentences."""

from whybase.english.morphology import Morphology
from whybase.ingest.links.causal import causal_claims
from whybase.ingest.links.claims import CausalClaim, Claims, Sentence, Stretch, TemporalClaim
from whybase.ingest.links.extractors import EXTRACTORS
from whybase.ingest.links.temporal.gate import may_order_events
from whybase.ingest.links.temporal.ordering import temporal_claims

__all__ = ["CausalClaim", "Claims", "Sentence", "Stretch", "TemporalClaim", "extract"]


def extract(stretch: Stretch, morphology: Morphology, extractor: str | None) -> Claims:
    """What the stretch claims after its context. With no extractor, only the order of events."""
    texts = [sentence.text for sentence in stretch.sentences]
    claims = Claims([], [])
    for at in range(stretch.context, len(texts)):
        if may_order_events(texts[at]):
            previous = texts[at - 1] if at and stretch.sentences[at].continues else None
            claims.temporal.extend(temporal_claims(at, texts[at], previous, morphology))
    if extractor:
        found = causal_claims(EXTRACTORS[extractor].read(texts), texts, morphology)
        claims.causal.extend(claim for claim in found if claim.sentence >= stretch.context)
    return claims
