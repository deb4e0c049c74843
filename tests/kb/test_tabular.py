import copy
import json
import pickle
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from whybase import KnowledgeBase, WhybaseError
from whybase.choice import Choice, Pair
from whybase.choice.questions import Question
from whybase.relations import SentencePair, TextRelations

FROST, RUST, FLOOD = "Frost caused the leak.", "Rust led to a leak.", "The leak caused a flood."
LINKS = {FROST: "Frost > the leak", RUST: "Rust > a leak", FLOOD: "The leak > a flood"}
DOCUMENTS = [
    {"id": "a", "year": 2023, "text": FROST},
    {"id": "b", "year": 2024, "text": RUST},
    {"id": "c", "year": 2024, "text": FLOOD},
    {"id": "d", "text": "The sky was clear."},
]
ARGUMENTS = {
    **dict.fromkeys(["causes", "effects", "before", "after", "sketch", "find"], ("leak",)),
    **dict.fromkeys(["overview", "edges", "document_causes", "categories", "aliases"], ()),
    **dict.fromkeys(["tables", "fields", "phrases", "questions", "credits", "info"], ()),
    "ask": ("What causes a leak?",),
    "choose": ("There was a leak.", "There was a frost.", "The sky was clear."),
    "quotes": ("causal_pmi", Pair("frost", "leak", 1.0)),
    "relate": ("It rained.", "The road was wet."),
    "relate_text": ("It rained. The road was wet.",),
    "paths": ("frost", "flood"),
    "show": ("a",),
    "sql": ("SELECT 1",),
    "words": ("f",),
}
NOT_TABLES = {"open", "path", "snapshot", "close", "setting", "subject_of", "timeline"}
NOT_TABLES |= {"stream_sql"}


@pytest.fixture(scope="module")
def kb(build_kb):
    return build_kb(DOCUMENTS, links=LINKS)


def table(result):
    """A result's DataFrame: its columns with their types, and then its rows."""
    frame = result.to_pandas()
    columns = " ".join(f"{name}:{dtype}" for name, dtype in frame.dtypes.items())
    return [columns, *frame.astype(object).where(frame.notna(), None).to_numpy().tolist()]


def shown(result):
    """What a reader sees: the text of each paragraph, and of each row with bars after its cells."""
    parts, parser = [], HTMLParser()
    parser.handle_data = parts.append
    parser.handle_endtag = lambda tag: parts.append("|" * (tag in ("td", "th")))
    parser.feed(result._repr_html_())
    return list(filter(None, "".join(parts).splitlines()))


def test_every_result_draws_itself_and_converts(kb):
    results = {name: getattr(kb, name)(*arguments) for name, arguments in ARGUMENTS.items()}
    results["compare"] = kb.compare(where="year = 2024")
    results["evidence"] = kb.evidence(results["causes"].answers[0])
    assert {name for name in vars(KnowledgeBase) if name[0] != "_"} - NOT_TABLES == set(results)
    for name, result in results.items():
        assert shown(result), name
        assert set(map(str, result.to_pandas().dtypes)) <= {"string", "Int64", "float64", "boolean"}


def test_causes_in_a_notebook(kb):
    assert shown(kb.causes("leak", where="year > 2000", stated=True)) == [
        "Causes of leak",
        "where year > 2000 · stated links only",
        "Documents searched: 3 · mentioning it: 3 · with an answer: 2",
        "Counted: leak (2)",
        "phrase|count|documents|kind|sentence|document|stated|implied|thin|",
        f"frost|1|1|stated|{FROST}|a|1|0|yes|",
        f"rust|1|1|stated|{RUST}|b|1|0|yes|",
    ]


def test_causes_as_a_frame_have_the_same_types_with_no_rows(kb):
    columns = (
        "phrase:string count:Int64 documents:Int64 kind:string of:string sentence:string "
        "document:string stated:Int64 implied:Int64 thin:boolean"
    )
    assert table(kb.effects("frost")) == [
        columns,
        ["leak", 1, 1, "stated", "frost", FROST, "a", 1, 0, True],
    ]
    assert table(kb.causes("volcano")) == [columns]


def test_a_breakdown_has_a_row_for_each_group(kb):
    assert table(kb.causes("flood", by="year", where="year > 2000")) == [
        "year:string documents:Int64 mentions:Int64 explained:Int64 unknown:Int64 "
        "in_sequence:Int64 leak:Int64 rate:float64 leak (rate):float64",
        ["2023", 1, 0, 0, 0, 0, 0, 0.0, 0.0],
        ["2024", 2, 1, 1, 0, 0, 1, 0.5, 0.5],
    ]


def test_evidence_has_the_words_of_each_end(kb):
    assert table(kb.evidence(kb.causes("flood").answers[0])) == [
        "cause:string effect:string sentence:string document:string kind:string pattern:string "
        "hedged:boolean score:float64",
        ["The leak", "a flood", FLOOD, "c", "stated", "caused", False, 1.0],
    ]


def test_a_document_shows_its_text_and_its_links(kb):
    assert shown(kb.show("a")) == [
        "a",
        "year: 2023",
        FROST,
        "Links",
        "cause|effect|kind|stance|pattern|score|",
        "frost|leak|stated|asserted|caused|1.00|",
    ]
    assert table(kb.show("a"))[1:] == [
        ["a", "frost", "leak", "stated", "asserted", "caused", 1.0, FROST]
    ]


