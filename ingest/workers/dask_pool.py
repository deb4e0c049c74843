"""A pool of dask.distributed workers. They need no disk in common with the client."""

import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib.metadata import version

from whybase.errors import WhybaseError
from whybase.ingest.links.parser import MODEL
from whybase.ingest.workers.pool import Job, Pool, Result

_CONNECT_SECONDS = 10

try:
    from distributed import Client, KilledWorker
except ImportError:
    raise WhybaseError(
        '--scheduler needs Dask. Install it with: pip install ".[cluster]"'
    ) from None


class _ClusterPool(Pool):
    def map(self, task: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        try:
            yield from super().map(task, jobs)
        except (KilledWorker, CancelledError) as error:
            raise WhybaseError(
                "The cluster lost its scheduler, or one worker after another. The file is "
                "unchanged. Start them again and run the same command to resume."
            ) from error


@contextmanager
def cluster_pool(address: str, *, parse: bool) -> Iterator[tuple[Pool, str | None]]:
    """The workers of a running scheduler, and the version of their parser model."""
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
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise WhybaseError(f"{address} has no workers. Start some: dask worker {address}")
        parser = _check_workers(client, parse)
        yield _ClusterPool(client.get_executor(pure=False), threads), parser


def _check_workers(client: Client, parse: bool) -> str | None:
    # Defined here so that it travels by value, to workers that may have no whybase.
    def installed(names: list[str]) -> dict[str, str | None]:
        from importlib.metadata import distributions

        return {name: next((d.version for d in distributions(name=name)), None) for name in names}

    found = client.run(installed, ["whybase", MODEL])
    ours = version("whybase")
    for worker, packages in found.items():
        if packages["whybase"] != ours:
            theirs = f"whybase {packages['whybase']}" if packages["whybase"] else "no whybase"
            raise WhybaseError(f"The worker {worker} has {theirs}. Install version {ours} there.")
        if parse and not packages[MODEL]:
            raise WhybaseError(
                f"The worker {worker} has no parser model. Run `python -m spacy download "
                f"{MODEL}` there, or build with --no-parse."
            )
    if not parse:
        return None
    models = sorted({packages[MODEL] for packages in found.values()})
    if len(models) > 1:
        raise WhybaseError(f"The workers' parser models differ: {', '.join(models)}. Install one.")
    return models[0]
