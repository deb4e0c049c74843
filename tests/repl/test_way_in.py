"""What someone with no phrase in mind meets: the overview, questions in words, and honest views."""

import csv
import io
import random
import shlex
import subprocess
from dataclasses import replace

import pytest
from rich.console import Console

from whybase import KnowledgeBase
from whybase.answers.questions.command_lines import command_line, quoted
from whybase.answers.results import CountedWord
from whybase.english.tokens import tokenize
from whybase.ingest import build, pack
from whybase.repl.prompt.lines import split_words
from whybase.repl.views.answer_scope import counted_as_lines
from whybase.repl.views.overview import view

LINKS = {
    "Rust caused a leak.": "Rust > a leak",
    "Deep rust caused an oil leak.": "Deep rust > an oil leak",
    "Frost caused a leak.": "Frost > a leak",
    "Dust caused a fire.": "Dust > a fire",
    "Lower rainfall caused the famine.": "Lower rainfall > the famine",
}
TIMES = [3, 1, 1, 3, 1]


@pytest.fixture(scope="module")
def kb(build_kb):
    texts = [text for text, times in zip(LINKS, TIMES, strict=True) for _ in range(times)]
    rows = [{"id": f"D{n}", "site": "AB"[n % 2], "text": text} for n, text in enumerate(texts)]
    return build_kb(rows, links=LINKS)


def drawn(blocks, width):
    console = Console(width=width, file=io.StringIO())
    for block in blocks:
        console.print(block)
    return [line.rstrip() for line in console.file.getvalue().splitlines()]


def test_the_overview_puts_causes_beside_their_event_where_they_fit(kb):
    result = kb.overview(limit=1)
    assert drawn(view(result, str), 80)[:6] == [
        "Overview",
        "  whybase found a cause in 9 of 9 documents (100%)",
        "",
        "What happens most  documents with a cause ← its leading causes",
        " 1  leak  ████████████ 5  ← rust 4 · frost 1 thin",
        "",
    ]
    narrow = drawn(view(result, str), 40)
    at = narrow.index(" 1  leak  ████████████ 5")
    assert narrow[at + 1] == "      ← rust 4 · frost 1 thin"


def test_the_overview_as_json_and_csv(whybase, kb):
    arguments = ["-k", kb.path, "overview", "--limit", 1]
    (event,) = whybase(*arguments, "--json").json["events"]
    assert (event["phrase"], event["documents"], event["causes"][0]["phrase"]) == (
        "leak",
        5,
        "rust",
    )
    assert list(csv.reader(whybase(*arguments, "--csv").out.splitlines())) == [
        ["event", "event_documents", "cause", "documents", "thin"],
        ["leak", "5", "rust", "4", "False"],
        ["leak", "5", "frost", "1", "True"],
    ]
    assert "By site" in whybase(*arguments, "--by", "site").out


def test_a_row_opens_to_what_is_beneath_it(whybase, kb):
    out = whybase("-k", kb.path, stdin="overview --limit 1\nwhy 1\nwhy 2\n").out
    assert "Beneath it, in documents: leak 4 · oil leak 1" in out
    assert "Beneath it, in documents: rust 3 · deep rust 1" in out


def test_the_overviews_questions_keep_its_filter_and_run_as_shown(whybase, kb):
    out = whybase("-k", kb.path, "overview", "--where", "site = 'A'").out
    program, *arguments = shlex.split(out.partition("Ask next")[2].splitlines()[1])
    result = whybase(*arguments, "--json").json
    assert (program, result["phrase"], result["where"]) == ("whybase", "leak", "site = 'A'")


@pytest.mark.parametrize(("command", "first"), [("causes", "rust"), ("effects", "leak")])
def test_with_no_phrase_a_question_is_about_anything(whybase, kb, command, first):
    assert whybase("-k", kb.path, command, "--json").json["answers"][0]["phrase"] == first
    assert whybase("-k", kb.path, command).out.startswith(f"{command.title()} of anything\n")


@pytest.mark.parametrize(
    "line",
    [
        '"what causes leaks?"',
        "What causes leaks?",
        "why are there so many leaks",
        "why leaks",
        "show me the causes of leaks",
        'causes "what causes leaks"',
        "ask why do leaks happen?",
    ],
)
def test_a_question_is_the_same_in_the_shell_and_the_repl(whybase, kb, line):
    options = "--limit 1 --not oil --json"
    expected = whybase("-k", kb.path, "causes", "leaks", *options.split())
    assert expected.json["answers"][0]["documents"] == 3
    assert whybase("-k", kb.path, *shlex.split(f"{line} {options}")) == expected
    assert whybase("-k", kb.path, stdin=f"{line} {options}") == expected


@pytest.mark.parametrize(
    "command",
    ["export", "export --documents", "sketch", "compare --where \"site = 'A'\"", "report -o -"],
)
def test_other_commands_take_a_question_for_their_phrase(whybase, kb, command):
    arguments = ["-k", kb.path, *shlex.split(command)]
    run = whybase(*arguments, "what causes leaks?")
    assert (run.status, "rust" in run.out) == (0, True)
    assert run == whybase(*arguments, "leaks")


