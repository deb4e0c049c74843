"""Times `build` against peers, in the same run.

python bench/speed_build.py counting SOURCE        --no-parse against NLTK's pair counter
python bench/speed_build.py parsing SOURCE         a fast build against parsing everything
python bench/speed_build.py reading SOURCE         both readers against a BERT-base tagger
python bench/speed_build.py cluster SOURCE         the client's share of a build, with Dask
python bench/speed_build.py scale SOURCE... --work DIR    time, memory, size; adding 1%
"""

import argparse
import json
import os
import tempfile
import time
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from measuring import WHYBASE, Measured, measure

from whybase.english.sentences import split_sentences
from whybase.english.tokens import tokenize
from whybase.ingest.counting.windows import WINDOW_TOKENS
from whybase.ingest.links.extractors import prepare
from whybase.ingest.sources import Document, read_sources
from whybase.ingest.workers.pool import local_pool

# The peers get a sample, since NLTK would need many gigabytes for the whole. That flatters it:
# its table stays small. The parser's rate does not depend on the amount.
PEER_WORDS = 1_000_000
TAGGER_WORDS = 200_000
SENTENCES_PER_TASK, TEXTS_PER_TASK = 2_000, 10


def documents(sources: list[Path]) -> Iterator[Document]:
    return read_sources(sources)


def timed_build(file: Path, sources: list[Path], *options: str) -> tuple[Measured, dict[str, Any]]:
    run = measure(*WHYBASE, "build", file, *sources, "--json", *options)
    summary = json.loads(run.output)
    print(
        f"{' '.join(['build', file.name, *options])}: {summary['words']:,} words, "
        f"{run.seconds:.1f} s, {summary['words'] / run.seconds:,.0f} words/s, "
        f"peak {run.peak_bytes / 1e9:.2f} GB, {summary['causal_links']:,} causal links",
        flush=True,
    )
    return run, summary


def sample(sources: list[Path], words: int, wanted: int = PEER_WORDS) -> list[str]:
    """Documents from all through the sources, making about `wanted` of their `words`."""
    step = max(words // wanted, 1)
    return [document.text for n, document in enumerate(documents(sources)) if n % step == 0]


def counting(sources: list[Path], work: Path) -> None:
    from nltk.collocations import BigramCollocationFinder

    run, summary = timed_build(work / "counting.db", sources, "--no-parse")
    tokens = [token for text in sample(sources, summary["words"]) for token in tokenize(text)]
    started = time.perf_counter()
    BigramCollocationFinder.from_words(tokens, window_size=WINDOW_TOKENS)
    rate = len(tokens) / (time.perf_counter() - started)
    print(f"NLTK: {rate:,.0f} words/s; ratio {summary['words'] / run.seconds / rate:.1f}")


def parsing(sources: list[Path], work: Path) -> None:
    from parsing_peer import parse_as_it_comes, parse_as_whybase_does

    run, summary = timed_build(work / "parsing.db", sources, "--extractor", "fast")
    texts = sample(sources, summary["words"])
    words = sum(len(tokenize(text)) for text in texts)
    sentences = [sentence for text in texts for _, sentence in split_sentences(text)]
    starts = range(0, len(sentences), SENTENCES_PER_TASK)
    tasks = [sentences[start : start + SENTENCES_PER_TASK] for start in starts]
    for parse in (parse_as_it_comes, parse_as_whybase_does):
        with local_pool() as pool:
            list(pool.map(parse, [sentences[:200]] * 8))  # loading is not timed
            started = time.perf_counter()
            list(pool.map(parse, tasks))
            rate = words / (time.perf_counter() - started)
        ratio = summary["words"] / run.seconds / rate
        print(f"{parse.__name__}: {rate:,.0f} words/s; ratio {ratio:.1f}")


def reading(sources: list[Path], work: Path) -> None:
    import tagger_peer

    rates = {}
    for extractor in ("accurate", "fast"):
        prepare(extractor)  # fetching and joining are not timed
        run, summary = timed_build(work / f"{extractor}.db", sources, "--extractor", extractor)
        rates[extractor] = summary["words"] / run.seconds
    texts = sample(sources, summary["words"], TAGGER_WORDS)
    tasks = [
        texts[start : start + TEXTS_PER_TASK] for start in range(0, len(texts), TEXTS_PER_TASK)
    ]
    tagger_peer.write_graph(work / "peer.onnx")
    tag = partial(tagger_peer.tag, work / "peer.onnx")
    with local_pool() as pool:
        list(pool.map(tag, tasks[:8]))  # loading is not timed
        started = time.perf_counter()
        list(pool.map(tag, tasks))
        rate = sum(len(tokenize(text)) for text in texts) / (time.perf_counter() - started)
    ratios = ", ".join(f"{name} {ours / rate:.1f}" for name, ours in rates.items())
    print(f"BERT-base in int8: {rate:,.0f} words/s; ratios: {ratios}")


def processor_seconds() -> np.ndarray:
    """Used so far by the children that have ended (clients), and by those that run (workers)."""
    ended, running = os.times(), [each.cpu_times() for each in psutil.Process().children()]
    return np.array(
        [ended.children_user + ended.children_system, sum(t.user + t.system for t in running)]
    )


def cluster(sources: list[Path], work: Path) -> None:
    """The processor time of the client, which no number of workers can shorten."""
    from distributed import LocalCluster

    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as running:
        for extractor in ("fast", "accurate"):
            before = processor_seconds()
            options = "--extractor", extractor, "--scheduler", running.scheduler_address
            timed_build(work / f"{extractor}.db", sources, *options)
            client, theirs = processor_seconds() - before
            share = client / (client + theirs)
            print(f"client {client:.1f} s, workers {theirs:.0f} s: a share of {share:.1%}")


def write_lines(path: Path, chosen: Iterable[Document], prefix: str = "") -> Path:
    with path.open("w", encoding="utf-8") as lines:
        for document in chosen:
            print(json.dumps({"id": prefix + document.name, "text": document.text}), file=lines)
    return path


def scale(sources: list[Path], work: Path) -> None:
    tenth = write_lines(
        work / "tenth.jsonl", (d for n, d in enumerate(documents(sources)) if n % 10 == 0)
    )
    more = (d for n, d in enumerate(documents([tenth])) if n % 10 == 0)
    addition = write_lines(work / "addition.jsonl", more, prefix="added:")
    small, small_summary = timed_build(work / "tenth.db", [tenth])
    large, summary = timed_build(work / "whole.db", sources)
    growth = large.seconds / summary["words"] / (small.seconds / small_summary["words"])
    print(f"time per word, whole against tenth: {growth:.2f}")
    print(f"bytes a word: {(work / 'whole.db').stat().st_size / summary['words']:.1f}")
    added, after = timed_build(work / "whole.db", [addition])
    share = after["words"] / summary["words"] - 1
    print(f"adding {share:.1%} takes {added.seconds / large.seconds:.2f} of a whole build")


def main() -> None:
    benchmarks = {each.__name__: each for each in (counting, parsing, reading, cluster, scale)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("sources", nargs="+", type=Path)
    parser.add_argument("--work", type=Path, help="an empty folder in which to keep the files")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        benchmarks[arguments.benchmark](arguments.sources, arguments.work or Path(scratch))


if __name__ == "__main__":
    main()
