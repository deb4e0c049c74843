import random
import shlex

import pytest

from whybase.errors import WhybaseError
from whybase.repl import commands
from whybase.repl.prompt.lines import commands_in, entries, is_complete, split_words

commands.register_all()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("causes pilot's error", ["causes", "pilot's", "error"]),
        ("causes the pilots' strike", ["causes", "the", "pilots'", "strike"]),
        ("find 'em", ["find", "'em"]),
        ("relate “It rained.” ‘He didn’t go.’", ["relate", "It rained.", "He didn’t go."]),
        ("relate 'It didn't rain.' \"\"", ["relate", "It didn't rain.", ""]),
        (r'relate "He said \"no\" twice."', ["relate", 'He said "no" twice.']),
        ('find a 6" pipe', ["find", "a", '6"', "pipe"]),
        ("""x --where="site = 'North'" """, ["x", "--where=site = 'North'"]),
        (r"open C:\data\new.db", ["open", r"C:\data\new.db"]),
    ],
)
def test_words_are_split_as_people_mean_them(line, words):
    assert split_words(line) == words


def test_whatever_the_shell_would_quote_comes_back():
    rng = random.Random(1)
    for _ in range(300):
        words = ["".join(rng.choices('ab -;"=', k=rng.randrange(6))) for _ in range(3)]
        assert split_words(shlex.join(words)) == words


def test_an_open_quote_is_an_error():
    with pytest.raises(WhybaseError, match="not closed"):
        split_words('choose "It rained')


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("  ", []),
        ("# a remark", []),
        ("-- a remark", []),
        ("info;", [["info"]]),
        ("whybase causes fire", [["causes", "fire"]]),
        ('what causes "hard landings"?', [["what", "causes", "hard landings", "?"]]),
        ("explain why it fell", [["explain", "why", "it", "fell"]]),
        ("select\xa0'a\xa0b'", [["sql", "--", "select 'a\xa0b'"]]),
        ("EXIT", [["quit"]]),
        (".schema words", [["tables", "words"]]),
        ("SELECT 'a;b'; select -1", [["sql", "--", "SELECT 'a;b';"], ["sql", "--", "select -1"]]),
        ("select 1; --json", [["sql", "--json", "--", "select 1;"]]),
        ("sql --csv select 'a  b';", [["sql", "--csv", "--", "select 'a  b';"]]),
        ("sql -p w 'a b' select :w;", [["sql", "-p", "w", "a b", "--", "select :w;"]]),
        ('sql "select 1" --json', [["sql", "select 1", "--json"]]),
        (
            "sql --write drop view a; drop view b;",
            [["sql", "--write", "--", "drop view a; drop view b;"]],
        ),
        ("sql --help", [["sql", "--help"]]),
    ],
)
def test_entries_become_commands(entry, expected):
    assert commands_in(entry) == expected


def test_sql_waits_for_its_semicolon_and_commands_do_not():
    typed = ["select 1", "select ';", "sql select 1", "select 1; -- done", "causes pilot's error"]
    assert list(map(is_complete, typed)) == [False, False, False, True, True]


def test_in_a_script_a_command_ends_sql_that_lacks_only_its_semicolon():
    script = ["select 1\n", "info\n", "select\n", "info\n", "\n", "from t;\n", "select 2"]
    assert list(entries(script)) == [
        (1, "select 1\n"),
        (2, "info\n"),
        (3, "select\ninfo\n\nfrom t;\n"),
        (7, "select 2"),
    ]
