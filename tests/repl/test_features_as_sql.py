"""What `why --sql` prints, and what docs/sql.md works by hand, is what whybase computes."""

import re
import shlex
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from whybase import KnowledgeBase
from whybase.choice.features import MODELS
from whybase.database.feature_queries import Query
from whybase.database.starter import starter_path
from whybase.database.user_sql import statements
from whybase.ingest.lexicons import import_lexicon

PAGE = (Path(__file__).parents[2] / "docs" / "sql.md").read_text(encoding="utf-8")
LINKS = {
    "Heavy rain caused a flood.": "Heavy rain > a flood",
    "Rain fell. A flood came.": "Rain fell ~> A flood came",
    "A spark caused a fire.": "A spark > a fire",
}
STORY = ["The river rose after it rained.", "We slept after we ate."]
QUESTION = "O'Neil's river rose in a bad flood.", "It rained.", "A spark flew."
ICY = "The road wasn't safe; it was icy.", "The van slid into a ditch."
needs_shell = pytest.mark.skipif(not shutil.which("sqlite3"), reason="needs the sqlite3 shell")


@pytest.fixture(scope="module")
def kb(build_kb, tmp_path_factory):
    kb = build_kb([*LINKS, *STORY], links=LINKS)
    pairs = tmp_path_factory.mktemp("pairs") / "pairs.csv"
    pairs.write_text("cause,effect\nrain,flood\n")
    import_lexicon(kb.path, "pairs", pairs)
    return kb


def without_functions(path):
    """A connection that refuses every function which SQLite 3.34 lacks and a feature might want."""
    connection = sqlite3.connect(path)
    connection.row_factory = sqlite3.Row
    connection.set_authorizer(
        lambda action, _, name, *__: (
            action == sqlite3.SQLITE_FUNCTION and name in ("ln", "log", "exp", "sqrt", "pow")
        )
    )
    return closing(connection)


def test_the_views_need_no_function(kb):
    # The links make 2 + 4 + 1 pairs of words. Rain opens 3 of them, and flood closes 4.
    with without_functions(kb.path) as plain:
        causal = "SELECT * FROM causal_pmi WHERE cause = 'rain' AND effect = 'flood'"
        events = "SELECT * FROM event_pmi WHERE earlier = 'rain'"
        forms = "SELECT * FROM word_forms WHERE form = 'heavy' OR form = 'fell' ORDER BY form"
        found = [tuple(row) for query in (causal, events, forms) for row in plain.execute(query)]
    assert found == [
        pytest.approx(("rain", "flood", 2, 1, 12 / 7, 0.15415068)),  # ln(2 * 7 / 12)
        pytest.approx(("rain", "rise", 1, 0.69314718)),  # ln(1 * 2 / 1)
        ("fell", "fall", "fell", "verb", 1),
        ("heavy", "heavy", "heavi", "adjective", 1),
    ]


@pytest.mark.parametrize("model", ["default", "svm_combined"])
def test_each_pasted_query_gives_its_features_value(whybase, kb, model):
    features = kb.choose(*QUESTION, model=model).features
    run = whybase(
        "-k", kb.path, "choose", *QUESTION, "--cause", "--model", model, "--json", "--sql"
    )
    sections = re.split(r"(?m)^-- (?:\d+\. )?(\w+), for alternative (\d).*", run.err)[1:]
    assert sorted(sections[::3]) == sorted(MODELS[model] * 2)
    in_python = {"same_topic", "related_words", "same_mood", "repeated_words"}
    with KnowledgeBase.open(kb.path) as fresh:
        for name, side, script in zip(sections[::3], sections[1::3], sections[2::3], strict=True):
            rows = [row for query in statements(script) for row in fresh.sql(query)]
            if name not in in_python:
                value = rows[0]["value"] if rows else 0
                assert value == pytest.approx(features[name].values[int(side) - 1])
                assert any(features[name].values)


