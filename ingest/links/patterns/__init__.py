"""COPACETIC's extractor: 24 patterns over dependency parses (Goodwin et al. 2012, section 2.1)."""

import re
from collections.abc import Sequence

from whybase.ingest.links.patterns.catalogue import PATTERNS
from whybase.ingest.links.patterns.matching import links_in
from whybase.ingest.links.patterns.parser import parse, prepare
from whybase.ingest.links.spans import Link

__all__ = ["WORDS_PER_SECOND", "prepare", "read"]

# On one core, for estimates: accident reports, of which a quarter of the words are parsed.
WORDS_PER_SECOND = 25_000

_TRIGGER = re.compile(rf"\b(?:{'|'.join(pattern.trigger for pattern in PATTERNS)})\b", re.I)


def read(sentences: Sequence[str]) -> list[Link]:
    """The stated links inside each sentence. Only one with a trigger word is parsed."""
    chosen = [at for at, text in enumerate(sentences) if _TRIGGER.search(text)]
    parses = parse([sentences[at] for at in chosen])
    return [link for at, doc in zip(chosen, parses, strict=True) for link in links_in(doc, at)]
