"""Cuts documents into stretches, and gathers those into batches for the workers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from whybase.ingest.links.claims import Sentence, Stretch
from whybase.ingest.links.reader import CONTEXT_SENTENCES

# A link depends on where its stretch starts, so a document is cut by its own sentences alone.
STRETCH_SENTENCES = 200


@dataclass
class Batch:
    stretches: list[Stretch] = field(default_factory=list)
    first_ids: list[int] = field(default_factory=list)  # of each stretch's first sentence
    words: int = 0
    chars: int = 0

    def add(self, first_id: int, stretch: Stretch) -> None:
        self.stretches.append(stretch)
        self.first_ids.append(first_id)
        for sentence in stretch.sentences[stretch.context :]:
            self.words += sentence.text.count(" ") + 1
            self.chars += len(sentence.text)


def stretches(first_id: int, document: Sequence[tuple[int, str]]) -> Iterator[tuple[int, Stretch]]:
    """A document's (paragraph, text) rows as stretches, each with its first sentence's id."""
    sentences = [
        Sentence(text, continues=at > 0 and document[at - 1][0] == paragraph)
        for at, (paragraph, text) in enumerate(document)
    ]
    for start in range(0, len(sentences), STRETCH_SENTENCES):
        first = max(start - CONTEXT_SENTENCES, 0)
        yield first_id + first, Stretch(sentences[first : start + STRETCH_SENTENCES], start - first)


def batches(numbered: Iterable[tuple[int, Stretch]], chars: int) -> Iterator[Batch]:
    batch = Batch()
    for first_id, stretch in numbered:
        batch.add(first_id, stretch)
        if batch.chars >= chars:
            yield batch
            batch = Batch()
    if batch.stretches:
        yield batch
