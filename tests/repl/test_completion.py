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
        ("causes worn Bear|", ["bearing", "bearings"]),
        ('choose "The cavit|', ["cavitation"]),
        ("causes fire --by s|", ["site"]),
        ("tables word_c|", ["word_counts"]),
        ("select * from\n  causal_p|", ["causal_pairs"]),
        ("select ea| from temporal_pairs", ["earlier"]),
        ("select p.| from causal_pairs p join words w", ["cause", "effect", "count"]),
        ("sql --csv select * from words ord|", ["order by"]),
        ("select * from words where word = 'co|", []),
        ("nothing |", []),
    ],
)
def test_completions(complete, line, completions):
    assert complete(line) == completions
