"""Runs a command and measures it: wall time, and the peak memory of all its processes."""

import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

WHYBASE = [sys.executable, "-m", "whybase.repl"]


class Measured(NamedTuple):
    seconds: float
    peak_bytes: int
    output: str


def measure(*command: str | Path, meanwhile: Callable[[], None] = lambda: None) -> Measured:
    """`meanwhile` is called ten times a second while the command runs."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    while True:
        try:
            output, _ = process.communicate(timeout=0.1)
            break
        except subprocess.TimeoutExpired:
            meanwhile()
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
    if process.returncode:
        raise SystemExit(f"This failed: {' '.join(map(str, command))}")
    return Measured(time.perf_counter() - started, peak, output)
