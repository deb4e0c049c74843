"""The text of a Word file as it reads with all tracked changes accepted, tables included."""

from collections.abc import Iterator
from typing import Any

from whybase.ingest.sources.cleaning.forms import label_mark
from whybase.ingest.sources.document import Document
from whybase.ingest.sources.formats.extras import optional_library
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.options import Wanted

# A text box is stored twice, the second time as a Fallback for old programs.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
# The only paragraph of the first of a row's two cells.
_IS_LABEL = "parent::w:tc[count(w:p) = 1][not(preceding-sibling::w:tc)]/parent::*[count(w:tc) = 2]"


def read_docx(file: Input, wanted: Wanted) -> Iterator[Document]:
    docx = optional_library("docx", file)
    with file.parsing("a Word file"):
        document = docx.Document(file.zipped())
        paragraphs = map(_text, document.element.body.xpath(_PARAGRAPHS))
        text = "\n\n".join(filter(None, paragraphs))
        title = document.core_properties.title
    yield file.document(text, title)


def _text(paragraph: Any) -> str:
    """A paragraph's text, with the tracked insertions and form fields that python-docx omits."""
    own_runs = (
        run
        for run in paragraph.xpath(".//w:r[not(ancestor::w:del or ancestor::w:moveFrom)]")
        if next(run.iterancestors(paragraph.tag)) is paragraph  # not those of a text box in it
    )
    text = "".join(run.text for run in own_runs).strip()
    return text + label_mark(text) if paragraph.xpath(_IS_LABEL) else text
