"""Loads and runs spaCy's dependency parser. Importing this does not import spaCy."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from whybase.errors import WhybaseError

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc
    from threadpoolctl import ThreadpoolController

MODEL = "en_core_web_sm"
# From 32 to 128 the speed is the same, and memory grows with the batch.
BATCH_SENTENCES = 64


def prepare() -> str:
    """Make sure that the parser loads, and return its model's version."""
    return f"{MODEL} {load_parser().meta['version']}"


@cache
def load_parser() -> "Language":
    """The parser alone, loaded once for each process."""
    if not find_spec("spacy"):
        raise WhybaseError(
            '--extractor patterns needs spaCy and its model. Run: pip install ".[patterns]", '
            f"and then: python -m spacy download {MODEL}"
        )
    import spacy
    from thinc.api import use_ops

    # numpy's matrix product more than doubles the speed of the whole parse over thinc's BLIS.
    with use_ops("numpy", use_blis=False):
        try:
            return spacy.load(MODEL, exclude=["ner", "lemmatizer", "attribute_ruler", "tagger"])
        except OSError as error:
            raise WhybaseError(
                f"--extractor patterns needs spaCy's model. Run `python -m spacy download {MODEL}` "
                f"(from conda-forge: spacy-model-{MODEL})."
            ) from error


def parse(sentences: Sequence[str]) -> list["Doc"]:
    # The model takes every word in capitals for a name.
    texts = (text.lower() if text.isupper() and text.isascii() else text for text in sentences)
    parser = load_parser()
    # The matrices are small. On busy cores, BLAS threads made a parse twenty times as slow.
    with _thread_pools().limit(limits=1):
        return list(parser.pipe(texts, batch_size=BATCH_SENTENCES))


@cache
def _thread_pools() -> "ThreadpoolController":
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
