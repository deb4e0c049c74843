"""A text file as one document, or as several if it is longer than a document may be."""

from collections.abc import Iterator

from whybase.ingest.sources.decoding import text_blocks
from whybase.ingest.sources.document import Document
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.limits import MAX_DOCUMENT_CHARS
from whybase.ingest.sources.options import Wanted

# Where to cut, best first.
_BREAKS = ("\n\n", ".\n", ". ", "\n", " ")


def read_plain_text(file: Input, wanted: Wanted) -> Iterator[Document]:
    for number, text in enumerate(_parts(text_blocks(file)), 1):
        if number == 2:
            limit = f"{MAX_DOCUMENT_CHARS:,} characters"
            file.log.note(f"{file.name} is over {limit}, and is read as several documents.")
        document = file.document(text)
        if number > 1:
            document = document._replace(name=f"{file.name} (part {number})")
        yield document


def _parts(blocks: Iterator[str]) -> Iterator[str]:
    held: list[str] = []
    size = 0
    for block in blocks:
        held.append(block)
        size += len(block)
        while size > MAX_DOCUMENT_CHARS:
            text = "".join(held)
            places = (text.rfind(m, MAX_DOCUMENT_CHARS // 2, MAX_DOCUMENT_CHARS) for m in _BREAKS)
            cut = next((place + 1 for place in places if place >= 0), MAX_DOCUMENT_CHARS)
            yield text[:cut]
            held, size = [text[cut:]], size - cut
    yield "".join(held)
