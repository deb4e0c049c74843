import io
import json
from typing import NamedTuple

import pytest

from whybase.ingest import build
from whybase.ingest.storage.rows import insert_rows
from whybase.ingest.storage.workspace import writing
from whybase.repl.main import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def whybase(capsys, monkeypatch):
    """Runs the program in this process: whybase("-k", path, "info") or whybase(stdin="info")."""

    def run(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def reports_db(tmp_path_factory, fifty_reports):
    """The path of a file built from the first 50 examples. Copy it before changing it."""
    path = tmp_path_factory.mktemp("examples") / "reports.db"
    build(path, fifty_reports, workers=1)
    return path


@pytest.fixture(scope="session")
def hostile_db(build_kb):
    """A file in which every kind of text that users supply tries to be more than text."""
    markup = "[sic] [/note] :smile: \x1b[31m <script>alert(1)</script>"
    links = {"Dust caused a fire (sic).": "Dust > a fire", "Rust caused a leak.": "Rust > a leak"}
    documents = [
        {"id": f"=cmd()|<i>{number}</i>\x1b]0;x\x07", "site": "<u>x</u>", "text": text}
        for number, text in enumerate(links)
    ]
    path = build_kb(documents, links=links).path
    with writing(path) as store:
        # A build would clean some of it away, but an older file or a stranger's may hold it all.
        store.rows("UPDATE sentences SET text = replace(text, 'sic', ?)", [markup])
        phrases = ["=cmd()", "<script>alert(1)</script>", 'a "b" \\N &amp; c\\', "\x1b[2J"]
        insert_rows(store, "imported_pairs", [('<b>"\\', text, "fire", 2) for text in phrases])
    return path
