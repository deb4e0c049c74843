"""Splits new documents into sentences, has workers extract their links, and drafts the rows."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from whybase.database.store import Store
from whybase.ingest import links
from whybase.ingest.fields.retyping import as_json
from whybase.ingest.links.claims import Claims, Sentence
from whybase.ingest.sources import Document, ReadLog
from whybase.ingest.sources.cleaning import clean_sentences, original_to_keep
from whybase.ingest.storage.checkpoints import Staging
from whybase.ingest.storage.workspace import insert_rows
from whybase.ingest.workers.pool import Pool
from whybase.ingest.workers.progress import Progress, Watcher
from whybase.ingest.workers.shared_dictionary import morphology_of

# About 70,000 words: a second or so of parsing. A kill loses only the batches in flight.
BATCH_CHARS = 400_000


class Admitted(NamedTuple):
    """A document, and what to store it under."""

    id: int
    content_hash: str
    document: Document


@dataclass
class _Batch:
    first_id: int  # of sentences[0]
    repeated: int = 0  # 1 if sentences[0] is the previous batch's last, there only as context
    sentences: list[Sentence] = field(default_factory=list)
    words: int = 0
    fraction: float | None = None


@dataclass
class Intake:
    draft: Store
    staging: Staging
    log: ReadLog
    dictionary: bytes
    parse: bool
    resumed_batches: int = 0
    _sentences: int = 0
    _document_rows: list[tuple[object, ...]] = field(default_factory=list)
    _sentence_rows: list[tuple[object, ...]] = field(default_factory=list)

    def run(self, documents: Iterable[Admitted], pool: Pool, watch: Watcher) -> None:
        waiting: deque[tuple[_Batch, bytes]] = deque()

        def jobs() -> Iterator[list[Sentence] | Claims]:
            for batch in self._batches(documents):
                self._flush()
                key = self.staging.key(batch.sentences)
                waiting.append((batch, key))
                done = self.staging.get(key) if self.parse else None
                self.resumed_batches += done is not None
                yield done or batch.sentences

        stage = "Parsing" if self.parse else "Splitting into sentences"
        words = 0
        watch(Progress(stage, 0, self.log.fraction))
        for claims in pool.map(partial(_extract, self.dictionary, self.parse), jobs()):
            batch, key = waiting.popleft()
            if self.parse:  # only the parser is slow enough to be worth staging
                self.staging.put(key, claims)
            self._store_claims(batch, claims)
            words += batch.words
            watch(Progress(stage, words, batch.fraction))
        self._flush()  # documents of which cleaning left nothing are in no batch

    def _batches(self, documents: Iterable[Admitted]) -> Iterator[_Batch]:
        batch, size = _Batch(self._sentences + 1), 0
        for document in documents:
            previous = None
            for paragraph, text in self._store_document(document):
                sentence = Sentence(text, continues=paragraph == previous)
                if size >= BATCH_CHARS:
                    batch.fraction = self.log.fraction
                    yield batch
                    context = [Sentence(batch.sentences[-1].text, False)] * sentence.continues
                    first_id = batch.first_id + len(batch.sentences) - len(context)
                    batch, size = _Batch(first_id, len(context), context), 0
                batch.sentences.append(sentence)
                batch.words += text.count(" ") + 1
                size += len(text)
                previous = paragraph
        if batch.sentences:
            batch.fraction = 1
            yield batch

    def _store_document(self, admitted: Admitted) -> list[tuple[int, str]]:
        """Draft a document, and return its sentences."""
        number, digest, document = admitted
        sentences = clean_sentences(document.text)
        first = self._sentences + 1
        self._sentences += len(sentences)
        metadata = as_json(document.metadata)
        described = (number, document.name, document.title, metadata, digest, self.parse)
        original = original_to_keep(document.text, sentences)
        self._document_rows.append(
            (*described, first, self._sentences, "{}", " ".join(document.notation), original)
        )
        self._sentence_rows += [
            (id_, number, paragraph, text) for id_, (paragraph, text) in enumerate(sentences, first)
        ]
        return sentences

    def _flush(self) -> None:
        for table, rows in (("documents", self._document_rows), ("sentences", self._sentence_rows)):
            insert_rows(self.draft, table, rows)
            rows.clear()

    def _store_claims(self, batch: _Batch, claims: Claims) -> None:
        for table, found in (
            ("causal_claims", claims.causal),
            ("temporal_claims", claims.temporal),
        ):
            rows = (
                (None, batch.first_id + claim.sentence, *claim[1:])
                for claim in found
                if claim.sentence >= batch.repeated
            )
            insert_rows(self.draft, table, rows)


def _extract(dictionary: bytes, parse: bool, job: list[Sentence] | Claims) -> Claims:
    """Staged claims pass through as they are, which keeps the results in order."""
    if isinstance(job, Claims):
        return job
    return links.extract(job, morphology_of(dictionary), parse=parse)