def test_a_sketch_has_a_row_for_each_answer(kb):
    assert table(kb.sketch("leak"))[1:] == [
        ["causes", "frost", 1, 1, FROST, "a", 1, 0, True],
        ["causes", "rust", 1, 1, RUST, "b", 1, 0, True],
        ["effects", "flood", 1, 1, FLOOD, "c", 1, 0, True],
    ]


def test_a_field_with_a_gap_stays_whole_numbers(kb):
    assert table(kb.document_causes()) == [
        "document:string cause:string effect:string kind:string document_id:Int64 "
        "count_once:Int64 year:Int64",
        ["a", "frost", "leak", "stated", 1, 1, 2023],
        ["b", "rust", "leak", "stated", 2, 1, 2024],
        ["c", "leak", "flood", "stated", 3, 1, 2024],
        ["d", None, None, None, 4, 1, None],
    ]


def test_a_choice_has_a_row_for_each_alternative():
    question = Question("It leaked.", ("It sang.", "It froze."), "cause")
    assert shown(Choice(2, 0.75, False, {}, (), "default", question, ("A note.",))) == [
        "premise|ask|alternative|text|probability|chosen|close_call|",
        "It leaked.|cause|1|It sang.|0.25|no|no|",
        "It leaked.|cause|2|It froze.|0.75|yes|no|",
        "A note.",
    ]


def test_a_text_has_a_row_for_each_two_sentences():
    shares = {"temporal": 0.4, "expansion": 0.3, "contingency": 0.2, "comparison": 0.1}
    pair = SentencePair("One.", "Two.", "temporal", shares, None, True)
    assert table(TextRelations((pair,), "default", False, ())) == [
        "first:string second:string relation:string written_marker:string "
        "comparison:float64 contingency:float64 expansion:float64 temporal:float64",
        ["One.", "Two.", "temporal", None, 0.1, 0.2, 0.3, 0.4],
    ]


def test_sql_takes_its_types_from_its_values(kb):
    query = "SELECT 1 a, 1 a, 'x' b, 1 c, x'ff' d UNION ALL SELECT NULL, 0.5, NULL, 'y', NULL"
    assert table(kb.sql(query)) == [
        "a:Int64 a_2:float64 b:string c:object d:object",
        [1, 1.0, "x", 1, b"\xff"],
        [None, 0.5, None, "y", None],
    ]
    assert table(kb.sql("SELECT 1 AS a WHERE 0")) == ["a:object"]
    assert shown(kb.sql("SELECT 1 AS a WHERE 0")) == ["Nothing found."]


def test_text_stays_text(kb):
    rows = kb.sql('SELECT ? AS "<b>"', ["<script>$5 & \\(x\\) $6\x1b"])
    assert rows._repr_html_().splitlines() == [
        '<div class="tex2jax_ignore mathjax_ignore">',
        '<table class="dataframe"><thead><tr><th style="text-align:left">&lt;b&gt;</th></tr>'
        "</thead><tbody>",
        '<tr><td style="text-align:left">&lt;script&gt;<span>$</span>5 &amp; <span>\\</span>(x'
        "<span>\\</span>) <span>$</span>6␛</td></tr>",
        "</tbody></table>",
        "</div>",
    ]
    assert kb.causes("<i>$leak$")._repr_html_().splitlines()[1] == (
        "<p><strong>Causes of &lt;i&gt;<span>$</span>leak<span>$</span></strong></p>"
    )


def test_a_notebook_shows_only_the_start_and_a_frame_has_it_all(kb):
    rows = kb.sql("SELECT value FROM json_each(?)", [json.dumps(["x" * 600, *range(1, 1200)])])
    assert shown(rows) == [
        "value|",
        "x" * 500 + "…|",
        *(f"{number}|" for number in range(1, 60)),
        "The first 60 of 1,200 rows.",
    ]
    assert table(rows)[1:] == [["x" * 600], *([number] for number in range(1, 1200))]


def test_lists_stay_lists(kb):
    rows = kb.sql("SELECT 1 AS a")
    assert isinstance(rows, list)
    assert (rows, repr(rows), json.dumps(rows)) == ([{"a": 1}], "[{'a': 1}]", '[{"a": 1}]')
    rows.append({"b": "x"})
    assert table(rows) == ["a:Int64 b:string", [1, None], [None, "x"]]
    assert isinstance(kb.show("a"), tuple)
    for result in (rows, kb.show("a"), kb.words("f")):
        assert pickle.loads(pickle.dumps(result)) == copy.deepcopy(result) == result


def test_without_pandas_the_error_names_the_fix(kb, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(WhybaseError) as raised:
        kb.causes("leak").to_pandas()
    assert str(raised.value) == "to_pandas() needs pandas. Install it with: pip install pandas"


def test_asking_and_drawing_do_not_import_pandas(kb):
    script = (
        "import sys, whybase;"
        "whybase.KnowledgeBase.open(sys.argv[1]).causes('leak')._repr_html_();"
        "print('pandas' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script, kb.path], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("False\n", "")
