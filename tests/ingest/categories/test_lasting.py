"""Categories and aliases through the other commands that write."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from whybase import KnowledgeBase, WhybaseError
from whybase.ingest import alias, build, check, group, merge, pack, remove, ungroup, upgrade

CATEGORIES = [
    *[("Weather", "wind"), ("Weather", "weather"), ("Weather", "rain")],
    *[("Gusts", "gusty wind"), ("problem", "leak"), ("Frost", "hail")],
]
ALIASES = [("wx", "weather"), ("flt", "flight"), ("a/c", "aircraft")]


@pytest.fixture
def copy_of(plain, tmp_path):
    return lambda name: shutil.copy(plain, tmp_path / name)


@pytest.mark.parametrize("seed", range(2))
def test_any_order_of_changes_equals_one_build(marked, marking, tmp_path, grouping, seed):
    rng, (documents, links) = random.Random(seed), marked
    documents = rng.sample(documents, len(documents))
    unwanted = {"id": "extra", "text": "Weather caused a delay."}
    one, two, whole = (tmp_path / name for name in ("one.db", "two.db", "whole.db"))
    files = [one, two]

    def join():
        merge(tmp_path / "both.db", files, workers=1)
        files[:] = [tmp_path / "both.db"]

    def change_and_undo():
        group(files[0], "Passing", "smoke")
        ungroup(files[0], "Passing")

    steps = [
        *(lambda entry=entry: group(rng.choice(files), *entry) for entry in CATEGORIES),
        *(lambda entry=entry: alias(rng.choice(files), *entry) for entry in ALIASES),
        lambda: build(rng.choice(files), documents[8:], workers=1),
        lambda: remove(files[0], ["extra"], workers=1),
        *(join, change_and_undo),
    ]
    with marking(links | {unwanted["text"]: "Weather > a delay"}):
        build(one, [unwanted, *documents[:4]], workers=1)
        build(two, documents[4:8], workers=1)
        for step in rng.sample(steps, len(steps)):
            step()
        build(whole, documents[:1], workers=1)
        with closing(sqlite3.connect(whole)) as connection, connection:
            connection.executemany(
                "INSERT INTO categories (name, phrase) VALUES (?, ?)", CATEGORIES
            )
            connection.executemany("INSERT INTO aliases VALUES (?, ?)", ALIASES)
        build(whole, documents, workers=1)
    assert grouping(files[0]) == grouping(whole)
    assert ("r10", "Weather") in {row[:2] for row in grouping(whole)[-1]}
    assert check(files[0], workers=1).problems == []


def test_they_outlast_an_upgrade(kb, marked, marking, grouping):
    alias(kb.path, "wx", "weather")
    group(kb.path, "Sky", ["weather", "rain"])
    before = grouping(kb.path)
    with marking(marked[1]):
        assert upgrade(kb.path, workers=1).documents == 12
    assert grouping(kb.path) == before


def test_a_merge_joins_names_of_any_case_and_stops_at_a_conflict(copy_of, tmp_path, select):
    one, two, out = copy_of("one.db"), copy_of("two.db"), tmp_path / "out.db"
    group(one, "Weather", "wind")
    group(two, "WEATHER", ["wind", "rain"])
    merge(tmp_path / "fine.db", [one, two], workers=1)
    assert select(tmp_path / "fine.db", "SELECT * FROM categories") == [
        *[("rain", "Weather"), ("wind", "Weather")]
    ]
    alias(one, "wx", "wthr")
    alias(two, "wthr", "wx")
    with pytest.raises(WhybaseError, match="circle"):
        merge(out, [one, two], workers=1)
    alias(one, "wthr", "weather")
    group(one, "Water", "rains")
    both = '"wthr" stands for "wx", not "weather"; "rain" is in WEATHER, not Water. Nothing was'
    with pytest.raises(WhybaseError, match=both):
        merge(out, [one, two], workers=1)
    assert not out.exists()


def test_a_packed_file_keeps_them_and_takes_more(kb, tmp_path, grouping):
    alias(kb.path, "wx", "weather")
    group(kb.path, "Sky", "weather")
    pack(kb.path, tmp_path / "packed.db")
    assert grouping(tmp_path / "packed.db") == grouping(kb.path)
    for path in (kb.path, tmp_path / "packed.db"):
        group(path, "Sky", "rain")
        alias(path, "o2", "oxygen")
    assert grouping(tmp_path / "packed.db") == grouping(kb.path)


def test_a_file_without_text_has_no_trace_of_them_and_takes_categories(
    kb, plain, tmp_path, grouping
):
    alias(kb.path, "frost", "zorblat")
    group(kb.path, "Wibblesworth", "rain")
    bare, other = tmp_path / "bare.db", tmp_path / "other.db"
    notes = pack(kb.path, bare, text=False, min_documents=1).notes
    assert notes == ["Left out your own categories, aliases, which may hold text."]
    assert not [word for word in (b"zorblat", b"Wibblesworth") if word in bare.read_bytes()]
    pack(plain, other, text=False, min_documents=1)
    assert grouping(bare) == grouping(other)

    assert group(bare, "Sky", ["rain", "frost"]).categories[0].as_cause == 3
    with KnowledgeBase.open(bare) as small:
        assert [answer.phrase for answer in small.causes("leak").answers] == ["Sky"]
    with pytest.raises(WhybaseError, match="packed without text"):
        alias(bare, "wx", "weather")
