"""Times each command through the shell, the REPL and Python, on inputs drawn from the file itself.

python bench/speed_commands.py asking FILE [COMMAND...]
python bench/speed_commands.py writing FILE [COMMAND...]     on copies of the file
"""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
from command_uses import Inputs, draw, jobs, questions, write_data
from measuring import WHYBASE, Measured, measure

from whybase import KnowledgeBase, WhybaseError
from whybase.database.connection import connect
from whybase.repl import commands
from whybase.repl.dispatch import dispatch
from whybase.repl.session import Session

# What any command must load. The shell's times are given as ratios to it too.
PEER = [sys.executable, "-c", "import numpy, sqlite_utils, rich.table"]
SHELL_RUNS = 5
# A command gets all the questions that were drawn, or as many as it answers in this time.
SECONDS_A_COMMAND = 20


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    with Path(os.devnull).open("w") as silence, redirect_stdout(silence), redirect_stderr(silence):
        action()
    return time.perf_counter() - started


def milliseconds(actions: Iterator[Callable[[], object]]) -> list[float]:
    """The time of the first action, then the median and the 99th percentile of the others."""
    times = list(map(seconds, islice(actions, 2)))
    while sum(times[1:]) < SECONDS_A_COMMAND and (action := next(actions, None)):
        times.append(seconds(action))
    return [1000 * each for each in (times[0], *np.percentile(times[1:], [50, 99]))]


def in_shell(lines: Sequence[Sequence[str | Path]]) -> float:
    run = partial(subprocess.run, capture_output=True)
    return 1000 * float(np.median([seconds(partial(run, line)) for line in lines]))


class Repl:
    def __init__(self, file: Path) -> None:
        self.refused = 0
        self._session = Session()
        self._session.path, self._session.in_repl = file, True

    def run(self, arguments: list[str]) -> None:
        self.refused += bool(dispatch(arguments, self._session))


def ask_in_python(question: Callable[[KnowledgeBase], object], kb: KnowledgeBase) -> None:
    with suppress(WhybaseError):  # the REPL has counted the refusals
        question(kb)


file_argument = click.argument("file", type=click.Path(exists=True, path_type=Path))


@click.group(help=__doc__)
def main() -> None:
    commands.register_all()


@main.command()
@file_argument
@click.argument("only", nargs=-1)
@click.option("--where", default="name < 'n'", help="The condition for `where` and `compare`.")
@click.option("--by", help="The field for `by`.")
@click.option("--seed", default=0, help="Another seed draws other questions.")
def asking(file: Path, only: Sequence[str], where: str, by: str | None, seed: int) -> None:
    """Each command gets a REPL and a KnowledgeBase of its own, so its first question is cold."""
    with KnowledgeBase.open(file) as kb:
        asked = [questions(inputs, where, by) for inputs in draw(kb, seed)]
    peer = in_shell([PEER] * SHELL_RUNS)
    print(f"The imports alone: {peer:.0f} ms. The rest is in ms too.")
    print("command | shell, ratio | REPL: first, median, 99%, refused | Python: median, 99%")
    for name in only or asked[0]:
        calls, repl = [each[name] for each in asked], Repl(file)
        shell = in_shell([[*WHYBASE, "-k", file, *call.arguments] for call in calls[:SHELL_RUNS]])
        in_repl = milliseconds(partial(repl.run, call.arguments) for call in calls)
        with KnowledgeBase.open(file) as kb:
            actions = [partial(ask_in_python, c.in_python, kb) for c in calls if c.in_python]
            in_python = milliseconds(iter(actions))[1:] if actions else []
        print(
            f"{name} | {shell:.0f}, {shell / peer:.1f}",
            ", ".join(f"{each:.0f}" for each in [*in_repl, repl.refused]),
            ", ".join(f"{each:.0f}" for each in in_python),
            sep=" | ",
            flush=True,
        )


def run_beside_a_reader(file: Path, arguments: list[str]) -> tuple[Measured, float]:
    """Run a command in the shell. Also returns the longest that a query waited meanwhile."""
    waits = [0.0]
    with closing(connect(file)) as reader:

        def query() -> None:
            waits.append(seconds(lambda: reader.execute("SELECT * FROM settings").fetchall()))

        return measure(*WHYBASE, "-k", file, *arguments, meanwhile=query), max(waits)


def time_job(name: str, inputs: Inputs, shell: Path, *others: Path) -> str:
    """A row of the table. Each interface has a copy of its own: the shell, the REPL, Python."""
    (shell.parent / "out.db").unlink(missing_ok=True)
    run, wait = run_beside_a_reader(shell, list(map(str, jobs(shell, inputs)[name].arguments)))
    times = [run.seconds]
    for interface, copy in zip(("repl", "python"), others, strict=False):
        (copy.parent / "out.db").unlink(missing_ok=True)
        job, repl = jobs(copy, inputs)[name], Repl(copy)
        in_repl = partial(repl.run, list(map(str, job.arguments)))
        times.append(seconds(in_repl if interface == "repl" else job.in_python))
        if repl.refused:
            raise SystemExit(f"The REPL refused {name}.")
    listed = ", ".join(f"{each:.1f}" for each in times)
    return f"{name} | {listed} | {wait:.1f} | {run.peak_bytes / 1e9:.1f}"


@main.command()
@file_argument
@click.argument("only", nargs=-1)
@click.option("--shell-only", is_flag=True, help="For a file on which commands take minutes.")
@click.option("--seed", default=0)
def writing(file: Path, only: Sequence[str], shell_only: bool, seed: int) -> None:
    """`build` adds one report, and `remove` takes one out. `train` and `evaluate` get 200 items."""
    with KnowledgeBase.open(file) as kb:
        drawn = draw(kb, seed)
    every = jobs(file, drawn[0])
    wanted = {*only, *(every[name].after for name in only)} or every
    print("command | seconds: shell, REPL, Python | a reader's longest wait | the shell's peak, GB")
    with TemporaryDirectory(dir=file.parent) as folder:
        write_data(Path(folder), drawn)
        names = ["shell.db"] if shell_only else ["shell.db", "repl.db", "python.db"]
        copies = [Path(shutil.copy(file, Path(folder, name))) for name in names]
        for name in filter(wanted.__contains__, every):
            print(time_job(name, drawn[0], *copies), flush=True)


if __name__ == "__main__":
    main()
