"""Has workers clean new documents and split them into sentences, and drafts those rows."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from whybase.database.store import Store
from whybase.ingest.fields.retyping import as_json
from whybase.ingest.links.claims import Stretch
from whybase.ingest.sources import Document, ReadLog
from whybase.ingest.sources.cleaning import clean_sentences, original_to_keep
from whybase.ingest.storage.rows import insert_columns, insert_rows
from whybase.ingest.workers.batches import Placed, batches, stretches
from whybase.ingest.workers.pool import Pool

# A twentieth of a second of work. Smaller batches are mostly overhead.
BATCH_CHARS = 400_000


class Admitted(NamedTuple):
    """A document, and what to store it under."""

    id: int
    content_hash: str
    document: Document


class _Split(NamedTuple):
    whole: Stretch
    original: str | None  # the text, where the sentences do not hold all of it


def draft_documents(
    draft: Store, documents: Iterable[Admitted], log: ReadLog, pool: Pool, *, parsed: bool
) -> Iterator[Placed]:
    """Store the documents and their sentences, and yield the stretches to find links in."""
    waiting: deque[tuple[Admitted, float | None]] = deque()

    def texts_to_split() -> Iterator[str]:
        for admitted in documents:
            waiting.append((admitted, log.fraction))
            yield admitted.document.text

    last_id = draft.value("SELECT ifnull(max(id), 0) FROM sentences")
    for splits in pool.map(_split, batches(texts_to_split(), len, BATCH_CHARS)):
        rows, owners, paragraphs, texts = [], [], [], []
        placed: list[Placed] = []
        for whole, original in splits:
            (number, digest, document), fraction = waiting.popleft()
            first_id, last_id = last_id + 1, last_id + len(whole.sentences)
            described = (number, document.name, document.title, as_json(document.metadata), digest)
            as_written, notation = "{}", " ".join(document.notation)
            rows.append((*described, parsed, first_id, last_id, as_written, notation, original))
            owners += [number] * len(whole.sentences)
            paragraphs += whole.paragraphs
            texts += whole.sentences
            placed += stretches(whole, first_id, fraction)
        insert_rows(draft, "documents", rows)
        ids = range(last_id + 1 - len(texts), last_id + 1)
        insert_columns(draft, "sentences", ids, owners, paragraphs, texts)
        yield from placed


def _split(texts: list[str]) -> list[_Split]:
    return [
        _Split(
            Stretch([text for _, text in sentences], [paragraph for paragraph, _ in sentences]),
            original_to_keep(text, sentences),
        )
        for text, sentences in zip(texts, map(clean_sentences, texts), strict=True)
    ]
