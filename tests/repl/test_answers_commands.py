import csv
import io

import pytest
from rich.console import Console

from whybase.answers import Evidence
from whybase.repl.views.highlighting import Excerpt

TEXTS = [
    *["Rust caused a leak."] * 12,
    "Frost caused the leak. The leak caused a fire. Salt caused the rust.",
    "The pipe cracked and leaked.",
    "Heat did not cause the leak.",
    "The tank leaked for unknown reasons.",
]
LINKS = {
    "Rust caused a leak.": "Rust > a leak",
    TEXTS[12]: "Frost > the leak; The leak > a fire; Salt > the rust",
    "Heat did not cause the leak.": "Heat >! the leak",
    "The tank leaked for unknown reasons.": "? > The tank leaked",
}


@pytest.fixture(scope="module")
def leaks(build_kb):
    rows = [{"id": f"L{n}", "Site Name": "AB"[n % 2], "text": text} for n, text in enumerate(TEXTS)]
    return build_kb(rows, links=LINKS).path


def test_json_has_the_public_keys(whybase, leaks):
    result = whybase("-k", leaks, "causes", "leaks", "--json", "--limit", 1).json
    (answer,) = result["answers"]
    assert (answer["phrase"], answer["count"], answer["documents"]) == ("rust", 12, 12)
    assert answer["evidence"][0]["sentence"] == "Rust caused a leak."
    assert answer["evidence"][0]["document"] == "L0"
    assert result["coverage"]["explained"] == 13
    assert "citations" not in answer


def test_coverage_comes_first_and_each_kind_of_row_is_labelled(whybase, leaks):
    out = " ".join(whybase("-k", leaks, "causes", "leak").out.split())
    expected = [
        "16 of 16 documents mention it",
        "whybase found a cause in 13 (81%), and what came just before in 1",
        "1 says that the cause is unknown",
        "stated implied",
        "1 rust",
        "2 frost",
        "3 cause unknown",
        "a sequence, not a stated cause",
        "4 pipe crack",
        "Denied",
        "5 heat",
    ]
    places = [out.index(text) for text in expected]
    assert places == sorted(places)


def test_why_pages_through_exactly_what_a_row_counts(whybase, leaks):
    script = "causes leak\nwhy 1\nmore\n"
    out = whybase("-k", leaks, stdin=script).out.partition("12 statements in 12 documents")[2]
    assert out.count("Rust caused a leak.") == 12
    assert "12/12" in out


def test_why_names_the_rows_that_exist(whybase, leaks):
    run = whybase("-k", leaks, stdin="causes leak\nwhy 6\n")
    assert run.status != 0
    assert "from 1 to 5" in run.err


def test_deeper_rows_are_numbered_too(whybase, leaks):
    out = whybase("-k", leaks, "causes", "leak", "--depth", 2, "--why-row", 2).out
    assert "← salt" in out
    assert "salt → rust  1 statement" in out


def test_a_breakdown_gives_each_groups_size_beside_its_counts(whybase, leaks):
    out = whybase("-k", leaks, "causes", "leak", "--by", "site name", "--csv").out
    rows = csv.DictReader(io.StringIO(out))
    assert [(row["site name"], row["documents"], row["frost"]) for row in rows] == [
        ("A", "8", "1"),
        ("B", "8", "0"),
    ]


def test_csv_labels_each_kind_of_row(whybase, leaks):
    rows = csv.DictReader(io.StringIO(whybase("-k", leaks, "causes", "leak", "--csv").out))
    assert [row["kind"] for row in rows] == ["stated", "stated", "unknown", "sequence", "negated"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["effects", "leak"], "fire"),
        (["before", "leak"], "pipe crack"),
        (["after", "crack"], "pipe leak"),
        (["causes", "leek"], "No evidence. Try: leak"),
        (["causes", "leak", "--where", "site name = 'b'"], "of 8 documents"),
        (["causes", "leak", "--by", "site_name"], "rust (6)"),
        (["sketch", "leak"], "frost"),
        (["path", "salt", "fire"], "salt → rust → leak → fire"),
        (["path", "fire", "salt"], "No evidence"),
        (["find", "caused", "a", "fire"], "1 hit in 1 document"),
        (["show", "L12"], "The leak caused a fire. [2]"),
    ],
)
def test_each_command_draws_its_result(whybase, leaks, arguments, expected):
    run = whybase("-k", leaks, *arguments)
    assert (run.status, expected in run.out) == (0, True), run.out + run.err


def test_show_leaves_out_an_empty_field_but_not_the_word_none(whybase, build_kb):
    kb = build_kb([{"id": "a", "text": "It rained.", "injury": "None", "site": None}], parse=False)
    assert whybase("-k", kb.path, "show", "a").out.splitlines()[1] == "injury: None"


@pytest.mark.parametrize("width", [30, 50, 76])
def test_an_excerpt_keeps_both_ends_of_the_link(width):
    sentence = "lead " * 40 + "rust caused leaks" + " tail" * 40
    item = Evidence(sentence, "D1", "cause", (200, 204), (212, 217), False, "stated", 0.9)
    console = Console(width=width, file=io.StringIO())
    console.print(Excerpt(item))
    lines = console.file.getvalue().splitlines()
    assert len(lines) <= 2
    assert "rust caused leaks" in " ".join(" ".join(lines).split())
    assert lines[0].startswith("…lead")
