import re
import signal
import tempfile
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from unittest import mock

import pytest

from whybase import KnowledgeBase
from whybase.ingest import build
from whybase.ingest.links.extractors import DEFAULT_EXTRACTOR, EXTRACTORS, Extractor
from whybase.ingest.links.spans import Link, Span

ARROWS = {
    ">": ("stated", "asserted"),
    ">?": ("stated", "hedged"),
    ">!": ("stated", "negated"),
    "~>": ("implied", "asserted"),
}


def marked_links(marks, sentences):
    """The links that `marks` gives for this text: "cause > effect; ...", with "?" for unknown."""

    def span(words):
        at = next(at for at, sentence in enumerate(sentences) if words in sentence)
        start = sentences[at].index(words)
        return Span(at, start, start + len(words))

    links = []
    for link in filter(None, marks.get(" ".join(sentences), "").split("; ")):
        cause, arrow, effect = re.split(r" (~>|>[?!]?) ", link)
        links.append(Link(None if cause == "?" else span(cause), span(effect), *ARROWS[arrow], 1.0))
    return links


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_works():
    """A shell's background job starts with it ignored, and the tests of it would never end."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def own_home():
    """Keeps the tests away from the user's cache, history and settings."""
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        patch.setenv("WHYBASE_HOME", home)
        for name in ("WHYBASE_KB", "WHYBASE_MODEL"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def fifty_reports(tmp_path_factory):
    """The path of a reports.csv with the first 50 examples, which are those of 0.1.0."""
    examples = Path(__file__).parents[1] / "examples" / "reports.csv"
    header, *rows = examples.read_bytes().splitlines(keepends=True)
    path = tmp_path_factory.mktemp("fifty") / "reports.csv"
    path.write_bytes(b"".join([header, *rows[:50]]))
    return path


@pytest.fixture(scope="session")
def morphology(own_home):
    with KnowledgeBase.open() as starter:
        yield starter.store.morphology


@pytest.fixture(scope="session")
def marking():
    """Within `with marking(links)`, one worker finds those links in place of the reader's."""

    def in_place_of_the_reader(links):
        by_hand = Extractor(lambda: "marked", partial(marked_links, links), 10**6)
        return mock.patch.dict(EXTRACTORS, {DEFAULT_EXTRACTOR: by_hand})

    return in_place_of_the_reader


@pytest.fixture(scope="session")
def build_kb(tmp_path_factory, marking):
    """Builds a file from texts or dicts, and opens it.

    With `links`, each text has the spans marked there by hand, so that a test of counting or
    asking does not fail when the reader is trained again.
    """
    opened = []

    def build_and_open(documents, parse=True, links=None, **options):
        path = tmp_path_factory.mktemp("kb") / "test.db"
        with nullcontext() if links is None else marking(links):
            build(path, documents, parse=parse, workers=1, **options)
        opened.append(KnowledgeBase.open(path))
        return opened[-1]

    yield build_and_open
    for kb in opened:
        kb.close()
