import os
import shutil
from contextlib import closing

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from whybase.ingest import build
from whybase.repl import commands
from whybase.repl.output.result import Result
from whybase.repl.prompt import editor, loop
from whybase.repl.session import Session

ENTER, CTRL_C, CTRL_D = "\r", "\x03", "\x04"


def test_a_script_has_no_banner_and_fails_if_a_line_did(whybase):
    run = whybase(stdin="select 'a;b' as x;\nselect nope;\nselect\n  2 as y;\n")
    assert (run.status, run.out) == (1, "x\na;b\ny\n2\n")
    assert run.err.startswith("Error on line 2: SQL failed: no such column: nope.")
    assert run.err.count("\n") == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_as_windows_saves_it(whybase, encoding):
    script = "select 'café' as x;\r\n\r\nquit\r\nselect nope;\r\n"
    run = whybase(stdin=script.encode(encoding))
    if encoding.startswith("utf-8"):
        assert run == (0, "x\ncafé\n", "")
    else:
        assert (run.status, run.out, "UTF-8" in run.err) == (1, "", True)


@pytest.mark.parametrize("script", ['info --nope\nfind "open', 'find "open\ninfo --nope'])
def test_a_script_ends_with_its_highest_status(whybase, script):
    assert whybase(stdin=script).status == 2


def test_a_binary_line_is_one_error(whybase):
    run = whybase(stdin="select\0 1;\nselect 2 as a;\n")
    assert (run.status, run.out, "NUL" in run.err) == (1, "a\n2\n", True)


def test_a_result_left_unread_does_not_lock_the_file(whybase, reports_db, tmp_path, monkeypatch):
    path = shutil.copy(reports_db, tmp_path)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setattr("whybase.database.connection.WAIT_SECONDS", 1)
    run = whybase("-k", path, stdin="select * from dictionary;\nsql --write create table t (a);")
    assert (run.status, "The first 200 rows" in run.err) == (0, True)


def test_why_explains_the_last_answer_across_other_commands(whybase, reports_db):
    script = "causes pump failure --json\ninfo --json\nselect 'mark';\nwhy 1\n"
    run = whybase("-k", reports_db, stdin=script)
    assert "The pump failure resulted from a worn bearing." in run.out.partition("mark")[2]


def test_why_does_not_explain_an_older_question_after_a_failed_one(whybase, reports_db):
    run = whybase("-k", reports_db, stdin="causes fire\ncauses fall --by nothing\nwhy\n")
    assert "no answer to explain" in run.err


def test_why_turns_pages(capsys):
    session = Session()
    session.remember(Result(None, [], why=lambda row: (f"{row}.{n}" for n in range(25))))
    pages = []
    for turn in [
        lambda: session.why(3),
        session.more,
        lambda: session.why(3),
        lambda: session.why(3),
    ]:
        turn()
        out, err = capsys.readouterr()
        pages.append((out.split()[0], out.split()[-1], "`more`" in err))
    first = ("3.0", "3.9", True)
    assert pages == [first, ("3.10", "3.19", True), ("3.20", "3.24", False), first]


def test_evidence_beside_json_goes_to_stderr(whybase, reports_db):
    run = whybase("-k", reports_db, "causes", "pump failure", "--json", "--why-row", "1")
    assert run.json["answers"]
    assert "worn bearing" in run.err


def test_a_script_never_answers_from_the_wrong_file(whybase, reports_db):
    count = "select count(*) as n from documents;\n"
    run = whybase(stdin=f"open {reports_db}\n{count}open tpyo.db\n{count}")
    assert (run.status, run.out) == (1, "n\n50\n")


def test_a_session_sees_its_own_changes(whybase, reports_db, tmp_path):
    path = shutil.copy(reports_db, tmp_path)
    script = f"causes fire\nremove {path} R-001 --workers 1\nselect count(*) from documents;\n"
    assert whybase("-k", path, stdin=script).out.endswith("\n49\n")


def test_a_file_made_anew_is_opened_anew(reports_db, tmp_path):
    path = shutil.copy(reports_db, tmp_path / "copy.db")
    with closing(Session()) as session:
        assert session.knowledge_base(path).info().documents == 50
        path.unlink()
        build(path, ["Rain fell."], parse=False, workers=1)
        assert session.knowledge_base(path).info().documents == 1


def test_a_script_starts_with_the_file_of_the_environment(whybase, reports_db, monkeypatch):
    monkeypatch.setenv("WHYBASE_KB", str(reports_db))
    count = "select count(*) as n from documents;\n"
    assert whybase(stdin=f"{count}open\n{count}") == (0, "n\n50\nn\n0\n", "")


@pytest.fixture
def type_in(capsys, monkeypatch):
    """Types keys at the real prompt, and returns what the commands printed."""
    commands.register_all()
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("whybase.repl.prompt.editor.create_output", lambda **_: DummyOutput())

    def run(keys):
        with create_pipe_input() as keyboard, create_app_session(input=keyboard):
            keyboard.send_text(keys + CTRL_D)
            session = Session()
            assert loop.run(session) == 0
            session.close()
        return capsys.readouterr().out

    return run


def test_sql_runs_at_its_semicolon_or_an_empty_line_and_ctrl_c_drops_it(type_in):
    keys = f"select 1{ENTER}as a;{ENTER}select 2{ENTER}{CTRL_C}nope{ENTER}select 3 c{ENTER}{ENTER}"
    assert type_in(keys) == "a\n1\nc\n3\n"


def test_the_banner_offers_the_files_own_questions(build_kb, capsys):
    kb = build_kb(["Rust caused a leak."], links={"Rust caused a leak.": "Rust > a leak"})
    with closing(Session()) as session:
        session.path = kb.path
        editor.greet(session)
    assert capsys.readouterr().err.splitlines()[2:4] == ["  causes leak", "  effects rust"]


def test_history_is_kept_privately(type_in, tmp_path, monkeypatch):
    monkeypatch.setenv("WHYBASE_HOME", str(tmp_path))
    type_in(f"select 7 as a;{ENTER}")
    assert "select 7 as a;" in (tmp_path / "history").read_text()
    assert (tmp_path / "history").stat().st_mode & 0o777 == 0o600


def test_the_prompt_works_without_a_home(type_in, monkeypatch):
    monkeypatch.setenv("WHYBASE_HOME", f"{os.devnull}/home")
    assert type_in(f"select 7 as a;{ENTER}") == "a\n7\n"
