"""How COPACETIC's bigram PMI grows with the corpus, on COPA's development set.

    python bench/corpus_size.py DATA WORK

DATA holds corpus/*.jsonl.xz and choice/copa-dev.xml. Disjoint samples of whole documents are drawn
from all of the corpus. Each gets only a positional index, which WORK keeps for the next run.
"""

import json
import lzma
import zlib
from functools import cache
from pathlib import Path

import click
import numpy as np

from whybase.choice.clauses import Clause
from whybase.choice.questions import Clauses
from whybase.database.opening import reading
from whybase.database.starter import starter_path
from whybase.database.store import Store
from whybase.ingest.counting.corpus import read_corpus
from whybase.ingest.counting.positions import index_positions
from whybase.ingest.learning.datasets.copa import LabelledQuestion, read_items
from whybase.ingest.storage.rows import copy_tables, insert_columns, save_settings
from whybase.ingest.storage.workspace import attached, workspace
from whybase.ingest.workers.pool import local_pool
from whybase.ingest.workers.progress import unwatched
from whybase.schema.versions import ANALYSER

# Into how many parts the corpus is cut, and how many of those are scored.
SAMPLES = {100: 5, 10: 3, 1: 1}
# Goodwin et al. counted in Gigaword's fourth edition.
PAPER_WORDS = 4e9


@click.command(help=__doc__)
@click.argument("data", type=Path)
@click.argument("work", type=Path)
def main(data: Path, work: Path) -> None:
    items = read_items(data / "choice" / "copa-dev.xml")
    print("| words | samples | accuracy (95% interval) | range | ties | with shared terms | ties |")
    print("|---|---|---|---|---|---|---|")
    sizes, credits = [], []
    for parts, samples in SAMPLES.items():
        tokens, ours, papers = [], [], []  # the paper's scoring keeps shared terms
        for part in range(samples):
            with reading(sample(data, work, parts, part)) as store:
                tokens.append(store.setting("tokens"))
                ours.append([credit(store, item, shared=False) for item in items])
                papers.append([credit(store, item, shared=True) for item in items])
        sizes.append(np.mean(tokens))
        credits.append(np.mean(ours, axis=0))
        each = np.mean(ours, axis=1)
        print(
            f"| {sizes[-1] / 1e6:.1f} million | {samples} | {with_interval(credits[-1])} "
            f"| {each.min():.1%} to {each.max():.1%} | {ties(ours):.0f} "
            f"| {np.mean(papers):.1%} | {ties(papers):.0f} |",
            flush=True,
        )
    # A line for each question, so that the intervals are those of paired differences.
    slopes, _ = np.polyfit(np.log10(sizes), credits, 1)
    print(f"\nGain for ten times the words: {with_interval(slopes)}")
    print(f"Gain in the last step alone: {with_interval(credits[-1] - credits[-2])}")
    print(f"Gain from leaving out shared terms: {with_interval(credits[-1] - np.mean(papers, 0))}")
    gain = slopes * np.log10(PAPER_WORDS / sizes[-1])
    print(f"Gain at the paper's size, if the line holds: {with_interval(gain)}")


def credit(store: Store, item: LabelledQuestion, *, shared: bool) -> float:
    """1 for a right answer and a half for a tie. With `shared`, no term is left out."""
    clauses = Clauses.of(store, item.question)
    if shared:
        first, second = (Clause(store, text) for text in item.question.alternatives)
        clauses = clauses._replace(first=first, second=second)
    a, b = clauses.scores(store, ["bigram_pmi"])["bigram_pmi"]
    return (np.sign(round(a.value - b.value, 9)) * (1 if item.answer == 1 else -1) + 1) / 2


def ties(credits: list[list[float]]) -> float:
    return np.equal(credits, 0.5).sum(axis=1).mean()


def with_interval(values: np.ndarray) -> str:
    """The mean over questions, with the normal 95% interval."""
    mean, reach = values.mean(), 1.96 * values.std(ddof=1) / np.sqrt(len(values))
    return f"{mean:.1%} ({100 * (mean - reach):.1f} to {100 * (mean + reach):.1f})"


def sample(data: Path, work: Path, parts: int, part: int) -> Path:
    path = work / f"{part + 1}-of-{parts}.db"
    if not path.exists():
        index(path, [text for key, text in documents(data) if key % parts == part])
    return path


@cache
def documents(data: Path) -> list[tuple[int, str]]:
    """Each with a hash of its id, and in that order, which mixes the long with the short."""
    found = []
    for path in data.glob("corpus/*.jsonl.xz"):
        with lzma.open(path) as lines:
            rows = map(json.loads, lines)
            found += [(zlib.crc32(str(row["id"]).encode()), row["text"]) for row in rows]
    return sorted(found)


def index(path: Path, texts: list[str]) -> None:
    """Windows cross sentences, so each document is stored as one, and is not cleaned."""
    with workspace(path) as space:
        with space.draft() as store, local_pool(1) as pool:
            with attached(store, starter_path(), "starter"):
                copy_tables(store, "starter", ["dictionary", "expressions"])
            numbers = range(1, len(texts) + 1)
            insert_columns(store, "sentences", numbers, numbers, [0] * len(texts), texts)
            with read_corpus(store, pool, space.folder, unwatched) as corpus:
                zeros = [0] * len(corpus.lemmas)
                insert_columns(store, "words", range(len(zeros)), corpus.lemmas, *[zeros] * 4)
                index_positions(store, corpus, pool)
            save_settings(
                store, tokens=corpus.tokens, layers=["positions"], analyser_version=ANALYSER
            )
        space.publish()


if __name__ == "__main__":
    main()
