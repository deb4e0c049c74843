"""Runs pure tasks on other cores or other machines, and returns their results in order."""

import copy
import gc
import operator
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import TypeVar

import loky

from whybase.errors import WhybaseError

Job = TypeVar("Job")
Result = TypeVar("Result")

# Enough that no worker waits while the client writes; few enough to bound the client's memory.
TASKS_PER_WORKER = 3
# A build makes millions of tuples and no cycles, which Python would scan every 700 allocations.
_ALLOCATIONS_PER_COLLECTION = 200_000
# The cores are shared out by process, so each gets one BLAS thread.
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class Pool:
    """An executor with a bound on the tasks in flight. Without one, tasks run in this process."""

    def __init__(self, executor: Executor | None = None, workers: int = 1) -> None:
        self._executor = executor
        self.workers = workers
        self._in_flight = TASKS_PER_WORKER * workers

    @property
    def has_workers(self) -> bool:
        return self._executor is not None

    def at_most(self, tasks: int) -> "Pool":
        """The same workers, with no more than this many tasks in flight."""
        limited = copy.copy(self)
        limited._in_flight = min(self._in_flight, tasks)
        return limited

    def map(self, task: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """Apply a top-level function, or a `partial` of one, to each job."""
        if not self.has_workers:
            yield from map(task, jobs)
            return
        pending: deque[Future[Result]] = deque()
        for job in jobs:
            pending.append(self.submit(partial(task, job)))
            while pending and (pending[0].done() or len(pending) >= self._in_flight):
                yield self.result(pending.popleft())
        while pending:
            yield self.result(pending.popleft())

    def run(self, task: Callable[[], Result]) -> Result:
        """Wait for one task. On a cluster this spares the client, which alone writes the file."""
        [result] = self.map(operator.call, [task])
        return result

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        """Start a task. Bind its arguments with `partial`, or Dask would search each item."""
        assert self._executor
        with self._losses_explained(), _interrupts_held():
            return self._executor.submit(task)

    def result(self, future: Future[Result]) -> Result:
        with self._losses_explained():
            return future.result()

    @contextmanager
    def _losses_explained(self) -> Iterator[None]:
        try:
            yield
        except BrokenExecutor as error:
            raise WhybaseError(
                "A worker died, perhaps for lack of memory. The file is unchanged. Run the same "
                "command again to resume, with fewer --workers if it happens twice."
            ) from error


class _LocalPool(Pool):
    def map(self, task: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        # A single job is done before a worker could have started.
        jobs = iter(jobs)
        first = list(islice(jobs, 2))
        return map(task, first) if len(first) < 2 else super().map(task, chain(first, jobs))


@contextmanager
def local_pool(workers: int | None = None) -> Iterator[Pool]:
    """Worker processes on this machine: by default, one for each core."""
    workers = loky.cpu_count() if workers is None else workers
    if workers < 1:
        raise WhybaseError("There must be at least one worker.")
    if workers == 1:
        with _rare_collections():
            yield Pool()
        return
    # Unlike multiprocessing, loky does not run the calling script again in each worker.
    executor = loky.ProcessPoolExecutor(
        workers, env=_ONE_THREAD, initializer=_serve, initargs=(os.getpid(),)
    )
    try:
        with _rare_collections():
            yield _LocalPool(executor, workers)
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C. A worker that starts meanwhile inherits that, and loads undisturbed."""
    if os.name != "posix":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _rare_collections() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _serve(client: int) -> None:
    """Leave Ctrl-C to the client, and do not outlive it."""

    def watch() -> None:
        while os.getppid() == client:
            time.sleep(0.5)
        os._exit(1)

    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
