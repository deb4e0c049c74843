"""Imports a list of titles, such as Wikipedia's, as noun collocations."""

import re
from collections.abc import Iterator
from pathlib import Path

from whybase import schema
from whybase.database.store import Store
from whybase.english.function_words import STOP_WORDS
from whybase.english.tokens import tokenize
from whybase.ingest.sources.decoding import lines
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.log import ReadLog

# Longer titles are the names of works and events, which no question uses as a noun.
MAX_TITLE_WORDS = 5
_DUMP_HEADERS = ("page_title", "page_namespace\tpage_title")
_ARTICLE_NAMESPACE = "0"
_QUALIFIER = re.compile(r"[ _]\([^()]*\)$")  # "Heat_wave_(film)"


def import_titles(store: Store, path: Path, name: str, log: ReadLog) -> int:
    store.connection.execute("DELETE FROM expressions WHERE lexicon = ?", [name])
    with Input(path, log) as file:
        phrases = (store.morphology.lemmas(title) for title in _titles(file))
        # "It Happened" and "The Man" are titles too, and would swallow ordinary words.
        rows = (
            (" ".join(lemmas), name)
            for lemmas in phrases
            if STOP_WORDS.isdisjoint((lemmas[0], lemmas[-1]))
        )
        insert = f"INSERT OR IGNORE INTO {schema.with_columns('expressions')} VALUES (?, 'noun', ?)"
        return store.connection.executemany(insert, rows).rowcount


def _titles(file: Input) -> Iterator[str]:
    for line in lines(file):
        line = line.strip()
        namespace, tab, title = line.partition("\t")
        if not (tab and namespace.isdigit()):
            namespace, title = _ARTICLE_NAMESPACE, namespace
        title = _QUALIFIER.sub("", title)
        is_article = namespace == _ARTICLE_NAMESPACE and line not in _DUMP_HEADERS
        if is_article and 2 <= len(tokenize(title)) <= MAX_TITLE_WORDS:
            yield title
