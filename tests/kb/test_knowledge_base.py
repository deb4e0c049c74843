"""Every method of the Python API, on a file small enough to work by hand."""

import _thread
import re
import shutil
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from inspect import signature
from pathlib import Path

import pytest

from whybase import KnowledgeBase, WhybaseError, ingest
from whybase.choice.bigrams import UnitIndex
from whybase.ingest.choice import evaluate_choose, train_choose
from whybase.ingest.relations import evaluate_relate

DOCUMENTS = [
    {"id": "a", "year": 2023, "text": "Frost caused a leak."},
    {"id": "b", "year": 2024, "text": "The leak was caused by frost."},
    {"id": "c", "year": 2024, "text": "Corrosion caused a leak."},
    {"id": "d", "year": 2024, "text": "A leak caused a fire."},
    {"id": "e", "year": 2023, "text": "The rope snapped and the crate fell."},
]
LINKS = {
    "Frost caused a leak.": "Frost > a leak",
    "The leak was caused by frost.": "frost > The leak",
    "Corrosion caused a leak.": "Corrosion > a leak",
    "A leak caused a fire.": "A leak > a fire",
}
QUESTION = """{"idx": 1, "premise": "A leak.", "choice1": "A rope.", "choice2": "Frost.",
"question": "cause", "label": 1}""".replace("\n", " ")
METHODS = [name for name in vars(KnowledgeBase) if not name.startswith("_")]


@pytest.fixture(scope="module")
def kb(build_kb):
    return build_kb(DOCUMENTS, links=LINKS)


@pytest.fixture
def copy(kb, tmp_path):
    with KnowledgeBase.open(shutil.copy(kb.path, tmp_path / "copy.db")) as opened:
        yield opened


@pytest.fixture
def questions(tmp_path):
    (tmp_path / "questions.jsonl").write_text(QUESTION)
    return tmp_path / "questions.jsonl"


def counts(answers):
    return [(answer.phrase, answer.documents) for answer in answers]


def test_every_method_is_tested_here():
    source = Path(__file__).read_text(encoding="utf-8")
    assert [name for name in METHODS if not re.search(rf"\.{name}\b", source)] == []


def test_every_keyword_is_spelt_out():
    methods = [getattr(KnowledgeBase, name) for name in METHODS if name != "path"]
    functions = [getattr(ingest, name) for name in ingest.__all__]
    assert [each for each in methods + functions if "**" in str(signature(each))] == []


def test_compare(kb):
    found = kb.compare("what causes leaks?", where="year = 2023")
    assert (found.phrase, found.sizes) == ("leaks", (2, 3))
    assert sorted(counts(found.answers)) == [("corrosion", (0, 1)), ("frost", (1, 1))]


def test_causes_and_its_options(kb):
    assert counts(kb.causes("leak").answers) == [("frost", 2), ("corrosion", 1)]
    assert counts(kb.causes("leak", 1, "year = 2023").answers) == [("frost", 1)]
    groups = kb.causes("leak", by="year").groups
    assert sorted(group.coverage.explained for group in groups) == [1, 2]
    (leak,) = kb.causes("fire", depth=2, examples=0).answers
    assert (counts(leak.answers), leak.evidence) == ([("frost", 2), ("corrosion", 1)], ())


def test_a_question_in_words(kb):
    assert kb.ask("What causes a leak?", where="year = 2023") == kb.causes(
        "leak", where="year = 2023"
    )
    assert kb.subject_of("what does frost lead to?") == "frost"


def test_categories_aliases_and_each_documents_causes(copy):
    ingest.group(copy.path, "Decay", ["frost", "rust"])
    ingest.alias(copy.path, "corrosion", "rust")
    assert [(c.name, c.phrases, c.as_cause) for c in copy.categories()] == [
        ("Decay", ("frost", "rust"), 3)
    ]
    assert [(a.word, a.phrase, a.links) for a in copy.aliases()] == [("corrosion", "rust", 1)]
    rows = copy.document_causes(where="year = 2023")
    assert [(row.document, row.cause, row.fields) for row in rows] == [
        ("a", "Decay", {"year": 2023}),
        ("e", None, {"year": 2023}),
    ]


def test_the_ways_in(kb):
    assert (
        kb.questions() == kb.overview().questions == ("causes leak", "causes fire", "effects frost")
    )
    assert kb.phrases("F") == {"frost": 2, "fire": 1}
    assert kb.phrases(limit=1) == {"leak": 4}


def test_effects_before_and_after(kb):
    assert counts(kb.effects("frost").answers) == [("leak", 2)]
    assert counts(kb.before("the crate fell").answers) == [("rope snap", 1)]
    assert counts(kb.after("the rope snapped").answers) == [("crate fall", 1)]


def test_evidence_pages_through_all_that_an_answer_counts(kb):
    frost = kb.causes("leak", examples=0).answers[0]
    everything = kb.evidence(frost)
    cited = {item.document: item.sentence[slice(*item.cause_span)] for item in everything}
    assert cited == {"a": "Frost", "b": "frost"}
    assert kb.evidence(frost, limit=1) + kb.evidence(frost, offset=1) == everything
    assert (kb.evidence(frost, wording="frost"), kb.evidence(frost, wording="ice")) == (
        everything,
        (),
    )
    with KnowledgeBase.open(kb.path) as again:
        assert again.evidence(frost) == everything


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_evidence_is_refused_once_the_file_has_changed(copy, journal):
    with closing(sqlite3.connect(copy.path)) as connection:
        connection.execute(f"PRAGMA journal_mode = {journal}")
    (leak,) = copy.causes("fire").answers
    ingest.remove(copy.path, ["d", "e"], workers=1)
    ingest.build(copy.path, [{"id": "z", "text": "Dust caused a cough."}], workers=1)
    with pytest.raises(WhybaseError, match="Ask the question again"):
        copy.evidence(leak)
    (dust,) = copy.causes("cough").answers
    assert [item.document for item in copy.evidence(dust)] == ["z"]


