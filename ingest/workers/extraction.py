"""Splits new documents into sentences, has workers extract their links, and drafts the rows."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from whybase.database.store import Store
from whybase.ingest import links
from whybase.ingest.fields.retyping import as_json
from whybase.ingest.links.causal import without_people
from whybase.ingest.links.claims import Claims, Stretch
from whybase.ingest.sources import Document, ReadLog
from whybase.ingest.sources.cleaning import clean_sentences, original_to_keep
from whybase.ingest.storage.checkpoints import Checkpoints
from whybase.ingest.storage.rows import insert_rows
from whybase.ingest.workers.batches import Batch, batches, stretches
from whybase.ingest.workers.forecast import Forecast
from whybase.ingest.workers.pool import Pool
from whybase.ingest.workers.progress import Progress, Watcher
from whybase.ingest.workers.shared_dictionary import morphology_of
from whybase.phrases.meanings import Meanings

# About 10,000 words: a second or two for the reader. A kill loses only the batches in flight.
BATCH_CHARS = 60_000
# Temporal links alone are so quick that batches of that size would be mostly overhead.
_UNPARSED_BATCH_FACTOR = 7


class Admitted(NamedTuple):
    """A document, and what to store it under."""

    id: int
    content_hash: str
    document: Document


@dataclass
class Intake:
    draft: Store
    checkpoints: Checkpoints
    log: ReadLog
    dictionary: bytes
    meanings: Meanings
    extractor: str | None  # None finds no causal links
    resumed_batches: int = 0
    _sentences: int = 0
    _document_rows: list[tuple[object, ...]] = field(default_factory=list)
    _sentence_rows: list[tuple[object, ...]] = field(default_factory=list)

    def run(self, documents: Iterable[Admitted], pool: Pool, watch: Watcher) -> None:
        waiting: deque[tuple[Batch, bytes, float | None]] = deque()
        forecast = Forecast(self.extractor, pool.workers) if self.extractor else None
        chars = BATCH_CHARS if self.extractor else BATCH_CHARS * _UNPARSED_BATCH_FACTOR

        def jobs() -> Iterator[list[Stretch] | _Done]:
            for batch in batches(self._stretches(documents), chars):
                self._flush()
                key = self.checkpoints.key(batch.stretches)
                waiting.append((batch, key, self.log.fraction))
                done = self.checkpoints.get(key) if self.extractor else None
                self.resumed_batches += done is not None
                if forecast and not done:
                    forecast.add(batch.words, self.log.fraction)
                yield _Done(done) if done else batch.stretches

        stage = "Reading links" if self.extractor else "Splitting into sentences"
        words = 0
        watch(Progress(stage, 0, self.log.fraction))
        for claims in pool.map(partial(_extract, self.dictionary, self.extractor), jobs()):
            batch, key, fraction = waiting.popleft()
            if self.extractor:  # only causal links are slow enough to be worth keeping
                self.checkpoints.put(key, claims)
            self._store_claims(batch, claims)
            words += batch.words
            watch(Progress(stage, words, fraction))
        self._flush()  # documents of which cleaning left nothing are in no batch
        watch(Progress(stage, words, 1))

    def _stretches(self, documents: Iterable[Admitted]) -> Iterator[tuple[int, Stretch]]:
        for document in documents:
            yield from stretches(self._sentences + 1, self._store_document(document))

    def _store_document(self, admitted: Admitted) -> list[tuple[int, str]]:
        """Draft a document, and return its sentences."""
        number, digest, document = admitted
        sentences = clean_sentences(document.text)
        first = self._sentences + 1
        self._sentences += len(sentences)
        metadata = as_json(document.metadata)
        described = (number, document.name, document.title, metadata, digest, bool(self.extractor))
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

    def _store_claims(self, batch: Batch, claims: list[Claims]) -> None:
        causal, temporal = [], []
        for first_id, found in zip(batch.first_ids, claims, strict=True):
            worded = (without_people(claim, self.meanings.person) for claim in found.causal)
            causal += [(None, first_id + claim.sentence, *claim[1:]) for claim in worded]
            temporal += [(None, first_id + claim.sentence, *claim[1:]) for claim in found.temporal]
        insert_rows(self.draft, "causal_claims", causal)
        insert_rows(self.draft, "temporal_claims", temporal)


class _Done(NamedTuple):
    """Claims from a checkpoint. They pass through the pool as a job, to keep their order."""

    claims: list[Claims]


def _extract(dictionary: bytes, extractor: str | None, job: list[Stretch] | _Done) -> list[Claims]:
    if isinstance(job, _Done):
        return job.claims
    morphology = morphology_of(dictionary)
    return [links.extract(stretch, morphology, extractor) for stretch in job]
