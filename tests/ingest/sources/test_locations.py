import gzip
import io
import itertools
import shutil
from pathlib import Path

import pytest

from whybase.errors import WhybaseError
from whybase.ingest.sources import read_sources


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_folder_is_read_in_order_and_its_clutter_is_left(read, save, log, build_kb, tmp_path):
    for name in ("b.txt", "a/z.MD", ".hidden.txt", ".git/x.txt", "k.db.building/x.txt", "x.png"):
        save(name, "Rain fell.")
    save("broken.docx", "not a zip")
    save("totals.csv", "year,count\n2020,4\n")
    shutil.copy(build_kb(["Mud came."], parse=False).path, "k.db")
    assert [document.name for document in read(tmp_path)] == ["b.txt", "z.MD"]
    assert log.skipped == {"an unreadable file": 2, "a file of unknown type": 1}
    assert log.fraction == 1


def test_globs_expand_and_no_file_is_read_twice(read, save):
    for name in ("a.txt", "deep/er/b.txt", "c.md", "d [1].md"):
        save(name, "Rain fell.")
    names = [document.name for document in read(["**/*.txt", Path("a.txt"), "d [1].md"])]
    assert names == ["a.txt", "b.txt", "d [1].md"]


@pytest.mark.parametrize("missing", ["tpyo.csv", "my reports.csv", "no/folder", "*.pdf", "tpyo"])
def test_a_missing_source_is_an_error_before_anything_is_read(save, missing):
    save("a.txt", "Rain fell.")
    with pytest.raises(WhybaseError, match="Check the name"):
        read_sources(["a.txt", missing])


def test_texts_that_look_like_paths_open_no_file(texts, save):
    save("secret.txt", "The code is 1234.")
    given = [".", "-", "*", "secret.txt", "n/a", "Rain fell."]
    assert texts(given) == texts(iter(given)) == given


def test_a_path_object_among_texts_is_read(texts, save):
    assert texts(["It fell.", save("a.txt", "It rose."), {"text": "It sank."}]) == [
        "It fell.",
        "It sank.",
        "It rose.",
    ]


def test_an_endless_iterable_streams():
    documents = read_sources(f"Rain fell {n} times." for n in itertools.count())
    assert next(documents)[:6] == ("<python>", "<python>:1", None, "Rain fell 0 times.", {}, 1)


@pytest.mark.parametrize(
    "piped",
    [
        b"Rain fell, so it flooded.\n",
        b'{"text": "Rain fell, so it flooded."}\n',
        b'year,text\n2020,"Rain fell, so it flooded."\n',
        b"<html><body><p>Rain fell, so it flooded.",
        gzip.compress(b'[{"text": "Rain fell, so it flooded."}]', mtime=0),
    ],
)
def test_standard_input_is_known_by_its_contents(read, monkeypatch, log, piped):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped)))
    [document] = read(Path("-"))
    assert (document.source, document.text) == ("<stdin>", "Rain fell, so it flooded.")
    assert document.row is not None
    assert log.fraction is None


def test_prose_with_even_commas_is_not_a_table(texts, save):
    verse = "Wind, rain, hail\nMud, ice, snow\nSun, dust, fire"
    assert texts(save("verse.txt", verse)) == [verse]


def test_one_bad_letter_is_skipped_but_a_named_table_is_not(texts, save, log):
    good = save("a.txt", "Rain fell.")
    assert texts([good, save("b.pdf", "junk")]) == ["Rain fell."]
    assert "b.pdf cannot be read as a PDF" in log.lines()[0]
    with pytest.raises(WhybaseError, match=r"c\.parquet cannot be read"):
        texts([good, save("c.parquet", "junk")])


def test_an_old_format_and_a_knowledge_base_are_refused_with_advice(read, save, build_kb):
    with pytest.raises(WhybaseError, match="Save it as xlsx or CSV"):
        read(save("a.xls", b"\xd0\xcf\x11\xe0"))
    with pytest.raises(WhybaseError, match="whybase merge"):
        read(build_kb(["Mud came."], parse=False).path)
