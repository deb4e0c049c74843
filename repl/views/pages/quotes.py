"""Chooses the sentences that a row opens to show, and marks the ends of their links."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest

from whybase.answers.results import Answer, Evidence
from whybase.knowledge_base import KnowledgeBase


def quotes(kb: KnowledgeBase, answer: Answer) -> list[tuple[str | None, Evidence]]:
    """As many sentences as the answer came with, from each of its commonest wordings in turn.

    A reader can then judge whether the wordings belong together.
    """
    wanted = len(answer.evidence)
    if len(answer.beneath) < 2:
        return [(None, item) for item in answer.evidence]
    wordings = answer.beneath[:wanted]
    most = wanted - len(wordings) + 1  # each of the others has a sentence to give
    each = [
        [(wording.phrase, item) for item in kb.evidence(answer, 0, most, wording.phrase)]
        for wording in wordings
    ]
    return [quote for turn in zip_longest(*each) for quote in turn if quote][:wanted]


def pieces(evidence: Evidence) -> Iterator[tuple[str, str | None]]:
    """The sentence in runs, each with its role. Where spans nest, the shorter one shows."""
    roles = {"cause": evidence.cause_span, "effect": evidence.effect_span}
    spans = sorted((span[1] - span[0], span, role) for role, span in roles.items() if span)
    edges = {0, len(evidence.sentence), *(edge for _, span, _ in spans for edge in span)}
    for start, end in pairwise(sorted(edges)):
        covering = (role for _, span, role in spans if span[0] <= start and end <= span[1])
        yield evidence.sentence[start:end], next(covering, None)
