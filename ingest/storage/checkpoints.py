"""Keeps each batch's links as they arrive, for an interrupted build to resume from."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path

from whybase.database.connection import connect
from whybase.ingest.links.claims import CausalClaim, Claims, Stretch, TemporalClaim

_FILE_NAME = "links.db"


class Checkpoints:
    """Claims, keyed by everything that they depend on. A stale entry is never found again."""

    def __init__(self, folder: Path, model: str, dictionary: bytes) -> None:
        self.connection = connect(folder / _FILE_NAME, create=True)
        self.connection.execute("CREATE TABLE IF NOT EXISTS batches (key BLOB PRIMARY KEY, claims)")
        self._settings = hashlib.sha256(f"{version('whybase')} {model} ".encode() + dictionary)

    def key(self, stretches: Sequence[Stretch]) -> bytes:
        digest = self._settings.copy()
        digest.update(json.dumps(stretches).encode())
        return digest.digest()

    def get(self, key: bytes) -> list[Claims] | None:
        row = self.connection.execute("SELECT claims FROM batches WHERE key = ?", [key]).fetchone()
        if row is None:
            return None
        return [
            Claims(list(map(CausalClaim._make, causal)), list(map(TemporalClaim._make, temporal)))
            for causal, temporal in json.loads(row[0])
        ]

    def put(self, key: bytes, claims: list[Claims]) -> None:
        insert = "INSERT OR REPLACE INTO batches VALUES (?, ?)"
        self.connection.execute(insert, [key, json.dumps(claims)])

    def is_empty(self) -> bool:
        return self.connection.execute("SELECT 1 FROM batches").fetchone() is None


@contextmanager
def open_checkpoints(folder: Path, model: str, dictionary: bytes) -> Iterator[Checkpoints]:
    """Those in a workspace. They stay only if the build fails with something to keep."""
    checkpoints = Checkpoints(folder, model, dictionary)
    worth_keeping = True  # as it stays after Ctrl-C, which is no Exception
    try:
        with closing(checkpoints.connection):
            try:
                yield checkpoints
                worth_keeping = False
            except Exception:
                worth_keeping = not checkpoints.is_empty()
                raise
    finally:
        if not worth_keeping:
            (folder / _FILE_NAME).unlink()
