import csv
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from whybase import KnowledgeBase

LINKS = {
    "Wind caused a delay and a fall.": "Wind > a delay; Wind > a fall",
    "Heavy snow fell. There was a delay.": "Heavy snow ~> a delay",
    "Wind caused heavy snow.": "Wind > heavy snow",
    "Frost caused a problem.": "Frost > a problem",
    "WX caused a delay.": "WX > a delay",
}
TEXTS = [*LINKS, "The delay was long."]
DOCUMENTS = [
    {"id": f"r{n}", "text": text, "year": 2020 + n % 2, "Cause": "=1+1", "tags": ["a", "b"]}
    for n, text in enumerate(TEXTS, 1)
]


@pytest.fixture(scope="module")
def plain(build_kb):
    return build_kb(DOCUMENTS, links=LINKS).path


@pytest.fixture
def run(whybase, plain, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("own.db", "other.db"):
        shutil.copy(plain, name)
    return lambda *arguments, **options: whybase("-k", "own.db", *arguments, **options)


def words(text):
    return " ".join(text.split())


def test_a_script_sees_each_change(run):
    script = """
        effects weather
        group Weather heavy snow, wind
        alias wx weather
        ungroup weather wind
        group
        unalias wx
        alias
    """
    done = run(stdin=script)
    assert done.status == 0, done.err
    for said in [
        "Weather: 3 documents, as a cause in 2 and as an effect in 0. Phrases: heavy snow, wind",
        '"wx" is read as "weather", in questions and in 1 link.',
        "category documents as cause as effect phrases Weather 3 2 1 heavy snow",
        "Removed 1 alias.",
    ]:
        assert said in words(done.out)
    assert "no aliases yet" in done.err


@pytest.mark.parametrize("typed", ["heavy snow,wind", "heavy snow ,wind", "heavy snow , wind"])
def test_commas_part_the_phrases_however_they_are_spaced(run, typed):
    (category,) = run("group", "Weather", *typed.split(), "--json").json["categories"]
    assert category["phrases"] == ["heavy snow", "wind"]


def test_an_export_is_imported_as_it_was(run):
    run("group", '=Météo, "bad"', "wind", "pilot's error")
    run("group", "--", "-5 or less", "frost")
    run("alias", "f/a", "flight", "attendant")
    run("alias", "wx", "wx")
    for command in ("group", "alias"):
        assert run(command, "--export", f"{command}.csv").status == 0
        assert "already exists" in run(command, "--export", f"{command}.csv").err
        assert run(command, "--import", f"{command}.csv", "-k", "other.db").status == 0
        assert run(command, "--json", "-k", "other.db").json == run(command, "--json").json != []
    assert "\n'-5 or less,frost\n" in run("group", "--csv").out


def test_the_starter_lists_but_does_not_change(whybase):
    assert whybase("group", "--json").json == []
    for command in ["group Weather wind", "ungroup Weather", "alias wx weather", "unalias wx"]:
        assert "The starter cannot be changed" in whybase(*command.split()).err


def test_wrong_usage_is_explained(run):
    for command, message in {
        "group Weather": 'To make it: group "Weather" PHRASE',
        "alias zz": "To make it: alias zz PHRASE",
        "group A b --import c.csv": "only one of them",
        "alias --replace": "goes with --import",
        "group --import c.csv": "cannot be opened",
        "export --documents --format dot": "writes CSV",
        "export --documents -o d.xlsx": "name the file d.csv",
        "group --export c.xlsx --force": "name the file c.csv",
    }.items():
        failed = run(*command.split())
        assert failed.status and message in failed.err


def test_each_document_has_its_causes_beside_its_fields(run):
    done = run("export", "--documents", "--where", "name != 'r5'")
    assert done.out.splitlines() == [
        "document,cause,effect,kind,document_id,count_once,Cause (field),tags,year",
        "r1,wind,delay,stated,1,1,'=1+1,a; b,2021",
        "r1,wind,fall,stated,1,0,'=1+1,a; b,2021",
        "r2,heavy snow,delay,implied,2,1,'=1+1,a; b,2020",
        "r3,wind,heavy snow,stated,3,1,'=1+1,a; b,2021",
        "r4,frost,,stated,4,1,'=1+1,a; b,2020",
        "r6,,,,6,1,'=1+1,a; b,2020",
    ]
    assert "found a cause in 4 of 5 documents" in done.err
    assert "No document matches" in run("export", "--documents", "volcano").err
    about = run("export", "delay", "--documents", "--stated", "--json").json
    assert [(row["document"], row["cause"]) for row in about] == [
        *[("r1", "wind"), ("r2", None), ("r5", "wx"), ("r6", None)]
    ]


def test_a_document_that_only_tells_what_came_before_is_exported(build_kb, whybase):
    links = {"Rust caused a leak.": "Rust > a leak"}
    path = build_kb([*links, "The pump leaked after it froze.", "It rained."], links=links).path
    whybase("-k", str(path), "group", "Losses", "leak")
    rows = whybase("-k", str(path), "export", "--documents", "Losses", "--json").json
    assert [row["cause"] for row in rows] == ["rust", None]


@pytest.mark.parametrize("stated", [False, True])
def test_the_view_the_export_and_causes_count_alike(run, tmp_path, stated):
    run("group", "Weather", "wind", "snow")
    flag, kind = (["--stated"], "kind = 'stated'") if stated else ([], "1")
    right = {"Weather": 1 if stated else 2, "frost": 1, "wx": 1}
    with KnowledgeBase.open("own.db") as kb:
        assert {each.phrase: each.documents for each in kb.causes(stated=stated).answers} == right

    run("export", "--documents", "-o", "d.csv", *flag)
    rows = list(csv.DictReader((tmp_path / "d.csv").read_text("utf-8-sig").splitlines()))
    rows = [row for row in rows if row["cause"]]
    assert Counter(row["cause"] for row in rows if row["count_once"] == "1") == right
    with closing(sqlite3.connect("own.db")) as plain:
        for query in [
            f"SELECT cause, count(DISTINCT document_id) FROM document_causes WHERE {kind}",
            f"""SELECT cause_group, count(DISTINCT document_id) FROM causal_links
                WHERE cause_group != effect_group AND {kind}""",
        ]:
            assert dict(plain.execute(f"{query} GROUP BY 1")) == right
        view = plain.execute(
            f"SELECT document, cause, effect, kind FROM document_causes WHERE {kind}"
        )
        assert {tuple(cell or "" for cell in row) for row in view} == {
            tuple(row.values())[:4] for row in rows
        }
