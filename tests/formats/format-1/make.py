"""Made the files in this folder, with whybase 0.1.0. They are never made again.

    python tests/formats/format-1/make.py    # in an environment that has whybase 0.1.0

To keep them small, the lexicons that a new file inherits are cut down to the words of the text.
"""

import json
import lzma
import random
import shutil
import sqlite3
from contextlib import chdir, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from whybase import schema
from whybase.ingest import build, import_lexicon, pack
from whybase.ingest.choice import train_choose
from whybase.ingest.relations import train_relate

HERE = Path(__file__).resolve().parent
CUT_LEXICONS = """
    CREATE TEMP TABLE kept AS SELECT form AS word FROM forms UNION SELECT word FROM words;
    INSERT INTO kept SELECT word2 FROM word_relations WHERE word1 IN kept;
    DELETE FROM dictionary WHERE form NOT IN kept;
    DELETE FROM senses WHERE word NOT IN kept;
    DELETE FROM word_relations WHERE word1 NOT IN kept;
    DELETE FROM synset_relations WHERE synset1 NOT IN (SELECT synset FROM senses);
    DELETE FROM polarities WHERE word NOT IN kept;
    DELETE FROM verb_classes WHERE word NOT IN kept;
    DELETE FROM expressions;
"""
USERS_OWN = """
    CREATE TABLE notes (document TEXT PRIMARY KEY, note TEXT);
    INSERT INTO notes VALUES ('mill', 'Check the wheel.');
    CREATE INDEX notes_by_note ON notes (note);
    CREATE INDEX sentences_by_document ON sentences (document_id);
    CREATE VIEW floods AS SELECT DISTINCT document FROM causal_links WHERE effect LIKE '%flood%';
"""
LINKED = [
    ("The river rose.", "Rain fell."),
    ("A flood came.", "There was heavy rain."),
    ("The roof collapsed.", "The fire spread."),
    ("The pump had a failure.", "The bearing was worn."),
]
RELATIONS = ["comparison", "contingency", "expansion", "temporal"]


def run(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def write_data():
    chance = random.Random(0)
    Path("faults.csv").write_text("cause,effect,count\nblocked drain,flood,3\n")
    Path("clues.tff").write_text(
        "type=weaksubj len=1 word1=flood pos1=noun stemmed1=n priorpolarity=negative\n"
    )
    questions, pairs = [], ["first,second,label"]
    for number in range(120):
        (effect, cause), (_, other) = chance.sample(LINKED, 2)
        choices = [other, cause] if number % 2 else [cause, other]
        question = {"premise": f"{effect} Day {number}.", "question": "cause", "idx": number}
        question |= {"choice1": choices[0], "choice2": choices[1], "label": number % 2}
        questions.append(json.dumps(question))
        pairs.append(f"{cause} Day {number}.,{effect},{RELATIONS[LINKED.index((effect, cause))]}")
    Path("questions.jsonl").write_text("\n".join(questions))
    Path("pairs.csv").write_text("\n".join(pairs))


def make():
    assert schema.FORMAT_VERSION == 1, "Run this with whybase 0.1.0."
    shutil.copy(HERE / "reports.jsonl", ".")
    write_data()
    for name, parse in [("built.db", True), ("no-parse.db", False)]:
        build(name, "reports.jsonl", parse=parse, workers=1)
        run(name, CUT_LEXICONS + USERS_OWN)
        import_lexicon(name, "mpqa", "clues.tff")
        import_lexicon(name, "pairs", "faults.csv")  # recounts, with the cut lexicons
    train_choose("built.db", "questions.jsonl")
    train_relate("built.db", "pairs.csv")
    pack("built.db", "packed.db")
    pack("built.db", "no-text.db", text=False)
    for name in ("built.db", "no-parse.db", "packed.db", "no-text.db"):
        run(name, "PRAGMA page_size = 512; VACUUM")
        (HERE / f"{name}.xz").write_bytes(lzma.compress(Path(name).read_bytes(), preset=9))


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        make()
