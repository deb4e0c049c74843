"""Opens whatever names the knowledge base that a model is fitted to or scored on."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from whybase.database.store import Store
from whybase.knowledge_base import KnowledgeBase

Readable = KnowledgeBase | Store | str | Path


@contextmanager
def one_state(source: Readable) -> Iterator[Store]:
    """One state of the file. Only what is opened here is closed."""
    with ExitStack() as stack:
        if isinstance(source, Store):
            source = KnowledgeBase(source)
        elif not isinstance(source, KnowledgeBase):
            source = stack.enter_context(KnowledgeBase.open(source))
        with source.snapshot():
            yield source.store