def test_why_still_pages_through_the_evidence_of_a_question(whybase, kb):
    run = whybase("-k", kb.path, stdin="why do leaks happen?\nwhy 2 --all\nwhy?\n")
    assert (run.status, run.out.count("frost → leaks  1 statement")) == (0, 2)


def test_what_was_counted_takes_two_lines_at_any_width(kb):
    near = CountedWord("leak", ("drip", "seep", "escape", "spill"), False, 2)
    result = replace(kb.causes("leak"), counted_as=(near,))
    assert drawn(counted_as_lines(result), 100) == [
        "  Counted: leak 4 · oil leak 1",
        "  leak ≈ drip, seep, escape, spill or elsewhere in 2  Narrow it: --exact, --not WORDS",
    ]
    assert drawn(counted_as_lines(result), 66) == [
        "  Counted: leak 4 · oil leak 1  Narrow it: --exact, --not WORDS",
        "  leak ≈ drip, seep, escape, spill or elsewhere in 2",
    ]


def test_a_narrowed_answer_says_so(whybase, kb):
    out = whybase("-k", kb.path, "causes", "leak", "--exact", "--not", "oil").out
    assert out.startswith("Causes of leak  exact · not oil\n")
    assert "whybase found a cause in 4 " in out


def test_an_opposite_is_shown_apart_with_its_answers(whybase, kb):
    out = whybase("-k", kb.path, "effects", "rainfall").out
    assert out.splitlines()[-3:] == [
        "Its opposite, counted apart: lower rainfall  1 document",
        "    effects: famine 1",
        "    Ask: effects lower rainfall",
    ]
    out = whybase("-k", kb.path, "path", "rainfall", "famine").out
    assert out.startswith("lower rainfall → famine\n")


@pytest.mark.parametrize("command", ["causes", "sketch"])
def test_thin_rows_are_marked_and_alone_they_are_no_answer(whybase, kb, command):
    mixed, thin = (whybase("-k", kb.path, command, word).out for word in ("leak", "famine"))
    rows = {
        name: line
        for name in ("rust", "frost")
        for line in mixed.split("\n")
        if f" {name} " in line[:12]
    }
    assert ("thin" in rows["rust"], "thin" in rows["frost"]) == (False, True)
    assert ("does not know" in mixed, "does not know" in thin) == (False, True)
    assert "whybase found a cause in 1 (100%)" in thin


def test_build_ends_with_questions_to_paste_unless_it_has_no_links(whybase, tmp_path):
    path, source = tmp_path / "my $reports.db", tmp_path / "notes.csv"
    source.write_text("text,cause,effect\nIt dripped.,rust,leak\n")
    fields = ["--text-field", "text", "--cause-field", "cause", "--effect-field", "effect"]
    out = whybase("build", path, source, "--no-parse", "--workers", 1, *fields).out
    assert [shlex.split(line) for line in out.splitlines()[-2:]] == [
        ["whybase", "-k", str(path), "causes", "leak"],
        ["whybase", "-k", str(path), "effects", "rust"],
    ]
    assert build(tmp_path / "bare.db", ["It dripped."], parse=False, workers=1).questions == ()


def test_a_large_file_estimates_its_questions_from_a_sample(kb, tmp_path, monkeypatch):
    monkeypatch.setattr("whybase.answers.questions.way_in._SAMPLE", 5)
    pack(kb.path, tmp_path / "sums.db", text=False, min_documents=1)
    with KnowledgeBase.open(tmp_path / "sums.db") as packed:
        expected = ("causes leak", "causes fire", "effects rust")
        assert kb.questions() == packed.questions() == expected


def test_a_shell_and_the_repl_read_any_name_alike():
    rng = random.Random(1)
    names = ["a" + "".join(rng.choices("b -'\"$`\\!;&*#(~”\x1b", k=6)) for _ in range(300)]
    lines = [command_line("causes", name) for name in names]
    script = "".join(f"printf '%s|' {line}; echo\n" for line in lines)
    shell = subprocess.run(["sh"], input=script, capture_output=True, encoding="utf-8", check=True)
    for name, line, echoed in zip(names, lines, shell.stdout.splitlines(), strict=True):
        command, *words = split_words(line)
        assert [command, *words] == echoed.split("|")[:-1], line
        assert tokenize(" ".join(words)) == tokenize(name), line
        assert not any(word.startswith("-") for word in words), line
    assert quoted("\"Site\" != 'A'") == '"\\"Site\\" != \'A\'"'


def test_a_sketch_of_everything_points_to_the_overview(whybase, reports_db):
    run = whybase("-k", reports_db, "sketch", "what goes wrong most?")
    assert (run.status, "use: overview" in run.err) == (1, True)
