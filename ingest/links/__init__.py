"""Reads causal and temporal links out of sentences."""

from collections.abc import Sequence

from whybase.english.morphology import Morphology
from whybase.ingest.links.causal import causal_claims
from whybase.ingest.links.claims import CausalClaim, Claims, Sentence, TemporalClaim
from whybase.ingest.links.parser import parse_sentences
from whybase.ingest.links.temporal.gate import may_order_events
from whybase.ingest.links.temporal.ordering import temporal_claims
from whybase.ingest.links.triggers import has_trigger

__all__ = ["CausalClaim", "Claims", "Sentence", "TemporalClaim", "extract"]


def extract(sentences: Sequence[Sentence], morphology: Morphology, *, parse: bool) -> Claims:
    """What each sentence claims, given only the one before it. Causal claims need the parser."""

    def previous(at: int) -> str | None:
        return sentences[at - 1].text if at and sentences[at].continues else None

    claims = Claims([], [])
    for at, (text, _) in enumerate(sentences):
        if may_order_events(text):
            claims.temporal.extend(temporal_claims(at, text, previous(at), morphology))
    if parse:
        chosen = [at for at, (text, _) in enumerate(sentences) if has_trigger(text)]
        trees = parse_sentences([sentences[at].text for at in chosen], morphology)
        for at, tree in zip(chosen, trees, strict=True):
            claims.causal.extend(causal_claims(at, tree, previous(at)))
    return claims
