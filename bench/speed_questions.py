"""Times questions: one-shot against a bare import of the libraries, and in a running session.

python bench/speed_questions.py FILE [COMMAND...]
"""

import argparse
import contextlib
import io
import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from measuring import WHYBASE

from whybase import KnowledgeBase
from whybase.repl import commands
from whybase.repl.dispatch import dispatch
from whybase.repl.session import Session

PEER = [sys.executable, "-c", "import numpy, sqlite_utils, rich.table"]
QUESTION = ["choose", "The street flooded.", "It rained all night.", "The shop closed.", "--cause"]
ONE_SHOT_RUNS = 21
QUESTIONS, OVERVIEWS = 200, 11


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def one_shot(file: Path) -> None:
    runs = {
        "the imports alone": PEER,
        "choose on the starter": [*WHYBASE, *QUESTION],
        f"choose on {file.name}": [*WHYBASE, "-k", str(file), *QUESTION],
    }
    run = partial(subprocess.run, check=True, capture_output=True)
    rounds = [[seconds(partial(run, c)) for c in runs.values()] for _ in range(ONE_SHOT_RUNS)]
    medians = np.median(rounds, axis=0)
    for name, median in zip(runs, medians, strict=True):
        print(f"{name}: {median * 1000:.0f} ms, ratio {median / medians[0]:.2f}")


def questions(file: Path) -> dict[str, list[list[str]]]:
    """Made of the file's own sentences, and of the effects that it explains most often."""
    rng = random.Random(0)
    with KnowledgeBase.open(file) as kb:
        last = kb.store.value("SELECT max(id) FROM sentences")
        query = "SELECT text FROM sentences WHERE id >= ? AND length(text) < 200 LIMIT 3"
        starts = (rng.randrange(last * 9 // 10) for _ in range(QUESTIONS))
        triples = [[text for (text,) in kb.store.rows(query, [start])] for start in starts]
        effects = kb.store.rows(
            "SELECT effect FROM causal_pairs GROUP BY effect ORDER BY sum(count) DESC LIMIT ?",
            [QUESTIONS],
        )
    neural = "--model", "neural", "--"
    return {
        "choose": [["choose", "--effect", "--", *triple] for triple in triples],
        "relate": [["relate", "--", *triple[:2]] for triple in triples],
        "choose-neural": [["choose", "--effect", *neural, *triple] for triple in triples],
        "relate-neural": [["relate", *neural, *triple[:2]] for triple in triples],
        "causes": [["causes", "--", effect] for (effect,) in effects],
        "overview": [["overview"]] * OVERVIEWS,
    }


def in_session(file: Path, only: list[str]) -> None:
    commands.register_all()
    session = Session()
    session.path, session.in_repl = file, True
    for name, lines in questions(file).items():
        if only and name not in only:
            continue
        times, failed = [], []
        for line in lines:
            with (
                contextlib.redirect_stdout(io.StringIO()),
                contextlib.redirect_stderr(io.StringIO()),
            ):
                started = time.perf_counter()
                status = dispatch(line, session)
            (failed if status else times).append(time.perf_counter() - started)
        first, median, slow = np.array([times[0], *np.percentile(times[1:], [50, 99])]) * 1000
        print(
            f"{name}: the first {first:.0f} ms, then median {median:.0f} ms, "
            f"99% within {slow:.0f} ms; {len(failed)} refused"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("commands", nargs="*", help="Time only these, and only in a session.")
    arguments = parser.parse_args()
    if not arguments.commands:
        one_shot(arguments.file)
    in_session(arguments.file, arguments.commands)


if __name__ == "__main__":
    main()
