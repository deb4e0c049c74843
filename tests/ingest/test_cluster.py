"""Builds on a real scheduler and two worker processes, all on the loopback address."""

import json
import os
import random
import signal
import socket
import subprocess
import sys
import time

import pytest
from distributed import Client

from whybase import KnowledgeBase, WhybaseError
from whybase.ingest import build
from whybase.ingest.counting import corpus
from whybase.ingest.grouping import wordings
from whybase.ingest.workers import dask_pool, extraction, splitting

DOCUMENTS = [
    {"id": n, "text": f"Storm {n} caused a flood. The wall cracked and fell, but nobody was hurt."}
    for n in range(24)
]
LOCAL_ONLY = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """The scheduler's address, and the worker processes."""
    folder = tmp_path_factory.mktemp("cluster")
    announced, processes = folder / "scheduler.json", []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOCAL_ONLY]
        processes.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0", "--scheduler-file", announced)
        for _ in range(2):
            start("worker", "--scheduler-file", announced, "--nthreads", "1", "--no-nanny")
        for _ in range(600):
            if announced.exists() and announced.read_text().endswith("}"):
                break
            time.sleep(0.1)
        address = json.loads(announced.read_text())["address"]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_worker_with_another_version_is_refused_before_any_work(running, tmp_path, monkeypatch):
    monkeypatch.setattr(dask_pool, "version", lambda name: "99.0")
    with pytest.raises(WhybaseError, match=r"Install version 99\.0 there"):
        build(tmp_path / "kb.db", DOCUMENTS, scheduler=running[0])
    assert list(tmp_path.iterdir()) == []


def test_a_worker_without_the_model_is_refused_before_any_work(running, tmp_path):
    def lose_models(folder):
        import os

        from whybase.ingest.links import reader

        reader.load.cache_clear()
        before = dict(os.environ)
        os.environ.update(WHYBASE_HOME=folder, WHYBASE_MODELS=folder)
        return before

    def restore(before):
        import os

        os.environ.clear()
        os.environ.update(before)

    with Client(running[0], set_as_default=False) as client:
        worker = min(client.nthreads())
        before = client.run(lose_models, str(tmp_path / "empty"), workers=[worker])[worker]
        try:
            with pytest.raises(WhybaseError, match=f"{worker} cannot read links.*models fetch"):
                build(tmp_path / "kb.db", DOCUMENTS, scheduler=running[0])
        finally:
            client.run(restore, before, workers=[worker])
    assert not list(tmp_path.glob("kb.db*"))


def test_an_unreachable_scheduler_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(dask_pool, "_CONNECT_SECONDS", 0.5)
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{not_listening.getsockname()[1]}"
        with pytest.raises(WhybaseError, match="No Dask scheduler answers"):
            build(tmp_path / "kb.db", DOCUMENTS, scheduler=address)
    assert list(tmp_path.iterdir()) == []


def test_vectors_that_workers_fit_equal_those_of_a_local_build(running, tmp_path):
    with KnowledgeBase.open() as starter:
        common = starter.sql("SELECT word FROM words ORDER BY count DESC LIMIT 2500")
    words, chance = [row["word"] for row in common], random.Random(0)
    texts = [f"{' '.join(chance.choices(words, k=40))}. He slipped and fell." for _ in range(900)]
    tables = []
    for name, where in [("local", {"workers": 1}), ("cluster", {"scheduler": running[0]})]:
        build(tmp_path / f"{name}.db", texts, parse=False, **where)
        with KnowledgeBase.open(tmp_path / f"{name}.db") as kb:
            fitted = ("word_vectors", "connotations", "event_clusters")
            tables.append([kb.sql(f"SELECT * FROM {table}") for table in fitted])
    assert all(tables[0])
    assert tables[0] == tables[1]


def test_the_tables_equal_a_local_builds_even_if_a_worker_is_killed(
    running, tmp_path, monkeypatch, public_tables
):
    address, workers = running
    build(tmp_path / "local.db", DOCUMENTS, workers=1)
    monkeypatch.setattr(extraction, "BATCH_CHARS", 50)
    monkeypatch.setattr(splitting, "BATCH_CHARS", 200)
    monkeypatch.setattr(corpus, "BATCH_SENTENCES", 10)
    monkeypatch.setattr(wordings, "TOKENS_FOR_A_WORKER", 0)
    build(tmp_path / "calm.db", DOCUMENTS, scheduler=address)

    def kill_one(progress):
        if progress.words > 50 and workers[0].poll() is None:
            os.kill(workers[0].pid, signal.SIGKILL)

    build(tmp_path / "troubled.db", DOCUMENTS, scheduler=address, progress=kill_one)
    assert workers[0].poll() == -signal.SIGKILL
    local = public_tables(tmp_path / "local.db")
    assert public_tables(tmp_path / "calm.db") == local
    assert public_tables(tmp_path / "troubled.db") == local
