"""Gets ready to extract links. `build` and `upgrade` both start here, so they read text alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from whybase.database.store import Store
from whybase.ingest.links.extractors import prepare
from whybase.ingest.sources import ReadLog
from whybase.ingest.storage.checkpoints import Checkpoints, open_checkpoints
from whybase.ingest.workers.extraction import Intake
from whybase.ingest.workers.pool import Pool, local_pool
from whybase.ingest.workers.shared_dictionary import portable_dictionary
from whybase.phrases.meanings import Meanings


@dataclass(frozen=True)
class Setup:
    pool: Pool
    checkpoints: Checkpoints
    dictionary: bytes
    extractor: str | None  # None finds no causal links
    settings: dict[str, str]  # for the file to record

    def intake(self, draft: Store, log: ReadLog, lexicons: Store) -> Intake:
        meanings = Meanings(lexicons)
        return Intake(draft, self.checkpoints, log, self.dictionary, meanings, self.extractor)


@contextmanager
def set_up(
    folder: Path,
    origin: Store,
    *,
    extractor: str | None,
    workers: int | None,
    scheduler: str | None,
) -> Iterator[Setup]:
    """Workers with the dictionary of `origin`, and a place in `folder` for their results."""
    # A cluster's workers have their own copy of the model; the client needs none.
    with _workers(workers, scheduler, extractor) as (pool, model):
        dictionary = portable_dictionary(origin)
        settings = {"built_with": version("whybase")}
        if extractor and model:
            settings |= {"extractor": extractor, "extractor_model": model}
        with open_checkpoints(folder, f"{extractor} {model}", dictionary) as checkpoints:
            yield Setup(pool, checkpoints, dictionary, extractor, settings)


@contextmanager
def _workers(
    workers: int | None, scheduler: str | None, extractor: str | None
) -> Iterator[tuple[Pool, str | None]]:
    """A pool, and the version of the extractor's model that it will use."""
    if scheduler:
        from whybase.ingest.workers.dask_pool import cluster_pool

        with cluster_pool(scheduler, extractor) as pool_and_model:
            yield pool_and_model
    else:
        model = prepare(extractor) if extractor else None
        with local_pool(workers) as pool:
            yield pool, model
