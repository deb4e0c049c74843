"""The stored text as integers: tokenised once, then read by each counter in turn."""

import math
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from functools import partial
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from whybase.database.store import Store
from whybase.english.morphology import Word
from whybase.ingest.counting.tokenizing import SENTENCE_END, Tokenized, tokenize_batch
from whybase.ingest.storage.rows import insert_columns
from whybase.ingest.workers.pool import Pool
from whybase.ingest.workers.progress import Progress, Watcher
from whybase.ingest.workers.shared_dictionary import analyse_forms, portable_dictionary

# About half a million words of ordinary text, which make some 30 MB of pair keys.
BATCH_SENTENCES = 30_000
# Cuts a batch of unusually long sentences short.
BATCH_CHARS = 4_000_000
# Positions skipped between documents: more than the widest window, the paper's 100 tokens.
DOCUMENT_GAP = 200
# At least this much of the previous batch is repeated, so that windows reach back into it.
CONTEXT_TOKENS = 32
_FORMS_PER_TASK = 20_000


class Break(IntEnum):
    """The strongest boundary just before a token."""

    NONE = 0
    PAUSE = 1  # comma, colon, semicolon or dash
    SENTENCE = 2
    PARAGRAPH = 3
    DOCUMENT = 4


class TokenBatch(NamedTuple):
    """Whole sentences. The first `context` tokens are whole sentences of the batch before."""

    forms: NDArray[np.int32]  # for each token, an index into Corpus.forms
    breaks: NDArray[np.uint8]  # for each token, a Break
    context: int  # count nothing that lies wholly within these
    origin: int  # the position of the first token

    def positions(self) -> NDArray[np.int64]:
        steps = np.where(self.breaks == Break.DOCUMENT, DOCUMENT_GAP + 1, 1)
        steps[0] = self.origin
        return steps.cumsum()