def test_sketch_paths_and_edges(kb):
    sketch = kb.sketch("leak", limit=1)
    assert (sketch.count, counts(sketch.causes + sketch.effects)) == (
        4,
        [("frost", 2), ("fire", 1)],
    )
    (chain,) = kb.paths("frost", "fire").paths
    assert [(s.cause, s.effect) for s in chain.steps] == [("frost", "leak"), ("leak", "fire")]
    assert kb.paths("frost", "fire", where="year = 2023").paths == ()
    assert [(edge.cause, edge.effect, edge.count) for edge in kb.edges(2)] == [("frost", "leak", 2)]
    assert {edge.cause for edge in kb.edges(where="year = 2023")} == {"frost"}


def test_find_show_and_words(kb):
    assert [hit.document for hit in kb.find("leaks", where="year = 2024").hits] == ["b", "c", "d"]
    (document,) = kb.show("c")
    assert document.metadata == {"year": 2024}
    assert [(link.cause, link.effect) for link in document.links] == [("corrosion", "leak")]
    assert list(kb.words("C", limit=2).items()) == [("caused", 4), ("corrosion", 1)]
    assert kb.words("th") == {}


def test_choose_and_quotes(kb):
    choice = kb.choose("A leak.", "A rope.", "Corrosion.")
    assert choice.choice == 2
    (pair,) = choice.features["causal_links"].pairs[1]
    assert [quote.document for quote in kb.quotes("causal_links", pair)] == ["c"]


def test_relate_and_relate_text(kb):
    relation = kb.relate("It froze.", "As a result, the pipe burst.")
    assert (relation.relation, relation.from_starter) == ("contingency", True)
    pairs = kb.relate_text("It froze. However, it held. Later, it burst.").pairs
    assert [pair.relation for pair in pairs] == ["comparison", "temporal"]


def test_sql_and_tables(kb):
    query = "SELECT name FROM documents WHERE name > ? ORDER BY name"
    assert kb.sql(query, ["c"]) == [{"name": "d"}, {"name": "e"}]
    columns, rows = kb.stream_sql(query, ["c"])
    assert (columns, list(map(tuple, rows))) == (["name"], [("d",), ("e",)])
    assert kb.tables()["settings"] == ["name", "value"]


def test_info_and_its_parts(kb):
    info = kb.info()
    assert (info.documents, info.sentences, info.words, info.causal_pairs) == (5, 5, 26, 3)
    assert kb.fields() == info.fields == ["year"]
    assert (kb.timeline(), kb.timeline("year = 2024")) == ("year(year)", None)
    assert (kb.setting("documents"), kb.setting("absent", 7)) == (5, 7)
    with KnowledgeBase.open() as starter:
        assert any("Wikipedia" in credit.name for credit in starter.credits())


def test_a_snapshot_keeps_writers_out_until_it_ends(copy):
    with closing(sqlite3.connect(copy.path, timeout=0)) as writer:
        with copy.snapshot():
            copy.causes("leak")
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                writer.execute("CREATE TABLE mine (a)")
        writer.execute("CREATE TABLE mine (a)")
    assert copy.info().own_tables == ["mine"]


def test_a_closed_file_says_so(copy, questions):
    copy.close()
    for call in (copy.info, lambda: copy.sql("SELECT 1"), lambda: evaluate_choose(copy, questions)):
        with pytest.raises(WhybaseError, match="is closed"):
            call()


def test_another_thread_is_told_to_open_its_own(kb):
    def ask_its_own():
        with KnowledgeBase.open(kb.path) as own:
            return counts(own.effects("frost").answers)

    with ThreadPoolExecutor(1) as other:
        for call in (kb.info, kb.close):
            with pytest.raises(WhybaseError, match="another thread"):
                other.submit(call).result()
        assert other.submit(ask_its_own).result() == [("leak", 2)]


def test_ctrl_c_inside_an_sql_function_is_not_taken_for_damage(copy, questions, monkeypatch):
    def press_ctrl_c(*_):
        _thread.interrupt_main()
        return 1

    monkeypatch.setattr(UnitIndex, "joint_count", press_ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        train_choose(copy.path, questions)
    with pytest.raises(KeyboardInterrupt):
        copy.choose("A leak.", "A rope.", "Frost.", model="bigram_pmi")
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    assert copy.choose("A leak.", "A rope.", "Frost.").choice == 2


def test_evaluation_takes_a_knowledge_base_its_store_or_a_path(kb, questions, tmp_path):
    pairs = tmp_path / "pairs.csv"
    pairs.write_text("first,second,label\nIt froze.,The pipe burst.,contingency\n")
    for source in (kb, kb.store, kb.path, str(kb.path)):
        assert evaluate_choose(source, questions).accuracy == 1
        assert evaluate_relate(source, pairs).n == 1
