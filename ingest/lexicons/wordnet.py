"""Imports WordNet: the dictionary behind every lemma, senses, relations and expressions."""

import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from whybase.database.store import Store
from whybase.english.tokens import tokenize
from whybase.errors import WhybaseError
from whybase.ingest.sources.log import ReadLog
from whybase.ingest.sources.nltk_data import readable_by_nltk, unzipped
from whybase.ingest.storage.rows import insert_rows

_POS = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}
_TABLES = ("dictionary", "senses", "synset_relations", "word_relations")
_EXCEPTION_FILES = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}


def import_wordnet(store: Store, path: Path, name: str, log: ReadLog) -> int:
    """Replace the WordNet tables from a folder, or a zip file, of WordNet's database files."""
    from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

    class EnglishReader(WordNetCorpusReader):
        def map_wn(self, version: str = "") -> None:
            """Only other languages need the mapping, for which NLTK loads a second WordNet."""

    with unzipped(path) as folder:
        index = min(folder.rglob("index.noun"), default=None)
        if index is None:
            raise WhybaseError(f"{path} holds no index.noun. Name WordNet's dict folder.")
        with readable_by_nltk(index.parent) as root, warnings.catch_warnings(action="ignore"):
            for table in _TABLES:
                store.connection.execute(f"DELETE FROM {table}")
            store.connection.execute("DELETE FROM expressions WHERE lexicon = ?", [name])
            try:
                return _store(store, EnglishReader(root, None))
            except (WordNetError, OSError, ValueError, LookupError, AttributeError) as error:
                problem = str(error).replace(root, str(path))
                raise WhybaseError(
                    f"{path} is not a whole WordNet ({problem}). Leave out PATH to use NLTK's."
                ) from error


def _store(store: Store, wordnet: Any) -> int:
    """Fill the WordNet tables from an NLTK reader, and return the number of dictionary rows."""
    numbers = {synset: number for number, synset in enumerate(wordnet.all_synsets())}
    words, phrases = list[Any](), list[Any]()
    for synset in numbers:
        for lemma in synset.lemmas():
            (words if _is_one_word(_word(lemma)) else phrases).append(lemma)
    dictionary = _dictionary(wordnet, words)
    insert_rows(store, "dictionary", sorted(dictionary))
    insert_rows(store, "senses", sorted(_senses(wordnet, words, numbers)))
    insert_rows(store, "synset_relations", sorted(set(_synset_relations(numbers))))
    insert_rows(store, "word_relations", sorted(set(_word_relations(words))))
    store.forget()  # so that the phrases are lemmatised by the new dictionary
    insert_rows(store, "expressions", sorted(set(_expressions(store, phrases))))
    return len(dictionary)


def _dictionary(wordnet: Any, lemmas: list[Any]) -> set[tuple[str, str, str, int]]:
    """(form, part of speech, lemma, times tagged) for each lemma and each irregular form."""
    tag_counts = _tag_counts(wordnet)
    entries: Counter[tuple[str, str]] = Counter()
    for lemma in lemmas:
        entries[_word(lemma), _pos(lemma)] += tag_counts[lemma.key()]
    rows = {(word, pos, word, count) for (word, pos), count in entries.items()}
    for pos, name in _EXCEPTION_FILES.items():
        with wordnet.open(f"{name}.exc") as lines:
            for form, *words in map(str.split, lines):
                known = (word for word in words if (word, pos) in entries)
                rows.update((form, pos, word, entries[word, pos]) for word in known)
    return rows


def _senses(wordnet: Any, lemmas: list[Any], numbers: dict[Any, int]) -> set[tuple[str, int, int]]:
    """(word, synset, rank among the word's senses), in which 1 is the commonest."""
    rows = set()
    for lemma in lemmas:
        word, synset = _word(lemma), lemma.synset()
        offsets = wordnet._lemma_pos_offset_map[word][synset.pos().replace("s", "a")]
        rows.add((word, numbers[synset], offsets.index(synset.offset()) + 1))
    return rows


def _synset_relations(numbers: dict[Any, int]) -> Iterator[tuple[int, str, int]]:
    for synset, number in numbers.items():
        related = {
            "hypernym": synset.hypernyms(),
            "cause": synset.causes(),
            "entailment": synset.entailments(),
        }
        for relation, others in related.items():
            yield from ((number, relation, numbers[other]) for other in others)


def _word_relations(lemmas: list[Any]) -> Iterator[tuple[str, str, str]]:
    for lemma in lemmas:
        word = _word(lemma)
        related = {"antonym": lemma.antonyms(), "derivation": lemma.derivationally_related_forms()}
        for relation, others in related.items():
            for other in map(_word, others):
                if _is_one_word(other) and other != word:
                    yield from ((word, relation, other), (other, relation, word))


def _expressions(store: Store, phrases: list[Any]) -> Iterator[tuple[str, str, str]]:
    for phrase, pos in {(_word(lemma), _pos(lemma)) for lemma in phrases}:
        if pos in ("noun", "verb") and len(words := store.morphology.lemmas(phrase)) > 1:
            yield " ".join(words), pos, "wordnet"


def _word(lemma: Any) -> str:
    return lemma.name().lower()


def _pos(lemma: Any) -> str:
    return _POS[lemma.synset().pos()]


def _is_one_word(word: str) -> bool:
    return tokenize(word) == [word]


def _tag_counts(wordnet: Any) -> Counter[str]:
    """Sense key -> times tagged. NLTK's own look-up searches the file anew for each sense."""
    with wordnet.open("cntlist.rev") as lines:
        return Counter({key: int(count) for key, _, count in map(str.split, lines)})
