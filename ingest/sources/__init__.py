"""Reads users' text, in whatever form they have it, as a stream of documents."""

from whybase.ingest.sources.document import Document
from whybase.ingest.sources.log import ReadLog
from whybase.ingest.sources.options import ReadOptions
from whybase.ingest.sources.reading import Sources, read_sources

__all__ = ["Document", "ReadLog", "ReadOptions", "Sources", "read_sources"]
