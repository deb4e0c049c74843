"""A pool of dask.distributed workers. They need no disk in common with the client."""

import asyncio
import logging
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib.metadata import version

from whybase.errors import WhybaseError
from whybase.ingest.links.extractors import prepare
from whybase.ingest.workers.pool import Pool

_CONNECT_SECONDS = 10

try:
    from distributed import Client, KilledWorker
except ImportError:
    raise WhybaseError(
        '--scheduler needs Dask. Install it with: pip install ".[cluster]"'
    ) from None


class _ClusterPool(Pool):
    @contextmanager
    def _losses_explained(self) -> Iterator[None]:
        try:
            yield
        except (KilledWorker, CancelledError) as error:
            raise WhybaseError(
                "The cluster lost its scheduler, or one worker after another. The file is "
                "unchanged. Start them again and run the same command to resume."
            ) from error


@contextmanager
def cluster_pool(address: str, extractor: str | None) -> Iterator[tuple[Pool, str | None]]:
    """The workers of a running scheduler, and the version of their extractor's model."""
    # Dask logs a traceback for each lost connection; we raise one message instead.
    for logger in ("distributed", "distributed.client"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WhybaseError(
            f"No Dask scheduler answers at {address}. Start one with `dask scheduler`, "
            "and give its address as tcp://HOST:PORT."
        ) from error
    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # the lexicons go with one task
        threads = sum(client.nthreads().values())
        if not threads:
            raise WhybaseError(f"{address} has no workers. Start some: dask worker {address}")
        _check_versions(client)
        model = _prepare_workers(client, extractor) if extractor else None
        yield _ClusterPool(client.get_executor(pure=False), threads), model


def _check_versions(client: Client) -> None:
    # Defined here so that it travels by value, to workers that may have no whybase.
    def installed() -> str | None:
        from importlib.metadata import distributions

        return next((found.version for found in distributions(name="whybase")), None)

    ours = version("whybase")
    for worker, theirs in client.run(installed).items():
        if theirs != ours:
            has = f"whybase {theirs}" if theirs else "no whybase"
            raise WhybaseError(f"The worker {worker} has {has}. Install version {ours} there.")


def _prepare_workers(client: Client, extractor: str) -> str:
    """Have every worker get its model, and return the version that they share."""
    found = client.run(_prepare_in_thread, extractor, on_error="return")
    for worker, outcome in found.items():
        if isinstance(outcome, Exception):
            raise WhybaseError(f"The worker {worker} cannot read links. {outcome}") from outcome
    models = sorted(set(found.values()))
    if len(models) > 1:
        raise WhybaseError(
            f"The workers' models differ: {', '.join(models)}. Install the same whybase on all."
        )
    return models[0]


async def _prepare_in_thread(extractor: str) -> str:
    # A download in the worker's own loop would stop its heartbeat.
    return await asyncio.to_thread(prepare, extractor)
