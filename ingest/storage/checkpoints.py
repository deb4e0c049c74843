"""Keeps each batch's links as they arrive, so that an interrupted build need not parse again."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path

from whybase.database.connection import connect
from whybase.ingest.links.claims import CausalClaim, Claims, Sentence, TemporalClaim

_FILE_NAME = "links.db"


class Staging:
    """Claims, keyed by everything that they depend on. A stale entry is never found again."""

    def __init__(self, folder: Path, parser: str | None, dictionary: bytes) -> None:
        self.connection = connect(folder / _FILE_NAME, create=True)
        self.connection.execute("CREATE TABLE IF NOT EXISTS batches (key BLOB PRIMARY KEY, claims)")
        self._settings = hashlib.sha256(f"{version('whybase')} {parser} ".encode() + dictionary)

    def key(self, sentences: Sequence[Sentence]) -> bytes:
        digest = self._settings.copy()
        digest.update("\n".join([text for text, _ in sentences]).encode())
        digest.update(bytes([continues for _, continues in sentences]))
        return digest.digest()

    def get(self, key: bytes) -> Claims | None:
        row = self.connection.execute("SELECT claims FROM batches WHERE key = ?", [key]).fetchone()
        if row is None:
            return None
        causal, temporal = json.loads(row[0])
        return Claims(
            list(map(CausalClaim._make, causal)), list(map(TemporalClaim._make, temporal))
        )

    def put(self, key: bytes, claims: Claims) -> None:
        insert = "INSERT OR REPLACE INTO batches VALUES (?, ?)"
        self.connection.execute(insert, [key, json.dumps(claims)])


@contextmanager
def staged(folder: Path, parser: str | None, dictionary: bytes) -> Iterator[Staging]:
    """The staged work in a workspace. It stays only if the build fails with something to keep."""
    staging = Staging(folder, parser, dictionary)
    worth_keeping = True
    try:
        with closing(staging.connection):
            try:
                yield staging
                worth_keeping = False
            except Exception:
                worth_keeping = staging.connection.execute("SELECT 1 FROM batches").fetchone()
                raise
    finally:
        if not worth_keeping:
            (folder / _FILE_NAME).unlink()
