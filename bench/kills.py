"""Kills a real build at random moments, resumes it, and compares it with an undisturbed one.

    python bench/kills.py FIRST SECOND [--kills 20]

Three kills in four hit a build of SECOND onto a file that holds FIRST; the rest hit a new file.
"""

import hashlib
import json
import random
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import click
from measuring import WHYBASE, measure

from whybase import KnowledgeBase

VIEWS = "documents word_counts cooccurrences causal_links causal_pairs temporal_links marker_pairs"


def digest(file: Path) -> str | None:
    """A hash of the public views, read as whybase reads them."""
    if not file.exists():
        return None
    total = hashlib.sha256()
    with KnowledgeBase.open(file) as kb:
        for view in VIEWS.split():
            for row in kb.store.connection.execute(f"SELECT * FROM {view}"):
                total.update(repr(tuple(row)).encode())
    return total.hexdigest()


@click.command(help=__doc__)
@click.argument("first", type=Path)
@click.argument("second", type=Path)
@click.option("--kills", "wanted", default=20)
def main(first: Path, second: Path, wanted: int) -> None:
    rng, failures, kills = random.Random(0), 0, 0
    with tempfile.TemporaryDirectory() as scratch:
        base, file = Path(scratch, "base.db"), Path(scratch, "killed.db")
        measure(*WHYBASE, "build", base, first)
        command = [*WHYBASE, "build", str(file), str(second), "--json"]

        def reset(adding: bool) -> None:
            file.unlink(missing_ok=True)
            if adding:
                shutil.copy(base, file)

        expected = {}
        for adding in (False, True):
            reset(adding)
            expected[adding] = (digest(file), measure(*command).seconds, digest(file))
        while kills < wanted:
            adding = kills % 4 > 0
            before, seconds, after = expected[adding]
            reset(adding)
            process = subprocess.Popen(
                command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            time.sleep(moment := rng.uniform(0, seconds))
            process.kill()
            if process.wait() == 0:
                continue  # it had already finished
            state = {before: "as before", after: "already committed"}.get(digest(file), "DAMAGED")
            resumed = measure(*command)
            equal = digest(file) == after
            kills, failures = kills + 1, failures + (not equal or state == "DAMAGED")
            notes = " ".join(n for n in json.loads(resumed.output)["notes"] if "interrupted" in n)
            print(
                f"killed at {moment:.1f} of {seconds:.1f} s: {state}; resumed in "
                f"{resumed.seconds:.1f} s: {'equal' if equal else 'DIFFERENT'}. {notes}",
                flush=True,
            )
    print(f"{kills - failures} of {kills} ended equal to an undisturbed build")
    raise SystemExit(failures)


if __name__ == "__main__":
    main()
