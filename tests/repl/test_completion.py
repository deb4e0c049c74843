from contextlib import closing

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from whybase.repl import commands
from whybase.repl.prompt.completion import CommandCompleter
from whybase.repl.session import Session


@pytest.fixture
def complete(reports_db, monkeypatch):
    commands.register_all()
    monkeypatch.chdir(reports_db.parent)
    with closing(Session()) as session:
        session.path = reports_db

        def run(line):
            document = Document(line.replace("|", ""), line.index("|"))
            found = CommandCompleter(session).get_completions(document, CompleteEvent())
            return [each.display_text for each in found]

        yield run


@pytest.mark.parametrize(
    ("line", "completions"),
    [
        ("cau|", ["causes"]),
        ("train |", ["choose", "relate"]),
        ("help train r|", ["relate"]),
        ("build x --no|", ["--no-parse"]),
        ("export --format g|", ["graphml"]),
        ("open rep|", ["reports.db"]),
        ("causes worn Bear|", ["worn bearing", "bearing", "bearings"]),
        ('choose "The cavit|', ["cavitation"]),
        ("causes fire --by s|", ["site"]),
        ("tables word_c|", ["word_counts"]),
        ("select * from\n  causal_pa|", ["causal_pairs"]),
        ("select ea| from temporal_pairs", ["earlier"]),
        ("select p.| from causal_pairs p join words w", ["cause", "effect", "count"]),
        ("sql --csv select * from words ord|", ["order by"]),
        ("select * from words where word = 'co|", []),
        ("nothing |", []),
    ],
)
def test_completions(complete, line, completions):
    assert complete(line) == completions


@pytest.fixture(scope="module")
def leaks(build_kb):
    links = {
        "Pump wear caused a leak.": "Pump wear > a leak",
        "Pump failure caused a leak.": "Pump failure > a leak",
        "Pump failure caused a problem.": "Pump failure > a problem",
    }
    return build_kb(list(links), links=links).path


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("causes pump ", ["causes pump failure", "causes pump wear"]),
        ("effects Pump w", ["effects pump wear", "effects Pump wear"]),
        ('causes "pump f', ['causes "pump failure"', 'causes "pump failure']),
        ("path pum", ['path "pump failure"', 'path "pump wear"', "path pump"]),
        ("what causes pump f", ["what causes pump failure"] * 2),
        ("causes ", ["causes leak", "causes pump failure", "causes pump wear"]),
    ],
)
def test_groups_complete_whole_phrases_the_largest_first(leaks, line, lines):
    commands.register_all()
    with closing(Session()) as session:
        session.path = leaks
        found = CommandCompleter(session).get_completions(Document(line), CompleteEvent())
        assert [line[: len(line) + each.start_position] + each.text for each in found] == lines
