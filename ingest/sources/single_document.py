"""The text of a file that holds one document, for `relate`."""

from itertools import islice
from pathlib import Path

from whybase.errors import WhybaseError
from whybase.ingest.sources.cleaning import cleaned
from whybase.ingest.sources.log import ReadLog
from whybase.ingest.sources.reading import read_sources


def read_document(path: str | Path) -> str:
    """Read any format that `build` does. "-" is standard input."""
    log = ReadLog()
    documents = read_sources([Path(path)], log=log)
    texts = list(islice((document.text for document in documents if document.text), 2))
    if len(texts) != 1:
        found = "several documents" if texts else "no text"
        raise WhybaseError(" ".join([f"{path} holds {found}. Give one document.", *log.lines()]))
    return cleaned(texts[0])
