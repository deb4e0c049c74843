"""Words a span as a short phrase: "got his thumb caught in a hinge" is "thumb caught in hinge".

A phrase is the span's own words, less those that differ between two reports of the same thing.
Words are left out and hardly ever moved, so a wrong tag costs little.
"""

from whybase.ingest.links.wording.phrases import NOTHING, Phrase
from whybase.ingest.links.wording.sentences import SentenceWording

__all__ = ["NOTHING", "Phrase", "SentenceWording"]
