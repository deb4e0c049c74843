"""Stated and implied links, and links across sentences, in every command that shows them."""

import csv

import pytest

from whybase import KnowledgeBase
from whybase.ingest import check, pack

FAR = "The seal split. Nobody was there. The floor flooded."
LINKS = {
    "The floor flooded because the seal split.": "the seal split > The floor flooded",
    f"It was late. {FAR}": "The seal split ~> The floor flooded",
    "Rain came in and the floor flooded.": "Rain came in ~> the floor flooded",
    "Age made the seal split.": "Age > the seal split",
    "A fire began. The cause is unknown.": "? > A fire",
}


@pytest.fixture(scope="module")
def kb(build_kb):
    return build_kb([{"id": f"K{n}", "text": text} for n, text in enumerate(LINKS)], links=LINKS)


def kinds(result):
    return [(answer.phrase, answer.stated, answer.implied) for answer in result.answers]


def test_answers_count_both_kinds_or_only_the_stated(kb):
    both, stated = kb.causes("flood"), kb.causes("flood", stated=True)
    assert kinds(both) == [("seal split", 1, 1), ("rain came in", 0, 1)]
    assert kinds(stated) == [("seal split", 1, 0)]
    assert (both.coverage.explained, stated.coverage.explained) == (3, 1)
    assert [item.kind for item in both.answers[0].evidence] == ["stated", "implied"]
    assert kinds(kb.effects("age", depth=2, stated=True).answers[0]) == [("floor flooded", 1, 0)]


@pytest.mark.parametrize(
    "command", ["causes flood", "effects rain", "sketch flood", "path rain flood", "export"]
)
def test_stated_leaves_implied_links_out_of_a_command(whybase, kb, command):
    arguments = ["-k", kb.path, *command.split(), "--json"]
    assert '"implied": 1' in whybase(*arguments).out
    run = whybase(*arguments, "--stated")
    assert (run.status, '"implied": 1' in run.out) == (0, False)


def test_the_kind_stands_beside_the_evidence(whybase, kb, tmp_path):
    out = " ".join(whybase("-k", kb.path, "causes", "flood", "--why").out.split())
    for shown in ["K0 · stated: because", "K2 · implied", "(1 stated, 1 implied)"]:
        assert shown in out
    assert "Stated causes" not in out
    assert "Stated causes" in whybase("-k", kb.path, "causes", "flood", "--stated").out
    assert "implied" in whybase("-k", kb.path, "show", "K1").out

    rows = csv.DictReader(whybase("-k", kb.path, "causes", "flood", "--csv").out.splitlines())
    assert [(row["kind"], row["stated"], row["implied"]) for row in rows][:2] == [
        ("stated", "1", "1"),
        ("implied", "0", "1"),
    ]
    for name, options in {"both.html": [], "stated.html": ["--stated"]}.items():
        whybase("-k", kb.path, "report", "flood", "-o", tmp_path / name, *options)
        page = (tmp_path / name).read_text(encoding="utf-8")
        assert ("K0 · stated" in page, "K1 · implied" in page) == (True, not options)


def test_a_link_across_sentences_shows_them_all_even_when_packed(kb, tmp_path):
    pack(kb.path, tmp_path / "packed.db")
    for path in (kb.path, tmp_path / "packed.db"):
        assert check(path, workers=1).ok
        with KnowledgeBase.open(path) as opened:
            item = opened.causes("flood").answers[0].evidence[1]
            assert (item.sentence, item.cause_span, item.effect_span) == (FAR, (0, 14), (34, 51))
            query = "SELECT cause_text, sentence, kind FROM causal_links WHERE document = 'K1'"
            assert opened.sql(query) == [
                {"cause_text": "The seal split", "sentence": FAR, "kind": "implied"}
            ]
            assert opened.sql("SELECT sentence FROM unknown_causes") == [
                {"sentence": "A fire began. The cause is unknown."}
            ]
            (document,) = opened.show("K1")
            cause_at = document.links[0].cause_at
            assert document.sentences[cause_at.sentence].text == "The seal split."


def test_a_file_without_text_keeps_the_kinds(kb, tmp_path):
    pack(kb.path, tmp_path / "packed.db", text=False, min_documents=1)
    with KnowledgeBase.open(tmp_path / "packed.db") as packed:
        assert kinds(packed.causes("flood")) == kinds(kb.causes("flood"))
        assert kinds(packed.causes("flood", stated=True)) == [("seal split", 1, 0)]


def test_the_papers_causal_count_takes_stated_links_only(kb):
    choice = kb.choose("The floor.", "The seal.", "The rain.", model="svm_combined")
    seal, rain = choice.features["causal_count"].pairs
    assert ([pair.count for pair in seal], list(rain)) == ([1], [])
    assert [quote.document for quote in kb.quotes("causal_count", seal[0], limit=5)] == ["K0"]
