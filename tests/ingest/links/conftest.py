import pytest

from whybase.english.sentences import split_sentences
from whybase.ingest.links import Sentence, extract


@pytest.fixture(scope="session")
def read(morphology):
    """Extracts the claims of a paragraph."""

    def read_paragraph(text, parse=True):
        sentences = [Sentence(sentence, continues=True) for _, sentence in split_sentences(text)]
        return extract(sentences, morphology, parse=parse)

    return read_paragraph


@pytest.fixture(scope="session")
def links(read):
    """A paragraph's causal claims as "cause > effect", with "!" if denied and "?" if hedged."""

    def spell(claim):
        stance = "!" if claim.negated else "?" if claim.hedged else ""
        return f"{claim.cause} >{stance} {claim.effect}".strip()

    return lambda text: "; ".join(map(spell, read(text).causal))
