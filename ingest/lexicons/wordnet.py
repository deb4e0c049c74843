"""Imports WordNet: the dictionary behind every lemma, senses, relations and expressions."""

import warnings
from collections import Counter
from pathlib import Path
from typing import Any

from whybase.database.store import Store
from whybase.english.tokens import tokenize
from whybase.errors import WhybaseError
from whybase.ingest.sources.log import ReadLog
from whybase.ingest.sources.nltk_data import readable_by_nltk, unzipped
from whybase.ingest.storage.workspace import insert_rows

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
    synsets = list(wordnet.all_synsets())
    number = {synset: index for index, synset in enumerate(synsets)}
    tag_counts = _tag_counts(wordnet)
    entries: Counter[tuple[str, str]] = Counter()
    senses: dict[tuple[str, int], int] = {}
    synset_relations: set[tuple[int, str, int]] = set()
    word_relations: set[tuple[str, str, str]] = set()
    phrases: set[tuple[str, str]] = set()
    for synset in synsets:
        pos = _POS[synset.pos()]
        related = {
            "hypernym": synset.hypernyms(),
            "cause": synset.causes(),
            "entailment": synset.entailments(),
        }
        for relation, others in related.items():
            synset_relations.update((number[synset], relation, number[other]) for other in others)
        for lemma in synset.lemmas():
            word = lemma.name().lower()
            if not _is_one_word(word):
                if pos in ("noun", "verb"):
                    phrases.add((word, pos))
                continue
            entries[word, pos] += tag_counts[lemma.key()]
            offsets = wordnet._lemma_pos_offset_map[word][synset.pos().replace("s", "a")]
            senses[word, number[synset]] = offsets.index(synset.offset()) + 1
            linked = {
                "antonym": lemma.antonyms(),
                "derivation": lemma.derivationally_related_forms(),
            }
            for relation, others in linked.items():
                for other in (other.name().lower() for other in others):
                    if _is_one_word(other) and other != word:
                        word_relations |= {(word, relation, other), (other, relation, word)}

    dictionary = {(word, pos, word, count) for (word, pos), count in entries.items()}
    for pos, name in _EXCEPTION_FILES.items():
        with wordnet.open(f"{name}.exc") as lines:
            for form, *lemmas in map(str.split, lines):
                known = (lemma for lemma in lemmas if (lemma, pos) in entries)
                dictionary.update((form, pos, lemma, entries[lemma, pos]) for lemma in known)
    insert_rows(store, "dictionary", sorted(dictionary))
    insert_rows(store, "senses", sorted((*sense, rank) for sense, rank in senses.items()))
    insert_rows(store, "synset_relations", sorted(synset_relations))
    insert_rows(store, "word_relations", sorted(word_relations))

    store.forget()
    lemmatised = ((store.morphology.lemmas(phrase), pos) for phrase, pos in phrases)
    expressions = {(" ".join(words), pos, "wordnet") for words, pos in lemmatised if len(words) > 1}
    insert_rows(store, "expressions", sorted(expressions))
    return len(dictionary)


def _is_one_word(word: str) -> bool:
    return tokenize(word) == [word]


def _tag_counts(wordnet: Any) -> Counter[str]:
    """Sense key -> times tagged. NLTK's own look-up searches the file anew for each sense."""
    with wordnet.open("cntlist.rev") as lines:
        return Counter({key: int(count) for key, _, count in map(str.split, lines)})
