"""The words that stand on either side of each word, and which words keep the same company."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whybase.database.integer_arrays import Integers, distinct, group_starts, parse_integers, ranges
from whybase.database.store import Store
from whybase.ingest.counting.tokenizing import SENTENCE_END, tokenize_batch

# A larger corpus is sampled, which bounds time and memory. Its common short forms still show.
MAX_TOKENS = 2_000_000
EDGE, NUMBER = 0, 1  # as neighbours: either end of a sentence, and any number
# "ft" and "wk" follow a number in half their uses or more, and "eng" (#2 ENG) in a fifth.
_UNIT_SHARE = 0.4
# What a neighbour costs a word that never has it: log2(3 / 2), since a third of the neighbours are
# taken to be the word's own and the rest to be any word's.
_UNSEEN_BITS = 0.585

# Sampled by length, so that the order of documents does not matter. char(30) closes a sentence:
# old versions of SQLite stop at a NUL, and a sentence that a user has edited may hold a newline.
_SAMPLE = """
    SELECT group_concat(' ' || text || char(30), ''), group_concat(document_id) FROM main.sentences
    WHERE length(text) % ? = 0"""


class Sample(NamedTuple):
    """About MAX_TOKENS of the stored text at most, in a form that is quick to send."""

    written: str  # the sentences end to end
    documents: Integers  # of each sentence

    @classmethod
    def of(cls, store: Store) -> "Sample":
        step = store.setting("tokens") // MAX_TOKENS + 1
        [(written, documents)] = store.rows(_SAMPLE, [step])
        return cls((written or "").replace(chr(30), SENTENCE_END), parse_integers(documents))


class Text:
    """Sentences end to end, with an EDGE around each. A word is an index into `forms`."""

    def __init__(self, sample: Sample) -> None:
        self._written = sample.written
        pieces = self._written.split("-")[:-1]
        self._hyphened = Counter(piece.rpartition(" ")[2].lower() for piece in pieces)
        met, tokens, _, lengths = tokenize_batch(self._written)
        self.forms = ["", "0", *sorted(form for form in met if not form[0].isdigit())]
        self._ids = {form: place for place, form in enumerate(self.forms)}
        numbered = np.array([self._ids.get(form, NUMBER) for form in met], np.int64)[tokens]
        documents = np.repeat(sample.documents, lengths)
        edges = np.append(0, lengths.cumsum())
        self.tokens = np.insert(numbered, edges, EDGE)
        self._documents = np.insert(documents, edges, 0)
        self.uses = np.bincount(self.tokens, minlength=len(self.forms))
        counted = self.tokens[1:][self.tokens[:-1] == NUMBER]
        self._is_unit = np.bincount(counted, minlength=len(self.forms)) > self.uses * _UNIT_SHARE

    def is_unit(self, form: str) -> bool:
        return form in self._ids and bool(self._is_unit[self._ids[form]])

    def has(self, wording: str) -> bool:
        """Whether a word begins so, in just this case."""
        return f" {wording}" in self._written

    def uses_as_a_name(self, wording: str) -> int:
        """How often it is written with these capitals, or 0 if it is ever in lower case."""
        if wording.isupper() or self.has(wording.lower()):
            return 0
        return self._written.count(f" {wording}")

    def is_prefix(self, form: str) -> bool:
        """Whether a hyphen often follows it, as it does "pre"."""
        return 3 * self._hyphened[form] > self.uses_of(form)

    def uses_of(self, form: str) -> int:
        return int(self.uses[self._ids[form]]) if form in self._ids else 0

    def documents_with(self, forms: list[str]) -> Integers:
        """The documents that have any of the forms."""
        found = np.zeros(len(self.tokens), bool)
        for form in self._ids.keys() & forms:
            found |= self.tokens == self._ids[form]
        return distinct(self._documents[found])


class Company:
    """How often each word has each context: a neighbour and its side, such as "the" before.

    A context is numbered as its word is, plus the number of forms if it comes after. The arithmetic
    is exact, or rounded as IEEE 754 prescribes, so every machine gives the same.
    """

    def __init__(self, text: Text, compared: NDArray[np.bool_], spelt: Mapping[int, int]) -> None:
        """As a neighbour, each key of `spelt` counts as its value."""
        size = self._size = len(text.forms)
        neighbour = np.arange(size)
        neighbour[list(spelt)] = list(spelt.values())
        tokens = text.tokens
        # A key is a word and one of its contexts. EDGE and NUMBER count only as contexts.
        before = tokens[1:] * 2 * size + neighbour[tokens[:-1]]
        after = tokens[:-1] * 2 * size + neighbour[tokens[1:]] + size
        keys = np.concatenate([before, after])
        keys = np.sort(keys[keys >= (NUMBER + 1) * 2 * size])
        starts = group_starts(keys)
        words, self._contexts = np.divmod(keys[starts], 2 * size)
        self._counts = np.diff(starts, append=len(keys))
        self._by_word = np.searchsorted(words, np.arange(size + 1))
        self._uses = text.uses

        # The same rows by context, for the compared words alone.
        rows = np.flatnonzero(compared[words])
        rows = rows[np.argsort(self._contexts[rows], kind="stable")]
        self._words, contexts = words[rows], self._contexts[rows]
        self._by_context = np.searchsorted(contexts, np.arange(2 * size + 1))
        totals = np.bincount(self._contexts, self._counts, 2 * size)
        lift = self._counts[rows] * len(keys) / (2 * text.uses[self._words] * totals[contexts])
        self._gains = _bits(1 + lift / 2)

    def likeness(self, word: int) -> NDArray[np.float64]:
        """For each compared word, how many bits better than chance it predicts `word`'s company.

        A neighbour counts by the root of its uses, since set phrases prove little.
        """
        contexts, counts = self._contexts_of(word)
        weights = np.floor(np.sqrt(4 * counts)) / 2
        starts = self._by_context[contexts]
        lengths = self._by_context[contexts + 1] - starts
        rows = ranges(starts, lengths)
        gains = self._gains[rows] * np.repeat(weights, lengths)
        bits = np.bincount(self._words[rows], gains, self._size) - weights.sum() * _UNSEEN_BITS
        return bits.astype(np.float64)

    def own_follower(self, word: int, other: int) -> int | None:
        """What follows `word` in most of its uses, and `other` seldom: "worker" after "co"."""
        contexts, counts = self._contexts_of(word)
        usual = contexts[(contexts > self._size + NUMBER) & (2 * counts > self._uses[word])]
        if not len(usual):
            return None
        contexts, counts = self._contexts_of(other)
        is_shared = 10 * counts[contexts == usual[0]].sum() >= self._uses[other]
        return None if is_shared else int(usual[0]) - self._size

    def _contexts_of(self, word: int) -> tuple[Integers, Integers]:
        own = slice(self._by_word[word], self._by_word[word + 1])
        return self._contexts[own], self._counts[own]


def _bits(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """log2, down to a quarter. np.log2 may differ in its last place from machine to machine."""
    squares = values * values
    return (np.frexp(squares * squares)[1] - 1).astype(np.float64) / 4
