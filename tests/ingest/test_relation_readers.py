import csv
import json

import pytest

from whybase.errors import WhybaseError
from whybase.ingest.learning.datasets.relation_files import (
    TEST_SECTIONS,
    TRAINING_SECTIONS,
    read_relations,
)

# type, section, sense, first argument, second argument
RELATIONS = [
    ("Implicit", 2, "Contingency.Cause.Result", "The café flooded", "It closed, at last"),
    ("Explicit", 2, "Comparison.Contrast", "It rained", "We went out"),
    ("EntRel", 20, "", "Ann runs the mill", "She is forty"),
    ("NoRel", 20, "", "Prices fell", "Ducks swim"),
    ("Implicit", 21, "Temporal.Asynchronous", "He stood up", "He left"),
    ("Implicit", 23, "Comparison.Contrast", "Oak floats", "Iron sinks"),
]
TRAINING = [
    ("The café flooded", "It closed, at last", "contingency"),
    ("Ann runs the mill", "She is forty", "expansion"),
]
RELS_HEADER = "doc\tunit1_txt\tunit2_txt\ts1_toks\ts2_toks\trel_type\torig_label\tlabel\n"


def fields(count, cells):
    return [cells.get(place, "") for place in range(count)]


def write_pipe2(folder):
    for number, (kind, section, sense, first, second) in enumerate(RELATIONS):
        cells = {0: kind, 1: f"{section:02}", 2: f"{number:02}", 11: sense, 24: first, 34: second}
        path = folder / f"{section:02}" / f"wsj_{section:02}{number:02}.pipe"
        path.parent.mkdir(exist_ok=True)
        path.write_text("|".join(fields(48, cells)) + "\n", "latin-1")


def write_csv2(folder):
    with (folder / "pdtb2.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Relation", "Section", *(f"Name{place}" for place in range(2, 57))])
        for kind, section, sense, first, second in RELATIONS:
            writer.writerow(
                fields(57, {0: kind, 1: section, 2: 1, 12: sense, 27: first, 39: second})
            )


def write_pdtb3(folder):
    for number, (kind, section, sense, first, second) in enumerate(RELATIONS):
        raw = f".START\r\n\r\n{first}. {second}."
        gap = raw.index(" ")  # the first argument comes in two parts
        spans = {
            14: f"10..{gap};{gap + 1}..{10 + len(first)}",
            20: f"{raw.index(second)}..{len(raw) - 1}",
        }
        for part, text in {
            "raw": raw,
            "gold": "|".join(fields(34, {0: kind, 8: sense, **spans})),
        }.items():
            path = folder / part / f"{section:02}" / f"wsj_{section:02}{number:02}"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode("latin-1"))


def write_conll(folder):
    relations = (
        {
            "DocID": f"wsj_{section:02}00",
            "Type": kind,
            "Sense": [sense or kind],
            "Arg1": {"RawText": first, "TokenList": [[0, 3, 0, 0, 0]]},
            "Arg2": {"RawText": second, "TokenList": [[9, 12, 4, 1, 0]]},
        }
        for kind, section, sense, first, second in RELATIONS
    )
    (folder / "relations.json").write_text("\n".join(map(json.dumps, relations)))
    (folder / "parses.json").write_text("{}")


def triples(data):
    return [(example.first, example.second, example.relation) for example in data.examples]


def written(folder, name, text):
    (folder / name).write_text(text, "utf-8")
    return folder / name


@pytest.mark.parametrize("write", [write_pipe2, write_csv2, write_pdtb3, write_conll])
def test_each_pdtb_layout_is_split_as_in_the_paper(tmp_path, write):
    write(tmp_path)
    training = read_relations(tmp_path, TRAINING_SECTIONS)
    assert triples(training) == TRAINING
    assert all(example.between_sentences for example in training.examples)
    assert (training.problems, training.other_kinds) == ([], 2)
    assert "only PDTB sections 2-20 are used, which leaves out 2" in training.notes()[-1]
    assert triples(read_relations(tmp_path, TEST_SECTIONS)) == [
        ("He stood up", "He left", "temporal")
    ]
    assert len(read_relations(tmp_path).examples) == 4


def test_pdtb2_csv_is_read_by_name_when_columns_have_moved(tmp_path):
    header = "Note,FileNumber,Section,Relation,Arg2_RawText,Arg1_RawText,ConnHeadSemClass1"
    rows = [f'x,1,{s}.0,{kind},"{b}","{a}",{sense}' for kind, s, sense, a, b in RELATIONS]
    path = written(tmp_path, "pdtb2.csv", "\n".join([header, *rows]))
    assert triples(read_relations(path, TRAINING_SECTIONS)) == TRAINING


def test_stand_off_data_outside_the_papers_sections_is_all_used(tmp_path):
    rows = [
        {0: "Implicit", 8: "Temporal", 14: "0..10", 20: span}
        for span in ("11..19", "21..29", "21..99")
    ]
    for part in ("gold", "raw"):
        (tmp_path / part / "00").mkdir(parents=True)
    written(tmp_path, "raw/00/story", "Zoë got up and left. She ran on.")
    gold = written(tmp_path, "gold/00/story", "\n".join("|".join(fields(34, row)) for row in rows))
    data = read_relations(tmp_path, TEST_SECTIONS)
    assert [(e.second, e.between_sentences) for e in data.examples] == [
        ("and left", False),
        ("She ran", True),
    ]
    assert [(problem.file, problem.line) for problem in data.problems] == [(str(gold), 3)]
    (tmp_path / "raw/00/story").unlink()
    with pytest.raises(WhybaseError, match="raw/SECTION/DOCUMENT"):
        read_relations(tmp_path)


