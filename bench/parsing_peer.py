"""The peer of a whole build: spaCy parsing every sentence. A module, so that workers find it."""

from functools import cache

import spacy
from spacy.language import Language

from whybase.ingest.links.patterns.parser import BATCH_SENTENCES, MODEL, load_parser


@cache
def _stock_parser() -> Language:
    return spacy.load(MODEL, exclude=["ner"])


def parse_as_it_comes(sentences: list[str]) -> None:
    list(_stock_parser().pipe(sentences))


def parse_as_whybase_does(sentences: list[str]) -> None:
    list(load_parser().pipe(sorted(sentences, key=len), batch_size=BATCH_SENTENCES))
