import bz2
import gzip
import lzma
import random

import pytest
from xopen import xopen

from whybase.errors import WhybaseError
from whybase.ingest.sources import decoding, inputs, limits, read_sources
from whybase.ingest.sources.decoding import read_lines, read_text
from whybase.ingest.sources.formats import plain_text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_long_after_the_start_is_read_rightly(save, encoding):
    text = "plain words\n" * 50_000 + "The café’s roof fell."
    assert read_text(save("a.txt", text.encode(encoding))) == text


def test_one_stray_byte_does_not_garble_a_utf8_file(save):
    good = "The café shut. " * 30
    path = save("a.txt", b"\xa35. " + good.encode() + b"\x81" + good.encode())
    assert read_text(path) == f"£5. {good}\ufffd{good}"


def test_control_characters_do_not_make_text_binary(texts, save, log):
    assert texts(save("a.txt", "\x1b[1mCafé\x1b[0m\0shut.")) == ["\x1b[1mCafé\x1b[0m shut."]
    assert log.repaired == {"NUL characters removed": 1}


def test_a_tiny_table_may_hold_a_colour_code(texts, save):
    assert texts(save("a.csv", "id,text\n1,The \x1b[1mpump failed.\n")) == [
        "The \x1b[1mpump failed."
    ]


def test_a_binary_file_is_refused(read, save):
    with pytest.raises(WhybaseError, match=r"a\.txt is not text"):
        read(save("a.txt", random.Random(0).randbytes(5_000)))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_wide_letters_are_not_read_as_spaced_ones(texts, save, name, encoding):
    [text] = texts(save(name, "text\nSmoke causes coughs.".encode(encoding)))
    assert text.endswith("Smoke causes coughs.")


@pytest.mark.parametrize("seed", range(20))
def test_lines_do_not_depend_on_where_blocks_end(save, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(inputs, "BLOCK_BYTES", rng.randint(30, 60))
    words = ["café ", "rain ", "it’s ", "a\u2028b "]
    lines = ["".join(rng.choices(words, k=rng.randint(0, 12))) for _ in range(40)] + ["end"]
    text = rng.choice(["\n", "\r\n", "\r"]).join(lines)
    path = save("a.txt", text.encode(rng.choice(["utf-8", "utf-16"])))
    assert list(read_lines(path)) == lines


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_compressed_files(texts, tmp_path, log, suffix):
    path = tmp_path / f"a.JSONL.{suffix}"
    with xopen(path, "w", threads=0) as file:
        file.write('{"text": "Rain fell."}\n')
    assert texts(path) == ["Rain fell."]
    assert log.fraction == 1


@pytest.mark.parametrize("library", [gzip, bz2, lzma])
def test_an_archive_that_is_cut_short_is_an_error(read, save, library):
    with pytest.raises(WhybaseError, match="cannot be read"):
        read(save("a.jsonl.gz", library.compress(b'{"text": "Rain fell."}\n' * 99)[:-9]))


def test_a_decompression_bomb_is_refused(read, save, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 1_000_000)
    with pytest.raises(WhybaseError, match="unpacks to over 100 times its size"):
        read(save("a.txt.gz", gzip.compress(b"a" * 5_000_000)))


def test_a_bomb_is_refused_before_any_of_it_is_handed_on(save, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 1_000_000)
    monkeypatch.setattr(plain_text, "MAX_DOCUMENT_CHARS", 1_000)
    with pytest.raises(WhybaseError, match="unpacks to over 100 times its size"):
        next(read_sources(save("a.txt.gz", gzip.compress(b"It fell. " * 500_000))))


def test_an_overlong_line_is_skipped_and_the_next_is_read(read, save, log, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_RECORD_CHARS", 300_000)
    path = save("a.jsonl", f'{{"text": "{"a" * 900_000}"}}\n{{"text": "Rain fell."}}\n')
    assert [document.name for document in read(path)] == ["a.jsonl:2"]
    assert log.lines() == ["Skipped 1 (a line over 300,000 characters): a.jsonl:1."]


def test_a_huge_text_file_becomes_several_documents(read, save, monkeypatch):
    monkeypatch.setattr(plain_text, "MAX_DOCUMENT_CHARS", 30)
    documents = read(save("a.txt", "Rain fell all day.\n\nThe seal wore out.\n\nIt leaked."))
    assert [(d.name, d.text) for d in documents] == [
        ("a.txt", "Rain fell all day."),
        ("a.txt (part 2)", "The seal wore out."),
        ("a.txt (part 3)", "It leaked."),
    ]
