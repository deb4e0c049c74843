import pytest

from whybase import KnowledgeBase, WhybaseError
from whybase.answers import find, show
from whybase.ingest import pack

TEXTS = [
    "The heat wave caused a drought. It didn’t rain. Heat-waves do not last.",
    "They felt the heat. Waves broke. He didn't swim.",
]


@pytest.fixture(scope="module")
def kb(build_kb):
    return build_kb([{"id": f"D{n}", "n": n, "text": text} for n, text in enumerate(TEXTS)])


def matches(result):
    return [hit.sentence[slice(*hit.span)] for hit in result.hits]


@pytest.mark.parametrize("words", ["heat-wave", "HEAT WAVES", '"heat wave"*'])
def test_words_are_found_side_by_side_within_a_sentence(kb, words):
    result = find(kb.store, words)
    assert matches(result) == ["heat wave", "Heat-waves"]
    assert (result.count, result.documents) == (2, 1)


def test_a_participle_that_is_filed_as_an_adjective_is_an_inflection(build_kb):
    kb = build_kb(
        ["He strained it. The strain told. A strainer. A tire. He was tired."], parse=False
    )
    assert matches(kb.find("strain")) == matches(kb.find("strained")) == ["strained", "strain"]
    assert matches(kb.find("he strains")) == ["He strained"]
    assert matches(kb.find("tire")) == ["tire"]


def test_a_contraction_finds_only_itself(kb):
    assert matches(find(kb.store, "didn't")) == ["didn’t", "didn't"]


def test_limit_and_where_narrow_the_hits(kb):
    limited = find(kb.store, "heat", limit=1)
    assert (len(limited.hits), limited.count) == (1, 3)
    assert [hit.document for hit in find(kb.store, "heat", where="n = 1").hits] == ["D1"]
    with pytest.raises(WhybaseError, match="limit"):
        find(kb.store, "heat", limit=-1)


def test_a_misspelling_gets_a_suggestion(kb):
    assert find(kb.store, "drougth").suggestions == ("drought",)


def test_a_packed_file_searches_the_sentences_that_it_kept(kb, tmp_path):
    pack(kb.path, tmp_path / "packed.db")
    with KnowledgeBase.open(tmp_path / "packed.db") as packed:
        result = find(packed.store, "heat wave")
    assert matches(result) == ["heat wave"]
    assert "packed" in result.notes[0]


def test_show_places_each_link_in_its_sentence(kb):
    (document,) = show(kb.store, "d0")
    (link,) = document.links
    sentence = document.sentences[link.effect_at.sentence].text
    assert (link.kind, link.stance) == ("stated", "asserted")
    assert (link.cause, link.effect) == ("heat wave", "drought")
    assert sentence[slice(*link.effect_at.span)].endswith("drought")
    with pytest.raises(WhybaseError, match="D0, D1"):
        show(kb.store, "D7")
