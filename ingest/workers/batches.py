"""Cuts documents into stretches, and gathers those into batches for the workers."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from whybase.ingest.links.claims import Stretch
from whybase.ingest.links.reader import CONTEXT_SENTENCES

Item = TypeVar("Item")

# A link depends on where its stretch starts, so a document is cut by its own sentences alone.
STRETCH_SENTENCES = 200


class Placed(NamedTuple):
    """A stretch, and where it lies."""

    stretch: Stretch
    first_id: int  # of its first sentence
    fraction: float | None  # of the input, up to the end of its document

    @property
    def text(self) -> str:
        """Its own sentences, without those that it has as context."""
        return " ".join(self.stretch.sentences[self.stretch.context :])


def stretches(document: Stretch, first_id: int, fraction: float | None) -> Iterator[Placed]:
    for start in range(0, len(document.sentences), STRETCH_SENTENCES):
        first = max(start - CONTEXT_SENTENCES, 0)
        part = slice(first, start + STRETCH_SENTENCES)
        stretch = Stretch(document.sentences[part], document.paragraphs[part], start - first)
        yield Placed(stretch, first_id + first, fraction)


def batches(
    items: Iterable[Item], size_of: Callable[[Item], int], size: int
) -> Iterator[list[Item]]:
    """Lists of consecutive items, each ending as soon as their sizes add up to `size`."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += size_of(item)
        if total >= size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
