"""The ways to find causal links, among which `build --extractor` chooses."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from whybase.errors import WhybaseError
from whybase.ingest.links import patterns, reader
from whybase.ingest.links.spans import Link


class Extractor(NamedTuple):
    prepare: Callable[[], str]  # gets the model or raises one clear error; returns its version
    read: Callable[[Sequence[str]], list[Link]]  # consecutive sentences of one document
    words_per_second: int  # on one core, for estimates


def _trained(name: str) -> Extractor:
    return Extractor(
        partial(reader.prepare, name),
        lambda sentences: reader.load(name).read(sentences),
        reader.WORDS_PER_SECOND[name],
    )


EXTRACTORS = {
    "accurate": _trained("accurate"),
    "fast": _trained("fast"),
    "patterns": Extractor(patterns.prepare, patterns.read, patterns.WORDS_PER_SECOND),
}
DEFAULT_EXTRACTOR = "accurate"


def prepare(name: str) -> str:
    """Make sure that this machine can run an extractor, and return the version of its model."""
    return EXTRACTORS[name].prepare()


def refuse_unknown(name: str | None) -> None:
    if name is not None and name not in EXTRACTORS:
        raise WhybaseError(f"There is no extractor {name!r}. Use one of: {', '.join(EXTRACTORS)}.")