def test_stand_off_text_with_other_line_ends_is_not_misread(tmp_path):
    raw = "Storm\n\nThe wind rose.\nSlates fell."
    for part in ("gold", "raw"):
        (tmp_path / part / "00").mkdir(parents=True)
    row = fields(34, {0: "Implicit", 8: "Contingency", 14: "7..20", 20: "22..33"})
    written(tmp_path, "gold/00/story", "|".join(row))
    (tmp_path / "raw/00/story").write_text(raw, newline="\n")
    assert triples(read_relations(tmp_path)) == [("The wind rose", "Slates fell", "contingency")]
    (tmp_path / "raw/00/story").write_text(raw, newline="\r\n")
    with pytest.raises(WhybaseError, match="line 1: spans cut words"):
        read_relations(tmp_path)


def test_rels_rows_are_read_or_reported_by_line(tmp_path):
    rows = [
        "d\t\" I did n't go .\tIt 's far . \"\t1-6\t7-11\timplicit\tcontingency.cause\tcausal",
        "d\tHe ran\tto catch it\t1-5\t1-5\timplicit\tcontingency.purpose\tpurpose",
        "d\tHe ran\tbut fell\t1-4\t1-4\texplicit\tcomparison.contrast\tcontrast",
        "",
        "d\t__ ___\t___ _\t1-2\t3-4\timplicit\texpansion.conjunction\tconjunction",
        "d\tOak floats\tIron sinks\t1-2\t3-4\timplicit\tcomparisn.contrast\tcontrast",
        "d\tOak floats\timplicit",
        "d\tOak floats\tIron sinks\t1-2\t3-4\timplict\tcomparison\tcontrast",
        f"d\t{'word ' * 1001}\tIron sinks\t1-2\t3-4\timplicit\tcomparison\tcontrast",
        "d\tOak floats\t____\t1-2\t3-4\timplicit\tcomparison\tcontrast",
    ]
    path = written(tmp_path, "dev.rels", RELS_HEADER + "\n".join(rows))
    data = read_relations(path)
    assert [(e.first, e.second, e.between_sentences, e.line) for e in data.examples] == [
        ("\" I didn't go .", "It's far . \"", True, 2),
        ("He ran", "to catch it", False, 3),
    ]
    assert data.notes() == [
        f"Left out {path}, {what}."
        for what in [
            "lines 6, 11: masked text",
            'line 7: unknown label "comparisn.contrast"',
            "line 8: 3 fields where the header has 8",
            'line 9: unknown relation type "implict"',
            "line 10: an argument is over the limit of 5,000 characters",
        ]
    ]


@pytest.mark.parametrize(
    "text",
    [
        "first,second,label\nIt rained,We stayed in,contingency\nOak floats,Iron sinks,comparison",
        "My pairs\n\nID;Sense;Arg 2;Arg 1\n1;Contingency.Cause;We stayed in;It rained\n;;;\n"
        "2;COMPARISON;Iron sinks;Oak floats",
        "It rained\tWe stayed in\tcontingency\nOak floats\tIron sinks\tcomparison",
        "type,first,second,label\nImplicit,It rained,We stayed in,contingency\n"
        "Explicit,It snowed,We left,temporal\nImplicit,Oak floats,Iron sinks,comparison",
        "left,right,gold\nIt rained,We stayed in,contingency\nOak floats,Iron sinks,comparison",
        '{"text1": "It rained", "text2": "We stayed in", "label": "contingency"}\n'
        '{"label": "comparison", "text1": "Oak floats", "text2": "Iron sinks"}',
    ],
)
def test_plain_tables_as_people_save_them(tmp_path, text):
    assert triples(read_relations(written(tmp_path, "pairs.txt", text))) == [
        ("It rained", "We stayed in", "contingency"),
        ("Oak floats", "Iron sinks", "comparison"),
    ]


def test_bad_conll_lines_are_reported(tmp_path):
    write_conll(tmp_path)
    path = tmp_path / "relations.json"
    path.write_text(path.read_text() + '\n{"Type": "Implicit", "Arg1": 3}\n{"cut')
    notes = " ".join(read_relations(path).notes())
    assert "line 7: not a CoNLL relation" in notes
    assert "relations.json:8" in notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no usable implicit relations"),
        ("Just some prose.\nAnd some more.", "name its columns first, second and label"),
        ("first,second,label\nIt rained,We left,cause", 'line 2: unknown label "cause"'),
        ("doc\tunit1_txt\tunit2_txt\tlabel\nd\ta\tb\tc", "lacks the column orig_label, rel_type"),
        (RELS_HEADER + "d\ta\tb\t1\t2\texplicit\ttemporal\tx", "1 are explicit"),
    ],
)
def test_a_file_with_nothing_usable_says_why(tmp_path, text, message):
    with pytest.raises(WhybaseError, match=message):
        read_relations(written(tmp_path, "data.csv", text))
