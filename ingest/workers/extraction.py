"""Has workers extract the links of new documents, and drafts the rows."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from whybase.database.store import Store
from whybase.ingest import links
from whybase.ingest.links.causal import without_people
from whybase.ingest.links.claims import Claims, Stretch
from whybase.ingest.sources import ReadLog
from whybase.ingest.storage.checkpoints import Checkpoints
from whybase.ingest.storage.rows import insert_rows
from whybase.ingest.workers.batches import Placed, batches
from whybase.ingest.workers.forecast import Forecast
from whybase.ingest.workers.pool import Pool
from whybase.ingest.workers.progress import Progress, Watcher
from whybase.ingest.workers.shared_dictionary import morphology_of
from whybase.ingest.workers.splitting import Admitted, draft_documents
from whybase.phrases.meanings import Meanings

# About 10,000 words: a second or two for the reader. A kill loses only the batches in flight.
BATCH_CHARS = 60_000
# Temporal links alone are so quick that batches of that size would be mostly overhead.
_UNPARSED_BATCH_FACTOR = 7


class _Done(NamedTuple):
    """Claims from a checkpoint. They pass through the pool as a job, to keep their order."""

    claims: list[Claims]


class _Sent(NamedTuple):
    batch: list[Placed]
    words: int
    key: bytes | None  # of its checkpoint. Only causal links are slow enough to be worth keeping


@dataclass
class Intake:
    """Fills a draft with documents, their sentences and their links."""

    draft: Store
    checkpoints: Checkpoints
    log: ReadLog
    dictionary: bytes
    meanings: Meanings
    extractor: str | None  # None finds no causal links
    resumed_batches: int = 0

    def run(self, documents: Iterable[Admitted], pool: Pool, watch: Watcher) -> None:
        placed = draft_documents(self.draft, documents, self.log, pool, parsed=bool(self.extractor))
        stage = "Reading links" if self.extractor else "Splitting into sentences"
        waiting: deque[_Sent] = deque()
        extract, words = partial(_extract, self.dictionary, self.extractor), 0
        watch(Progress(stage, 0, 0))
        for claims in pool.map(extract, self._jobs(placed, waiting, pool.workers)):
            sent = waiting.popleft()
            if sent.key:
                self.checkpoints.put(sent.key, claims)
            self._store_claims(sent.batch, claims)
            words += sent.words
            watch(Progress(stage, words, sent.batch[-1].fraction))
        watch(Progress(stage, words, 1))

    def _jobs(
        self, placed: Iterable[Placed], waiting: deque[_Sent], workers: int
    ) -> Iterator[list[Stretch] | _Done]:
        """The job for each batch. What is needed to store its result goes to `waiting`."""
        forecast = Forecast(self.extractor, workers) if self.extractor else None
        chars = BATCH_CHARS if self.extractor else BATCH_CHARS * _UNPARSED_BATCH_FACTOR
        for batch in batches(placed, lambda each: len(each.text), chars):
            stretches = [each.stretch for each in batch]
            words = sum(each.text.count(" ") + 1 for each in batch)
            key = self.checkpoints.key(stretches) if self.extractor else None
            waiting.append(_Sent(batch, words, key))
            done = self.checkpoints.get(key) if key else None
            if done:
                self.resumed_batches += 1
            elif forecast:
                forecast.add(words, batch[-1].fraction)
            yield _Done(done) if done else stretches

    def _store_claims(self, batch: list[Placed], claims: list[Claims]) -> None:
        causal, temporal = [], []
        for (_, first_id, _), found in zip(batch, claims, strict=True):
            worded = (without_people(claim, self.meanings.person) for claim in found.causal)
            causal += [(None, first_id + claim.sentence, *claim[1:]) for claim in worded]
            temporal += [(None, first_id + claim.sentence, *claim[1:]) for claim in found.temporal]
        insert_rows(self.draft, "causal_claims", causal)
        insert_rows(self.draft, "temporal_claims", temporal)


def _extract(dictionary: bytes, extractor: str | None, job: list[Stretch] | _Done) -> list[Claims]:
    if isinstance(job, _Done):
        return job.claims
    morphology = morphology_of(dictionary)
    return [links.extract(stretch, morphology, extractor) for stretch in job]
