"""`find`: the places where some words stand together."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from whybase.answers.filters.conditions import scope_of
from whybase.answers.matching.mentions import documents_at, in_a_row, positions_of_lemmas
from whybase.answers.matching.suggestions import lookalikes
from whybase.answers.results import Span, not_counted
from whybase.database.caching import cached
from whybase.database.integer_arrays import Integers, among, distinct
from whybase.database.store import Store
from whybase.english.tokens import WORD, fold, tokenize
from whybase.errors import WhybaseError
from whybase.phrases.concepts import concepts_of
from whybase.tabular import Block, Heading, Rows, Tabular

# Hits are counted by reading their sentences, up to this many: about a fifth of a second.
_MOST_SENTENCES_TO_COUNT = 3_000
_BATCH = 200
_WORDS_RESPELT = 5

_SENTENCES = """
    SELECT s.text, d.name, s.document_id, s.id
    FROM sentences s JOIN documents d ON d.id = s.document_id
    WHERE {} ORDER BY s.id
"""
_AT_POSITIONS = """s.id IN (
    SELECT (SELECT sentence_id FROM sentence_positions WHERE position <= value
            ORDER BY position DESC LIMIT 1)
    FROM json_each(?))"""
# Regular participles keep all but the last two letters of their verb; WordNet lists the others.
_MAY_BE_PARTICIPLES = """
    SELECT word FROM words WHERE word BETWEEN :stem AND :stem || 'zz' AND pos = 'adjective'
    UNION
    SELECT form FROM dictionary
    WHERE form BETWEEN substr(:verb, 1, 1) AND substr(:verb, 1, 1) || 'zz' AND lemma = :verb
"""


@dataclass(frozen=True)
class Hit:
    sentence: str
    document: str
    span: Span


@dataclass(frozen=True)
class Concordance(Tabular):
    words: str
    count: int | None  # of all hits; None where there were too many sentences to read
    documents: int | None
    hits: tuple[Hit, ...]
    suggestions: tuple[str, ...]
    notes: tuple[str, ...]

    def rows(self) -> Rows:
        rows = [[hit.document, hit.sentence[slice(*hit.span)], hit.sentence] for hit in self.hits]
        return Rows.typed({"document": str, "match": str, "sentence": str}, rows)

    def _blocks(self) -> Iterator[Block]:
        yield Heading(self.words)
        if self.count:
            yield f"Hits: {self.count:,} · documents: {self.documents:,}"
        yield from (self.rows(), not_counted(self.suggestions))


def find(store: Store, words: str, *, limit: int = 20, where: str | None = None) -> Concordance:
    """The words side by side and in this order, in any letter case and inflection."""
    store.require("sentences", "find")
    if limit < 0:
        raise WhybaseError("The limit must be 0 or more.")
    forms = tokenize(words)
    if not forms:
        raise WhybaseError("There are no words to find. Punctuation is not searched.")
    scope = scope_of(store, where)
    count = documents = None
    notes: tuple[str, ...] = ()
    most = max(limit, _MOST_SENTENCES_TO_COUNT)
    if "positions" in store.layers:
        places = _places(store, forms, scope)
        sentences = _sentences_at(store, places)
        # The index cannot see a contraction, nor a sentence's end between two words.
        if len(forms) == 1 and not _is_contracted(forms[0]):
            most, count, documents = limit, len(places), len(distinct(documents_at(store, places)))
        elif len(places) > most:
            most = limit
    else:
        notes = ("This file is packed, so only the sentences that state a link were searched.",)
        sentences = _all_sentences(store, scope)
    read = list(islice(_hits(store, forms, sentences), most + 1))
    if len(read) <= most:
        count, documents = len(read), len({id for _, id in read})
    suggestions = () if read else _respellings(store, forms)
    hits = tuple(hit for hit, _ in read[:limit])
    return Concordance(words, count, documents, hits, suggestions, notes)


def _places(store: Store, forms: list[str], scope: Integers | None) -> Integers:
    places = in_a_row(store, forms, _positions_of)
    return places if scope is None else places[among(documents_at(store, places), scope)]


def _positions_of(store: Store, form: str) -> Integers:
    return positions_of_lemmas(store, _lemmas(store, form))


@cached
def _lemmas(store: Store, form: str) -> frozenset[str]:
    """The lemmas under which a word's inflections are counted: "strain" and "strained"."""
    lemma = store.morphology.analyse(form).lemma
    verb = _uninflected(store, lemma)
    others = store.rows(_MAY_BE_PARTICIPLES, {"verb": verb, "stem": verb[:-2] or verb})
    return frozenset(
        [lemma, verb, *(word for (word,) in others if _uninflected(store, word) == verb)]
    )


def _uninflected(store: Store, lemma: str) -> str:
    """The verb of a participle that is filed as an adjective, or else the lemma itself.

    "Strained" gives "strain", but "tired" is no form of "tire".
    """
    first, *rest = store.morphology.readings(lemma)
    if (first.lemma, first.pos) == (lemma, "adjective"):
        term_of = concepts_of(store).terms.of
        for verb in (reading.lemma for reading in rest if reading.pos == "verb"):
            if lemma.endswith("ing") or term_of(lemma) == term_of(verb):
                return verb
    return lemma


def _sentences_at(store: Store, places: Integers) -> Iterator[sqlite3.Row]:
    query = _SENTENCES.format(_AT_POSITIONS)
    seen = set()
    for start in range(0, len(places), _BATCH):
        batch = json.dumps(places[start : start + _BATCH].tolist())
        for sentence in store.rows(query, [batch]):
            if sentence["id"] not in seen:
                seen.add(sentence["id"])
                yield sentence


def _all_sentences(store: Store, scope: Integers | None) -> Iterator[sqlite3.Row]:
    ids = None if scope is None else json.dumps(scope.tolist())
    in_scope = "?1 IS NULL OR s.document_id IN (SELECT value FROM json_each(?1))"
    return store.connection.execute(_SENTENCES.format(in_scope), [ids])


def _hits(
    store: Store, forms: list[str], sentences: Iterator[sqlite3.Row]
) -> Iterator[tuple[Hit, int]]:
    """Each hit in the sentences, with the id of its document."""
    analyse = store.morphology.analyse
    # "Didn't" is counted under "not", but whoever types it wants that very word.
    wanted = [(_lemmas(store, form), form if _is_contracted(form) else None) for form in forms]
    for text, name, document_id, _ in sentences:
        tokens = list(WORD.finditer(text))
        for start in range(len(tokens) - len(wanted) + 1):
            window = tokens[start : start + len(wanted)]
            for token, (lemmas, exact) in zip(window, wanted, strict=True):
                form = fold(token.group())
                if analyse(form).lemma not in lemmas or exact not in (None, form):
                    break
            else:
                yield Hit(text, name, (window[0].start(), window[-1].end())), document_id


def _is_contracted(form: str) -> bool:
    return "'" in form


def _respellings(store: Store, forms: list[str]) -> tuple[str, ...]:
    return tuple(
        " ".join(other if word == form else word for word in forms)
        for form in forms[:_WORDS_RESPELT]
        if not store.value("SELECT 1 FROM forms WHERE form = ?", [form])
        for other in lookalikes(store, form)
    )
