"""Gets ready to extract links. `build` and `upgrade` both start here, so they read text alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from whybase.database.store import Store
from whybase.ingest.links.parser import ensure_model
from whybase.ingest.sources import ReadLog
from whybase.ingest.storage.checkpoints import Staging, staged
from whybase.ingest.workers.extraction import Intake
from whybase.ingest.workers.pool import Pool, local_pool
from whybase.ingest.workers.shared_dictionary import portable_dictionary


@dataclass(frozen=True)
class Setup:
    pool: Pool
    staging: Staging
    dictionary: bytes
    parse: bool
    settings: dict[str, str]  # for the file to record

    def intake(self, draft: Store, log: ReadLog) -> Intake:
        return Intake(draft, self.staging, log, self.dictionary, self.parse)


@contextmanager
def set_up(
    folder: Path, origin: Store, *, parse: bool, workers: int | None, scheduler: str | None
) -> Iterator[Setup]:
    """Workers with the dictionary of `origin`, and a place in `folder` for their results."""
    # A cluster's workers have their own copy of the parser; the client needs none.
    with _workers(workers, scheduler, parse) as (pool, parser):
        dictionary = portable_dictionary(origin)
        settings = {"built_with": version("whybase")}
        if parser:
            settings["parser"] = parser
        with staged(folder, parser, dictionary) as staging:
            yield Setup(pool, staging, dictionary, parse, settings)


@contextmanager
def _workers(
    workers: int | None, scheduler: str | None, parse: bool
) -> Iterator[tuple[Pool, str | None]]:
    """A pool, and the version of the parser model that it will use."""
    if scheduler:
        from whybase.ingest.workers.dask_pool import cluster_pool

        with cluster_pool(scheduler, parse=parse) as pool_and_parser:
            yield pool_and_parser
    else:
        parser = ensure_model() if parse else None
        with local_pool(workers) as pool:
            yield pool, parser
