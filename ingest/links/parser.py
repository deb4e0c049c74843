"""Obtains, loads and runs spaCy's dependency parser. Importing this does not import spaCy."""

import importlib
import re
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from importlib import metadata
from typing import TYPE_CHECKING

from whybase.english.morphology import Morphology
from whybase.errors import WhybaseError
from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.grammar.tagged import plain_word, split_words
from whybase.ingest.links.grammar.tree import Tree, make_tree

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

MODEL = "en_core_web_sm"
# The model is 13 MB; a download that takes longer than this has stalled.
DOWNLOAD_SECONDS = 600
# From 32 to 128 the speed is the same, and memory grows with the batch.
BATCH_SENTENCES = 64

_SHOUTING = re.compile(r"[A-Z]{2,} [A-Z]{2,} [A-Z]{2,}")


def ensure_model() -> str:
    """The parser model's version, after running spaCy's own download if it is missing."""
    version = _installed_version() or _download()
    if not version:
        raise WhybaseError(
            f"The parser model {MODEL} is not installed and could not be downloaded. Install it "
            f"with `python -m spacy download {MODEL}` (from conda-forge: spacy-model-{MODEL}), "
            "or build with --no-parse, which finds no causal links."
        )
    return version


def _installed_version() -> str | None:
    try:
        return metadata.version(MODEL)
    except metadata.PackageNotFoundError:
        return None


def _download() -> str | None:
    command = [sys.executable, "-P", "-m", "spacy", "download", MODEL]
    try:
        subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=DOWNLOAD_SECONDS
        )
    except subprocess.TimeoutExpired:
        return None
    importlib.invalidate_caches()
    return _installed_version()


@cache
def load_parser() -> "Language":
    """The tagger and the parser alone, loaded once for each process."""
    import spacy
    from thinc.api import use_ops

    # numpy's matrix product more than doubles the speed of the whole parse over thinc's BLIS.
    with use_ops("numpy", use_blis=False):
        try:
            return spacy.load(MODEL, exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])
        except OSError as error:
            raise WhybaseError(
                f"The parser model {MODEL} does not load. Install it again with "
                f"`python -m spacy download {MODEL}`, or build with --no-parse."
            ) from error


def parse_sentences(texts: Sequence[str], morphology: Morphology) -> list[Tree]:
    if not texts:
        return []
    nlp = load_parser()
    pieces = [split_words(text) for text in texts]
    # Sentences of one length finish together, which keeps the parser's matrices full.
    order = sorted(range(len(texts)), key=lambda at: len(texts[at]))
    trees: dict[int, Tree] = {}
    # The zone frees the words that spaCy would otherwise remember for ever.
    with nlp.memory_zone():
        docs = (_document(nlp, texts[at], *pieces[at]) for at in order)
        for at, doc in zip(order, nlp.pipe(docs, batch_size=BATCH_SENTENCES), strict=True):
            written, offsets = pieces[at]
            analyses = [(token.tag_, token.dep_, token.head.i) for token in doc]
            trees[at] = make_tree(written, offsets, analyses, morphology)
    return [trees[at] for at in range(len(texts))]


def _document(nlp: "Language", text: str, written: list[str], offsets: list[int]) -> "Doc":
    """Our words as one spaCy sentence, spelt as the model knows them."""
    from spacy.tokens import Doc

    # The model takes every word in capitals for a name.
    shouting = text.isupper() or (text.istitle() and len(written) > 3) or _SHOUTING.search(text)
    words = [
        plain_word(word)
        if shouting or "#" in word or word[0] == "'" or word in ("ca", "wo")
        else word
        for word in written
    ]
    words = [word[:-2] if word in vocabulary.HASTY_DENIALS else word for word in words]
    words[0] = words[0][0].upper() + words[0][1:]
    spaces = [text[end : end + 1] == " " for end in offsets[1::2]]
    return Doc(nlp.vocab, words, spaces, sent_starts=[at == 0 for at in range(len(words))])
