"""Times each command through the shell, the REPL and Python, on inputs drawn from the file itself.

python bench/speed_commands.py asking FILE [COMMAND...]
python bench/speed_commands.py writing FILE [COMMAND...]     on a copy of the file
"""

import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import numpy as np
from measuring import WHYBASE

from whybase import KnowledgeBase, WhybaseError, ingest
from whybase.database.connection import connect
from whybase.repl import commands
from whybase.repl.dispatch import dispatch
from whybase.repl.session import Session

# What any command must load. The shell's times are given as ratios to it too.
PEER = [sys.executable, "-c", "import numpy, sqlite_utils, rich.table"]
SHELL_RUNS = 5
# A command gets this many questions, or as many as it answers in this time.
QUESTIONS, SECONDS_A_COMMAND = 200, 20
SQL = "SELECT word2, pmi FROM cooccurrences WHERE word1 = :word ORDER BY pmi DESC LIMIT 10"
NEW_REPORT = "The fuel pump failed because a seal had worn, and the engine stopped."


class Call(NamedTuple):
    """One use of a command, as its arguments and as Python."""

    arguments: list[str]
    in_python: Callable[[KnowledgeBase], object] | None


class Inputs(NamedTuple):
    """What one random link of the file offers to ask about."""

    cause: str
    effect: str
    word: str
    document: str
    sentences: list[str]  # three, from that of the link


def draw(kb: KnowledgeBase, seed: int) -> list[Inputs]:
    """Links are drawn alike, so a phrase comes up as often as the file uses it."""
    last = kb.store.value("SELECT max(id) FROM causal_claims")
    links = (random.Random(f"{seed} {n}").randint(1, last) for n in range(3 * QUESTIONS))
    query = """
        SELECT cause, effect, effect_head, name, sentence_id FROM causal_claims c
        JOIN sentences s ON s.id = sentence_id JOIN documents d ON d.id = document_id
        WHERE c.id = ? AND NOT cause_unknown"""
    nearby = "SELECT substr(text, 1, 200) FROM sentences WHERE id <= max(?, 3) ORDER BY id DESC"
    return [
        Inputs(*phrases, [text for (text,) in kb.store.rows(f"{nearby} LIMIT 3", [sentence])])
        for link in links
        for *phrases, sentence in kb.store.rows(query, [link])
    ][:QUESTIONS]


def questions(inputs: Inputs, where: str, by: str | None) -> dict[str, Call]:
    cause, effect, word, document, (premise, a, b) = inputs
    neural = ["--model", "neural"]
    calls = {
        "overview": Call(["overview"], lambda kb: kb.overview()),
        "causes": Call(["causes", "--", effect], lambda kb: kb.causes(effect)),
        "effects": Call(["effects", "--", cause], lambda kb: kb.effects(cause)),
        "before": Call(["before", "--", effect], lambda kb: kb.before(effect)),
        "after": Call(["after", "--", cause], lambda kb: kb.after(cause)),
        "ask": Call(["ask", f"what causes {effect}"], lambda kb: kb.ask(f"what causes {effect}")),
        "depth": Call(["causes", "--depth", "2", "--", word], lambda kb: kb.causes(word, depth=2)),
        "where": Call(
            ["causes", "--where", where, "--", word], lambda kb: kb.causes(word, where=where)
        ),
        "compare": Call(
            ["compare", "--where", where, "--", word], lambda kb: kb.compare(word, where=where)
        ),
        "sketch": Call(["sketch", "--", word], lambda kb: kb.sketch(word)),
        "path": Call(["path", "--", cause, effect], lambda kb: kb.paths(cause, effect)),
        "find": Call(["find", "--", effect], lambda kb: kb.find(effect)),
        "show": Call(["show", "--", document], lambda kb: kb.show(document)),
        "sql": Call(["sql", "-p", "word", word, SQL], lambda kb: kb.sql(SQL, {"word": word})),
        "info": Call(["info"], lambda kb: kb.info()),
        "tables": Call(["tables"], lambda kb: kb.tables()),
        "choose": Call(
            ["choose", "--cause", "--", premise, a, b], lambda kb: kb.choose(premise, a, b)
        ),
        "relate": Call(["relate", "--", a, premise], lambda kb: kb.relate(a, premise)),
        "choose-neural": Call(
            ["choose", "--cause", *neural, "--", premise, a, b],
            lambda kb: kb.choose(premise, a, b, model="neural"),
        ),
        "relate-neural": Call(
            ["relate", *neural, "--", a, premise], lambda kb: kb.relate(a, premise, "neural")
        ),
        "report": Call(["report", "-o", "-", "--", word], None),
        "export": Call(["export"], lambda kb: kb.edges()),
    }
    if by:
        calls["by"] = Call(["causes", "--by", by, "--", word], lambda kb: kb.causes(word, by=by))
    return calls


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


def changes(file: Path, inputs: Inputs) -> dict[str, tuple[list[str | Path], Callable[[], object]]]:
    """Each writing command's arguments, and the same in Python."""
    out, report = file.with_name("out.db"), file.with_name("report.txt")
    report.write_text(NEW_REPORT)
    cause, _, word, document, _ = inputs
    return {
        "build": (["build", file, report], partial(ingest.build, file, report)),
        "remove": (["remove", file, document], partial(ingest.remove, file, document)),
        "group": (["group", "mine", cause], partial(ingest.group, file, "mine", cause)),
        "alias": (["alias", "zq", word], partial(ingest.alias, file, "zq", word)),
        "merge": (["merge", out, file, file], partial(ingest.merge, out, [file, file])),
        "pack": (["pack", file, out], partial(ingest.pack, file, out)),
        "check": (["check", file], partial(ingest.check, file)),
    }


def run_beside_a_reader(file: Path, arguments: list[str], waits: list[float]) -> None:
    """Run a command in the shell, and add to `waits` the time of each query made meanwhile."""
    with (
        closing(connect(file)) as reader,
        subprocess.Popen([*WHYBASE, "-k", file, *arguments], stdout=DEVNULL, stderr=DEVNULL) as run,
    ):
        while run.poll() is None:
            waits.append(seconds(lambda: reader.execute("SELECT * FROM settings").fetchall()))
            time.sleep(0.05)
    if run.returncode:
        raise SystemExit(f"This failed: {' '.join(arguments)}")


@main.command()
@file_argument
@click.argument("only", nargs=-1)
@click.option("--seed", default=0)
def writing(file: Path, only: Sequence[str], seed: int) -> None:
    """`build` adds one report, and `remove` takes one out."""
    with KnowledgeBase.open(file) as kb:
        inputs = draw(kb, seed)[0]
    print("command | shell | REPL | Python | the longest that a reader waited, in seconds")
    with TemporaryDirectory(dir=file.parent) as folder:
        copy = Path(folder, "copy.db")
        ways = changes(copy, inputs)
        for name in only or ways:
            arguments, in_python = ways[name]
            line, times, waits = list(map(str, arguments)), [], [0.0]
            shell = partial(run_beside_a_reader, copy, line, waits)
            for action in (shell, partial(Repl(copy).run, line), in_python):
                for made in Path(folder).glob("*.db"):
                    made.unlink()
                shutil.copy(file, copy)
                times.append(seconds(action))
            print(name, *(f"{each:.1f}" for each in [*times, max(waits)]), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
