"""Made the files in this folder, when format 2 was frozen. They are never made again.

    python tests/formats/format-2/make.py

They have format 1's text and data, and also a category, an alias, an abbreviation, an implied link,
a replaced report and a removed one.
"""

import lzma
import runpy
import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from whybase import schema
from whybase.ingest import alias, build, group, import_lexicon, pack, remove
from whybase.ingest.choice import train_choose
from whybase.ingest.relations import train_relate

HERE = Path(__file__).resolve().parent
FORMAT_1 = runpy.run_path(str(HERE.parent / "format-1" / "make.py"))
GATE = "The emergency shutdown (ESD) was caused by a {}. He slipped on the ice and fell."


def make():
    assert schema.FORMAT_VERSION == 2
    shutil.copy(HERE.parent / "format-1" / "reports.jsonl", ".")
    FORMAT_1["write_data"]()
    build("built.db", "reports.jsonl", workers=1)
    for fault in ("gas leak", "small gas leak"):  # the second version replaces the first
        build("built.db", [{"id": "gate", "text": GATE.format(fault)}], workers=1)
    remove("built.db", "kiln", workers=1)
    FORMAT_1["run"]("built.db", FORMAT_1["CUT_LEXICONS"] + FORMAT_1["USERS_OWN"])
    import_lexicon("built.db", "pairs", "faults.csv")  # recounts, with the cut lexicons
    alias("built.db", "brg", "bearing")
    group("built.db", "Weather", ["heavy rain"])
    train_choose("built.db", "questions.jsonl")
    train_relate("built.db", "pairs.csv")
    pack("built.db", "no-text.db", text=False, min_documents=1)
    for name in ("built.db", "no-text.db"):
        FORMAT_1["run"](name, "PRAGMA page_size = 512; VACUUM")
        (HERE / f"{name}.xz").write_bytes(lzma.compress(Path(name).read_bytes(), preset=9))


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        make()
