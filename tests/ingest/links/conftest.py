import pytest

from whybase.english.sentences import split_sentences
from whybase.ingest.links import Stretch, extract


@pytest.fixture(scope="session")
def read(morphology):
    """Extracts the claims of a paragraph."""

    def read_paragraph(text, extractor=None):
        sentences = [sentence for _, sentence in split_sentences(text)]
        return extract(Stretch(sentences, [0] * len(sentences)), morphology, extractor)

    return read_paragraph