class Corpus:
    """The vocabulary in alphabetical order, and the tokens on disk."""

    def __init__(self, spill: IO[bytes], folder: Path, watch: Watcher) -> None:
        self.folder = folder  # where counters may spill
        self.forms: list[Word] = []
        self.form_counts = np.zeros(0, np.int64)
        self.lemmas: list[str] = []
        self.lemma_ids = np.zeros(0, np.int32)  # for each form, an index into `lemmas`
        self.tokens = 0
        self.end = 0  # no position is this high
        self._spill = spill
        self._watch = watch
        self._spilled: list[tuple[int, int]] = []  # each batch's length and origin
        self._alphabetical = np.zeros(0, np.int32)

    def batches(self, stage: str = "Counting") -> Iterator[TokenBatch]:
        """Every token once, in order, reporting progress under the name `stage`."""
        self._spill.seek(0)
        done, previous = 0, None
        for length, origin in self._spilled:
            forms = self._alphabetical[np.frombuffer(self._spill.read(4 * length), np.int32)]
            batch = TokenBatch(forms, np.frombuffer(self._spill.read(length), np.uint8), 0, origin)
            previous = batch if previous is None else _with_context(previous, batch)
            yield previous
            done += length
            self._watch(Progress(stage, done, done / self.tokens))

    def _tokenize(self, store: Store, pool: Pool) -> list[str]:
        """Spill the tokens and store where sentences start. Returns the forms as first met."""
        form_ids: defaultdict[str, int] = defaultdict(count().__next__)
        total = store.value("SELECT count(*) FROM sentences")
        places: deque[NDArray[np.int64]] = deque()
        last_place, done = np.full(3, -1), 0
        for tokenized in pool.map(tokenize_batch, _texts(store, places)):
            done += len(tokenized.lengths)
            worded = places.popleft()[tokenized.lengths > 0]
            if len(worded):
                ids = np.fromiter(map(form_ids.__getitem__, tokenized.forms), np.int32)
                self._append(store, ids[tokenized.tokens], tokenized, worded, last_place)
                counts = np.zeros(len(form_ids), np.int64)
                counts[ids] = np.bincount(tokenized.tokens)
                counts[: len(self.form_counts)] += self.form_counts
                self.form_counts, last_place = counts, worded[-1]
            self._watch(Progress("Splitting into words", self.tokens, done / total))
        return list(form_ids)

    def _append(
        self,
        store: Store,
        forms: NDArray[np.int32],
        tokenized: Tokenized,
        places: NDArray[np.int64],
        last_place: NDArray[np.int64],
    ) -> None:
        """Spill a batch. `places` has (id, document, paragraph) for each sentence with a word."""
        sentence_ids, document_ids, _ = places.T
        lengths = tokenized.lengths[tokenized.lengths > 0]
        starts = lengths.cumsum() - lengths
        _, new_document, new_paragraph = (np.diff(places, axis=0, prepend=[last_place]) != 0).T
        breaks = tokenized.paused.astype(np.uint8)
        breaks[starts] = np.select(
            [new_document, new_paragraph], [Break.DOCUMENT, Break.PARAGRAPH], Break.SENTENCE
        )
        origin = self.end + (DOCUMENT_GAP if new_document[0] and self.tokens else 0)
        positions = TokenBatch(forms, breaks, 0, origin).positions()
        insert_columns(store, "sentence_positions", positions[starts], sentence_ids)
        opening = positions[starts[new_document]]
        insert_columns(store, "document_positions", opening, document_ids[new_document])
        self._spill.write(forms.data)
        self._spill.write(breaks.data)
        self._spilled.append((len(forms), origin))
        self.tokens += len(forms)
        self.end = int(positions[-1]) + 1

    def _analyse(self, store: Store, pool: Pool, met: list[str]) -> None:
        """Put the forms in alphabetical order, and find their lemmas."""
        order = sorted(range(len(met)), key=met.__getitem__)
        self._alphabetical = np.argsort(order).astype(np.int32)
        self.form_counts = self.form_counts[order]
        jobs = (
            [met[index] for index in order[start : start + _FORMS_PER_TASK]]
            for start in range(0, len(order), _FORMS_PER_TASK)
        )
        analyse = partial(analyse_forms, portable_dictionary(store))
        self.forms = list(chain.from_iterable(pool.map(analyse, jobs)))
        self.lemmas = sorted({word.lemma for word in self.forms})
        lemma_ids = {lemma: index for index, lemma in enumerate(self.lemmas)}
        self.lemma_ids = np.array([lemma_ids[word.lemma] for word in self.forms], np.int32)


@contextmanager
def read_corpus(store: Store, pool: Pool, folder: Path, watch: Watcher) -> Iterator[Corpus]:
    """Tokenise the file's sentences, filling `sentence_positions` and `document_positions`."""
    with TemporaryFile(dir=folder) as spill:
        corpus = Corpus(spill, folder, watch)
        corpus._analyse(store, pool, corpus._tokenize(store, pool))
        yield corpus


def _texts(store: Store, places: deque[NDArray[np.int64]]) -> Iterator[str]:
    """Batches of sentences. Each one's (sentence, document, paragraph) rows go to `places`."""
    cursor = store.connection.cursor()
    cursor.row_factory = None
    cursor.execute("SELECT id, document_id, paragraph, text FROM sentences ORDER BY id")
    while rows := cursor.fetchmany(BATCH_SENTENCES):
        *numbers, texts = zip(*rows, strict=True)
        parts = sum(map(len, texts)) // BATCH_CHARS + 1
        step = math.ceil(len(texts) / parts)
        for start in range(0, len(texts), step):
            places.append(np.array([column[start : start + step] for column in numbers]).T)
            yield SENTENCE_END.join(texts[start : start + step]) + SENTENCE_END


def _with_context(previous: TokenBatch, batch: TokenBatch) -> TokenBatch:
    sentence_starts = np.flatnonzero(previous.breaks >= Break.SENTENCE)
    far_enough = sentence_starts[sentence_starts <= len(previous.forms) - CONTEXT_TOKENS]
    start = int(far_enough.max(initial=0))
    return TokenBatch(
        np.concatenate([previous.forms[start:], batch.forms]),
        np.concatenate([previous.breaks[start:], batch.breaks]),
        len(previous.forms) - start,
        int(previous.positions()[start]),
    )
