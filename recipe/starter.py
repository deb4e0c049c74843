"""Makes the starter, from an empty schema.

    python -m recipe.starter DATA WORK

DATA holds corpus/*.jsonl.xz, choice/ and discourse/ (see recipe/README.md). WORK receives
full.db, the unpacked knowledge base; run again, the recipe reads nothing twice.
"""

import argparse
import csv
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

from nltk.corpus import wordnet

from recipe.choose.questions import E_CARE, E_CARE_PARTS
from recipe.starter_corpus import divide
from whybase.ingest import Budget, build, pack
from whybase.ingest.choice import train_choose
from whybase.ingest.counting.link_sums import reindex_sums
from whybase.ingest.lexicons import store_lexicon
from whybase.ingest.relations import train_relate
from whybase.ingest.storage.rows import save_settings
from whybase.ingest.storage.workspace import workspace, writing
from whybase.repl.output.progress_bar import watching
from whybase.schema import versions

HERE = Path(__file__).parent
ARCHIVE = HERE.parent / "kb" / "starter.db.xz"
# Model-written notes on daily life, of which the corpus says little. See README.md.
EVERYDAY = HERE / "data" / "everyday.tsv"
MOST_BYTES = 30_000_000
# Links answer more questions than the weakest word pairs do, so they get the room.
BUDGET = Budget(
    window_pairs=1_800_000, marker_pairs=1_900_000, associations=2_600_000, answers=330_000
)
TAUGHT_PAIRS = 20_000  # a quarter of an hour of one core
# The papers' own lexicons may not be redistributed; these three may.
LEXICONS = ("wordnet", "vader", "verbnet")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--corpus", default="*", help="a pattern for the corpus files to read")
    arguments = parser.parse_args()
    data, full, packed = arguments.data, arguments.work / "full.db", arguments.work / "starter.db"

    if not full.exists():
        create_with_lexicons(full)
    parts = divide(sorted(data.glob(f"corpus/{arguments.corpus}.jsonl.xz")), arguments.work)
    with watching() as watch:
        build(full, [parts.read, EVERYDAY], extractor="fast", progress=watch)
        build(full, parts.counted, parse=False, progress=watch)
    add_credits(full)
    train_choose(full, [data / "choice/copa-dev.xml"], models=["bigram_pmi", "svm_combined"])
    e_care = split_e_care(data / E_CARE, arguments.work)
    train_choose(full, [data / "choice/balanced-copa-dev.xml", e_care], models=["default"])

    packed.unlink(missing_ok=True)
    pack(full, packed, text=False, min_documents=1, budget=BUDGET, leave_out=slurs())
    regroup_as_general_text(packed)
    train_relate(packed, [data / "discourse/gdtb-train.rels"], corpus=full, teach=TAUGHT_PAIRS)
    compress(packed)


def create_with_lexicons(path: Path) -> None:
    with workspace(path) as space:
        with space.draft() as store:
            for kind in LEXICONS:
                store_lexicon(store, kind)
            save_settings(store, extractor_version=versions.EXTRACTOR)
        space.publish()


def add_credits(path: Path) -> None:
    with (HERE / "credits.tsv").open(encoding="utf-8") as table, writing(path) as store:
        rows = csv.DictReader(table, delimiter="\t")
        insert = "INSERT OR REPLACE INTO credits VALUES (:name, :credit, :licence)"
        store.connection.executemany(insert, rows)


def regroup_as_general_text(path: Path) -> None:
    with writing(path) as store:
        save_settings(store, many_subjects=True)
        reindex_sums(store)


def split_e_care(source: Path, work: Path) -> Path:
    """Set a fifth of the questions aside, to score on. Returns the file of the rest."""
    held_out, training = [], []
    for number, line in enumerate(source.read_bytes().splitlines(keepends=True)):
        (held_out if number % 10 in E_CARE_PARTS["held-out"] else training).append(line)
    (work / "e-care-held-out.jsonl").write_bytes(b"".join(held_out))
    (work / "e-care-training.jsonl").write_bytes(b"".join(training))
    return work / "e-care-training.jsonl"


def slurs() -> set[str]:
    """Words whose every sense WordNet calls an ethnic slur, and those in slurs.txt."""
    domain = wordnet.synset("ethnic_slur.n.01")
    marked = {name.lower() for sense in domain.in_usage_domains() for name in sense.lemma_names()}
    always = {w for w in marked if all(domain in s.usage_domains() for s in wordnet.synsets(w))}
    lines = (HERE / "slurs.txt").read_text(encoding="utf-8").splitlines()
    return always | {word for line in lines if not line.startswith("#") for word in line.split()}


def compress(path: Path) -> None:
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("VACUUM")
    archive = lzma.compress(path.read_bytes(), preset=6 | lzma.PRESET_EXTREME)
    if len(archive) > MOST_BYTES:
        raise SystemExit(f"The starter would take {len(archive):,} bytes. Lower BUDGET.")
    ARCHIVE.write_bytes(archive)
    print(f"{ARCHIVE}: {len(archive):,} bytes, {path.stat().st_size:,} unpacked")


if __name__ == "__main__":
    main()
