"""The ways text arrives that trip tools of this kind, each followed into a knowledge base."""

import pytest

from whybase.english.sentences import split_sentences
from whybase.ingest.sources.cleaning import PART_BREAK

LINKS = "SELECT cause, effect, sentence FROM causal_links"


def rows(kb, query):
    return [tuple(row) for row in kb.store.rows(query)]


def test_a_line_break_does_not_end_a_sentence_and_a_blank_line_does(build_kb, save):
    wrapped = save("wrapped.txt", "The dam burst\r\nbecause the river\r\nrose.")
    one_line = save("line.txt", "The dam burst because the river rose.")
    apart = save("apart.txt", "The dam burst\n\nbecause the river rose.")
    kb = build_kb([wrapped, one_line, apart])
    first, second = rows(kb, f"{LINKS} WHERE document != 'apart.txt'")
    assert first == second
    assert first[2] == "The dam burst because the river rose."
    assert rows(kb, "SELECT text FROM sentences WHERE paragraph = 1") == [
        ("because the river rose.",)
    ]


def test_straight_and_curly_apostrophes_are_the_same(build_kb, save):
    straight, curly = (
        build_kb([save(f"{n}.txt", f"Fever isn{mark}t caused by cold.")])
        for n, mark in enumerate("'’")
    )
    for query in (
        "SELECT word, count FROM word_counts ORDER BY 1",
        "SELECT cause, effect, negated FROM causal_links",
    ):
        assert rows(straight, query) == rows(curly, query) != []


def test_a_markdown_heading_is_not_part_of_the_evidence(build_kb, save):
    text = "## Findings\nDrought led to famine."
    kb = build_kb([save("a.md", text), save("a.txt", text), {"text": text}])
    assert rows(kb, LINKS) == [("drought", "famine", "Drought led to famine.")] * 3


def test_a_line_of_a_million_characters_is_split_with_nothing_dropped(texts, save):
    sentence = "The river rose over the low stone wall."
    [text] = texts(save("long.txt", " ".join([sentence] * 30_000)))
    assert len(text) > 1_000_000
    assert [part for _, part in split_sentences(text)] == [sentence] * 30_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "layout"),
    [("a.txt", "%s"), ("a.csv", "id,text\n1,%s\n"), ("a.jsonl", '{"text": "%s"}\n')],
)
def test_each_common_encoding_gives_the_same_text(texts, save, encoding, name, layout):
    sentence = "Café smoke causes coughs."
    assert texts(save(name, (layout % sentence).encode(encoding))) == [sentence]


def test_a_lone_surrogate_is_repaired_and_reported(build_kb, texts, save, log):
    lines = ['{"text": "Rain fell."}', r'{"text": "Caf\udce9 shut."}', '{"text": "Mud came."}']
    path = save("a.jsonl", "\n".join(lines))
    assert texts(path) == ["Rain fell.", "Caf\ufffd shut.", "Mud came."]
    assert log.lines() == ["Repaired 1 (invalid characters, kept as U+FFFD): a.jsonl:2."]
    assert build_kb([path], parse=False).store.setting("documents") == 3


CLEAN = "id,site,text\n1,North,Rain fell all day.\n2,South,The seal wore out.\n"


@pytest.mark.parametrize(
    "saved",
    [
        "Plant reports\n\n" + CLEAN,
        "Reports from the two plants.,,\n,,\n" + CLEAN,
        "# Exported: 2024-01-31\nExported by,Site office\nRows,2\n" + CLEAN,
        "Record,Place,Report\n" + CLEAN,
        " ,Report,Report\n" + CLEAN.replace("text\n", "text\n\n"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        "sep=|\n" + CLEAN.replace(",", "|"),
        CLEAN.replace("\n", ",\r"),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("\n2", "\nid,site,text\n2") + "Total,2,\n",
        CLEAN.replace("id,site,text", " ID ,site,TEXT").replace("\n1,", "\n1.0,"),
        f"```csv\n{CLEAN}```\n",
    ],
)
def test_a_csv_as_people_save_it_reads_as_the_clean_one(read, save, saved):
    assert [(d.name, d.text, d.metadata) for d in read(save("a.csv", saved))] == [
        ("1", "Rain fell all day.", {"site": "North"}),
        ("2", "The seal wore out.", {"site": "South"}),
    ]


@pytest.mark.parametrize("fields", [(), ("narrative",)])
def test_no_column_is_lost_to_a_repeated_name(read, save, fields):
    path = save("a.csv", "Role,Narrative,Role,Narrative\npilot,It stalled.,guard,It fell down.\n")
    [document] = read(path, *fields)
    assert document.text == f"It stalled.{PART_BREAK}It fell down."
    assert document.metadata == {"Role": "pilot", "Role (2)": "guard"}
