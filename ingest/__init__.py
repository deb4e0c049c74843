"""Writes a knowledge base."""

from whybase.ingest.build import BuildSummary, build
from whybase.ingest.check import CheckSummary, check
from whybase.ingest.lexicons import import_lexicon
from whybase.ingest.merge import merge
from whybase.ingest.packing.pack import Budget, PackSummary, pack
from whybase.ingest.remove import remove
from whybase.ingest.workers.progress import Progress

__all__ = [
    "Budget",
    "BuildSummary",
    "CheckSummary",
    "PackSummary",
    "Progress",
    "build",
    "check",
    "import_lexicon",
    "merge",
    "pack",
    "remove",
]
