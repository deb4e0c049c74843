"""Documents from one of NLTK's corpora: one for each of its files."""

from collections.abc import Iterator
from typing import Any

from whybase.errors import WhybaseError
from whybase.ingest.sources.document import NLTK_PREFIX, Document
from whybase.ingest.sources.log import ReadLog
from whybase.ingest.sources.nltk_data import nltk_package


def read_nltk_corpus(name: str, log: ReadLog) -> Iterator[Document]:
    from nltk import corpus as corpora
    from nltk.corpus.reader import CorpusReader
    from nltk.corpus.util import LazyCorpusLoader

    corpus = getattr(corpora, name, None)
    if not isinstance(corpus, LazyCorpusLoader | CorpusReader):
        raise WhybaseError(f'NLTK has no corpus "{name}". Try brown, gutenberg or reuters.')
    nltk_package("corpora", name, log)
    try:
        for file_id in corpus.fileids():
            metadata = {}
            if hasattr(corpus, "categories"):
                metadata["category"] = ", ".join(corpus.categories(file_id))
            text = _text(name, corpus, file_id)
            yield Document(NLTK_PREFIX + name, file_id, None, text, metadata)
    except (LookupError, OSError, ValueError) as error:
        problem = " ".join(str(error).replace("*", "").split())[:200]
        raise WhybaseError(f"NLTK cannot read its copy of {name} ({problem}).") from error


def _text(name: str, corpus: Any, file_id: str) -> str:
    from nltk.corpus.reader import PlaintextCorpusReader
    from nltk.tokenize.treebank import TreebankWordDetokenizer

    if isinstance(corpus, PlaintextCorpusReader):
        return corpus.raw(file_id)
    if not hasattr(corpus, "sents"):
        raise WhybaseError(f"NLTK's {name} holds no sentences. Try brown, gutenberg or reuters.")
    # The others hold tokens among tags or trees.
    join = TreebankWordDetokenizer().detokenize
    paragraphs = corpus.paras(file_id) if hasattr(corpus, "paras") else [corpus.sents(file_id)]
    return "\n\n".join(" ".join(map(join, sentences)) for sentences in paragraphs)
