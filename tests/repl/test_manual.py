"""Runs what the manual shows."""

import re
import runpy
import shlex
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import click
import pytest

from whybase import schema
from whybase.repl import commands
from whybase.repl.registry import cli
from whybase.repl.session import Session

ROOT = Path(__file__).parents[2]
commands.register_all()


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def words_of(output):
    """Without the spacing and the bars, which depend on the terminal's width."""
    return " ".join(re.sub("[█-▏]", "", output).split())


def leaves(group, prefix=""):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from leaves(command, f"{name} ")
        else:
            yield prefix + name, command


COMMANDS = dict(leaves(cli))
RECIPES = blocks("sql.md", "sql")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_in_the_manual(name):
    manual = page("commands.md")
    assert re.search(rf"`{name}[ `]", manual)
    for option in COMMANDS[name].params:
        if isinstance(option, click.Option) and not option.hidden:
            assert re.search(rf"{max(option.opts, key=len)}(?![\w-])", manual)


def test_the_manual_has_no_option_that_the_program_lacks():
    options = {"--help", "--version"}
    for command in COMMANDS.values():
        options.update(*(option.opts + option.secondary_opts for option in command.params))
    assert set(re.findall(r"--[a-z][\w-]+", page("commands.md"))) <= options


@pytest.mark.parametrize("name", COMMANDS)
def test_help_gives_examples_that_parse(whybase, name):
    command, shown = COMMANDS[name], whybase("help", *name.split()).out
    assert command.examples
    for example in command.examples:
        assert example in shown
        assert example.startswith(name)
        command.make_context(name, shlex.split(example.removeprefix(name)), obj=Session())


def test_the_schema_page_is_fresh_and_whole():
    generated = runpy.run_path(str(ROOT / "docs" / "generate.py"))["schema_page"]()
    assert page("schema.md") == generated, "Run: python docs/generate.py"
    assert len(blocks("schema.md", "sql")) == len(schema.objects())


@pytest.mark.parametrize("recipe", RECIPES, ids=range(len(RECIPES)))
def test_a_recipe_finds_rows_in_whybase_and_in_plain_sqlite(whybase, reports_db, recipe):
    rows = whybase("-k", reports_db, "sql", recipe, "--json").json
    assert rows
    with closing(sqlite3.connect(reports_db)) as plain:
        assert plain.execute(recipe).fetchall() == [tuple(row.values()) for row in rows]


@pytest.mark.skipif(not shutil.which("sqlite3"), reason="needs the sqlite3 shell")
def test_the_recipes_run_in_the_sqlite3_shell(reports_db):
    shell = ["sqlite3", "-readonly", "-bail", reports_db]
    run = subprocess.run(shell, input="".join(RECIPES), capture_output=True, encoding="utf-8")
    assert (run.returncode, run.stderr) == (0, "")
    assert "Poor lubrication led to a worn bearing" in run.stdout


@pytest.mark.parametrize("pages", [["../README.md"], ["tutorial.md", "sql.md"]], ids="+".join)
def test_the_manual_prints_what_it_shows(whybase, tmp_path, monkeypatch, pages):
    """In the output shown, "..." stands for anything. An install line's commands run first."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for line in re.findall(r"&& whybase ([^&\n]+)", "".join(blocks(pages[0], "sh"))):
        assert whybase(*shlex.split(line)).status == 0, line
    transcripts = [transcript for name in pages for transcript in blocks(name, "console")]
    assert transcripts
    for transcript in transcripts:
        typed = re.findall(r"^(?:\$ whybase|reports>) (.*)", transcript, re.MULTILINE)
        if transcript.startswith("reports>"):
            runs = [whybase("-k", "reports.db", stdin="\n".join(typed))]
        else:
            runs = [whybase(*shlex.split(line)) for line in typed]
        assert [run.status for run in runs] == [0] * len(runs), transcript
        printed = words_of("".join(run.err + run.out for run in runs))
        shown = re.sub(r"(?m)^(?:\$|reports>) .*", "...", transcript)
        for piece in map(words_of, shown.split("...")):
            assert piece in printed
            printed = printed.partition(piece)[2] if piece else printed


@pytest.mark.parametrize(
    "path", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_every_link_leads_to_a_file(path):
    targets = re.findall(r"\]\((?!http)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
