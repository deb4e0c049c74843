import pytest
from rich.text import Text

from whybase.ingest.workers.progress import Progress
from whybase.repl.output import terminal
from whybase.repl.output.progress_bar import StageBar

HOSTILE = "[sic] [/note] :smile: \x1b[31m \x9b2J \u202e"
SHOWN = "[sic] [/note] :smile: ␛[31m �2J �"


@pytest.mark.parametrize(
    "block", [HOSTILE, Text(HOSTILE, "bold"), terminal.table([HOSTILE], [[HOSTILE]])]
)
def test_text_is_shown_as_written_and_escapes_are_made_visible(capsys, block):
    terminal.show(block)
    assert set(capsys.readouterr().out.splitlines()) == {SHOWN}


def test_errors_are_harmless_too(whybase):
    assert SHOWN in whybase("-k", HOSTILE, "info").err
    assert SHOWN in whybase("sql", f"select `{HOSTILE}`").err


@pytest.mark.parametrize(
    "command",
    ["causes fire --why --by site", "causes fire --why-row 1", "find dust", "path dust fire"],
)
def test_evidence_is_harmless(whybase, hostile_db, command):
    run = whybase("-k", hostile_db, *command.split())
    assert "[sic] [/note] :smile:" in run.out
    assert "\x1b" not in run.out + run.err


def test_a_piped_sentence_is_not_wrapped(capsys):
    terminal.show("word " * 100)
    assert capsys.readouterr().out == " ".join(["word"] * 100) + "\n"


def test_bars():
    bars = [terminal.bar(share, 2).plain for share in (0, 0.001, 0.75, 1)]
    assert bars == ["  ", "▏ ", "█▌", "██"]


def test_a_log_gets_the_rate_and_the_time_left(capsys, monkeypatch):
    now = 0
    monkeypatch.setattr("whybase.repl.output.progress_bar.monotonic", lambda: now)
    bar = StageBar(as_log=True)
    for now in (0, 5, 20, 80):
        bar(Progress("Reading", 2_000 * now, now / 80))
    bar(Progress("Saving", 0, None))
    assert capsys.readouterr().err.splitlines() == [
        "Reading: 40,000 words, 2,000 words/s, 25%, 01:00 left",
        "Reading: 160,000 words, 2,000 words/s",
    ]


def test_only_all_is_a_hundred_percent():
    shares = [terminal.share(part, 1000) for part in (0, 1, 994, 996, 1000)]
    assert shares == ["0%", "<1%", "99%", ">99%", "100%"]