def test_a_row_prints_its_own_queries_which_paste_into_the_repl(whybase, kb):
    asked = "-k", kb.path, "choose", "A flood.", "Rain.", "A spark.", "--cause"
    first_row = re.search(r"(?m)^1  (\w+) +1 ", whybase(*asked).out)[1]
    script = whybase(*asked, "--json", "--why-row", 1, "--sql").err
    assert re.findall(r"(?m)^-- 1\. (\w+), for alternative (\d)", script) == [
        (first_row, "1"),
        (first_row, "2"),
    ]
    pasted = whybase("-k", kb.path, stdin=script)
    assert (pasted.status, pasted.out.splitlines()[1].split("\t")[:2]) == (0, ["rain", "flood"])


def test_why_changes_between_evidence_and_sql(whybase, kb):
    lines = "choose flood rain spark --cause\nwhy 1\nwhy 1 --sql\nwhy 99 --sql"
    run = whybase("-k", kb.path, stdin=lines)
    assert run.out.index("rain → flood") < run.out.index("-- 1. ")
    assert "Pick one" in run.err


def test_other_answers_say_that_they_have_no_query(whybase, kb):
    in_repl = whybase("-k", kb.path, stdin="causes flood\nwhy 1 --sql")
    in_shell = whybase("-k", kb.path, "causes", "flood", "--why", "--sql")
    for run in (in_repl, in_shell):
        assert (run.status, "document_causes" in run.err) == (1, True)


def test_relates_queries_run_without_whybase(whybase):
    run = whybase("relate", *ICY, "--model", "best", "--json", "--why", "--sql")
    best = run.json["markers"][0]
    one_marker = whybase("relate", *ICY, "--json", "--why-row", 1, "--sql").err
    with without_functions(starter_path()) as plain:
        cosines, *families = (plain.execute(q).fetchall() for q in statements(run.err))
        pairs = plain.execute(one_marker).fetchall()
    assert (cosines[0]["marker"], len(families)) == (best["marker"], 4)
    assert [cosines[0]["tfidf"], pairs[0]["cosine"]] == pytest.approx([best["cosine"]] * 2)
    assert pairs[0]["share"] == pytest.approx(best["pairs"][0]["share"])
    assert "from the two texts: length, modality, mpn, negation, similarity." in run.err


def test_a_borrowed_answer_says_where_its_queries_run(whybase, kb):
    run = whybase("-k", kb.path, "relate", " ".join(ICY), "--why", "--sql")
    assert "-- The starter answered, so run this on the starter." in run.out


def test_pasted_parameters_stay_text(kb):
    awkward = ["it's", "x'); DROP TABLE words; --", ":lemmas", "\x1b[2J", "é", *["a b"] * 200]
    query = Query("word_frequencies", {"lemmas": [*awkward, "rain"]})
    assert [row["word"] for row in kb.sql(query.sql)] == ["rain"]
    assert query.sql.isascii()
    assert max(map(len, query.sql.splitlines())) <= 100


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


@needs_shell
def test_the_manual_works_by_hand_what_whybase_answers(whybase):
    shell = ["sqlite3", "-readonly", "-bail", "-header", "-column", starter_path()]
    run = subprocess.run(shell, input="".join(blocks("sqlite")), capture_output=True, text=True)
    assert (run.stderr, run.stdout.split()) == ("", "".join(blocks("text")).split())

    features, scores, [[_, cosine]] = (
        [line.split() for line in shown.splitlines()[2:]] for shown in blocks("text")
    )
    choice, relation = (whybase(*shlex.split(line)[1:], "--json").json for line in blocks("sh"))
    ours = choice["features"]
    assert {name: [float(a), float(b)] for name, a, b in features} == {
        name: [round(value, 4) for value in feature["values"]] for name, feature in ours.items()
    }
    margins = [sum(f["weight"] * f["values"][side] for f in ours.values()) for side in (0, 1)]
    assert [float(score) for _, score in scores] == [round(margin, 4) for margin in margins]
    assert choice["choice"] == 1
    (thus,) = (fit for fit in relation["markers"] if fit["marker"] == "thus")
    assert float(cosine) == round(thus["cosine"], 4)
