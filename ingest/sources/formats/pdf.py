"""The text layer of a PDF, put back into paragraphs, without running heads and page numbers."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from whybase.ingest.sources.document import Document
from whybase.ingest.sources.formats.extras import optional_library
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.limits import MAX_DOCUMENT_CHARS
from whybase.ingest.sources.options import Wanted

# A line shorter than this share of a full one ends its paragraph, or is a heading.
_SHORT_LINE = 0.6
_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]*\d+[-– ]*(?:(?:of|/) ?\d+)?", re.IGNORECASE)
_MIN_PAGES_FOR_RUNNING_HEADS = 3


def read_pdf(file: Input, wanted: Wanted) -> Iterator[Document]:
    pypdf = optional_library("pypdf", file)
    # It logs each flaw that it works around.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    pages, size = [], 0
    with file.parsing("a PDF"):
        reader = pypdf.PdfReader(file.seekable())
        if reader.is_encrypted and not reader.decrypt(""):
            raise file.unreadable("needs a password. Save a copy without one")
        for page in reader.pages:
            text = page.extract_text()
            if (size := size + len(text)) > MAX_DOCUMENT_CHARS:
                raise file.unreadable(f"is over {MAX_DOCUMENT_CHARS:,} characters. Split it")
            pages.append([line.strip() for line in text.strip().splitlines()])
        title = reader.metadata and reader.metadata.title
    if not any(pages):
        raise file.unreadable("has no text, only pictures of it. Run OCR on it first")
    for number, lines in enumerate(pages, 1):
        if not lines:
            file.log.skip("a PDF page with no text layer", f"{file.name} page {number}")
    yield file.document(reflow(pages), str(title or ""))


def reflow(pages: list[list[str]]) -> str:
    """Join the lines of all pages, mending words that a line's end divided."""
    lines = _body_lines(pages)
    lengths = sorted(map(len, lines)) or [0]
    full_length = lengths[len(lengths) * 9 // 10]  # not the longest, which may be a footnote
    pieces = []
    for line, following in pairwise([*lines, ""]):
        continues = following[:1].islower()
        if continues and re.search(r"[a-z][-\xad]$", line):
            pieces.append(line[:-1])
        elif continues or len(line) >= _SHORT_LINE * full_length:
            pieces.append(line + "\n")
        else:
            pieces.append(line + "\n\n")
    return "".join(pieces).strip()


def _body_lines(pages: list[list[str]]) -> list[str]:
    """The lines of all pages, without page numbers and running heads at their tops and ends."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    edges = Counter(edge for lines in pages for edge in set(map(shape, lines[:1] + lines[-1:])))

    def is_head_or_number(line: str) -> bool:
        repeats = edges[shape(line)]
        runs = repeats >= _MIN_PAGES_FOR_RUNNING_HEADS and 2 * repeats > len(pages)
        return bool(_PAGE_NUMBER.fullmatch(line)) or (runs and not line.endswith("."))

    return [
        line
        for lines in pages
        for place, line in enumerate(lines)
        if not (place in (0, len(lines) - 1) and is_head_or_number(line))
    ]
