"""Choosing an extractor, and reading long documents with one."""

import logging
import shutil

import pytest

from whybase import KnowledgeBase, WhybaseError
from whybase.ingest import build, check, merge, remove, upgrade
from whybase.ingest.links.extractors import EXTRACTORS, Extractor
from whybase.ingest.links.spans import Link, Span
from whybase.ingest.workers import batches, extraction, forecast

RUST = [{"id": "a", "text": "Rust caused a leak."}]
FROST = [{"id": "b", "text": "Frost caused a crack."}]


def setting(path, name):
    with KnowledgeBase.open(path) as kb:
        return kb.setting(name)


@pytest.fixture(scope="module")
def built(build_kb):
    return {"accurate": build_kb(RUST).path, "fast": build_kb(FROST, extractor="fast").path}


@pytest.fixture
def fast(built, tmp_path):
    return shutil.copy(built["fast"], tmp_path / "fast.db")


def test_a_file_keeps_its_extractor_until_an_upgrade_changes_it(built, fast):
    assert setting(built["accurate"], "extractor") == "accurate"
    assert not any("upgrade" in note for note in build(fast, RUST, workers=1).notes)
    assert setting(fast, "extractor") == "fast"
    before = fast.read_bytes()
    with pytest.raises(WhybaseError, match=r"upgrade .* --extractor accurate"):
        build(fast, ["Hail caused a dent."], extractor="accurate")
    assert fast.read_bytes() == before
    assert upgrade(fast, extractor="accurate", workers=1).causal_links == 2
    assert setting(fast, "extractor") == "accurate"


def test_files_of_two_extractors_are_not_merged(built, tmp_path):
    with pytest.raises(WhybaseError, match=r"upgrade .* --extractor accurate"):
        merge(tmp_path / "both.db", built.values(), workers=1)
    assert list(tmp_path.iterdir()) == []


def test_links_of_two_versions_of_a_model_are_never_mixed_silently(fast, monkeypatch):
    monkeypatch.setitem(EXTRACTORS, "fast", EXTRACTORS["fast"]._replace(prepare=lambda: "newer"))
    for documents in (RUST, ["Hail caused a dent."]):
        assert "whybase upgrade" in build(fast, documents, workers=1).notes[-1]


def test_an_upgrade_with_an_extractor_reads_unparsed_text(tmp_path):
    build(tmp_path / "kb.db", RUST, parse=False, workers=1)
    assert upgrade(tmp_path / "kb.db", extractor="fast", workers=1).causal_links == 1


def test_options_that_contradict_an_extractor_are_refused(fast):
    with pytest.raises(WhybaseError, match="accurate, fast, patterns"):
        build(fast, RUST, extractor="best")
    with pytest.raises(WhybaseError, match="--no-parse"):
        build(fast, RUST, extractor="fast", parse=False)
    with pytest.raises(WhybaseError, match="--keep-links"):
        upgrade(fast, extractor="accurate", keep_links=True)


def test_only_reading_links_needs_a_model(fast, tmp_path, monkeypatch):
    for name in list(EXTRACTORS):
        monkeypatch.delitem(EXTRACTORS, name)
    build(fast, RUST, parse=False, workers=1)
    assert remove(fast, ["a"], workers=1) == 1
    assert merge(tmp_path / "copy.db", [fast], workers=1) == 1
    assert setting(tmp_path / "copy.db", "extractor") == "fast"
    assert check(tmp_path / "copy.db", workers=1).ok


def test_a_long_document_loses_and_doubles_no_link_at_a_cut(tmp_path, monkeypatch, select):
    def link_two_back(sentences):
        spans = [Span(at, 0, len(text) - 1) for at, text in enumerate(sentences)]
        return [
            Link(*ends, "implied", "asserted", 1) for ends in zip(spans, spans[2:], strict=False)
        ]

    monkeypatch.setitem(EXTRACTORS, "accurate", Extractor(lambda: "two back", link_two_back, 1000))
    monkeypatch.setattr(batches, "STRETCH_SENTENCES", 3)
    monkeypatch.setattr(extraction, "BATCH_CHARS", 1)
    things = "rain mud rust smoke snow fog dust noise".split()
    text = " ".join(f"The {thing}." for thing in things).replace("rust. ", "rust.\n\n")
    build(tmp_path / "kb.db", ["The tide.", text], workers=1)
    found = select(tmp_path / "kb.db", "SELECT cause, effect FROM causal_links ORDER BY id")
    assert found == list(zip(things, things[2:], strict=False))


def test_a_subject_that_wordnet_knows_as_a_person_is_left_out(build_kb):
    links = {
        "The electrician slipped because the mat slid.": "the mat slid > The electrician slipped"
    }
    found = build_kb(list(links), links=links).sql("SELECT cause, effect FROM causal_links")
    assert found == [{"cause": "mat slid", "effect": "slipped"}]


def test_a_subject_that_may_be_a_thing_stays(build_kb):
    links = {"The conveyor stopped when a bolt broke.": "a bolt broke ~> The conveyor stopped"}
    found = build_kb(list(links), links=links).sql("SELECT effect FROM causal_links")
    assert found == [{"effect": "conveyor stopped"}]


@pytest.mark.parametrize(
    ("name", "workers", "told"), [("accurate", 1, True), ("accurate", 3, False), ("fast", 1, False)]
)
def test_a_build_of_over_an_hour_says_so_once(caplog, monkeypatch, name, workers, told):
    for each, rate in {"accurate": 100, "fast": 400}.items():
        monkeypatch.setitem(EXTRACTORS, each, EXTRACTORS[each]._replace(words_per_second=rate))
    outlook = forecast.Forecast(name, workers)
    with caplog.at_level(logging.WARNING):
        for batch in (1, 2):
            outlook.add(7200, fraction=batch / 100)
    assert len(caplog.messages) == told
    assert ("about 2.0 hours. --extractor fast" in caplog.text) == told


def test_a_build_gives_its_forecast_before_it_reads_a_link(tmp_path, monkeypatch, caplog):
    heard = []
    slow = Extractor(lambda: "slow", lambda sentences: heard.append(caplog.text) or [], 0.001)
    monkeypatch.setitem(EXTRACTORS, "accurate", slow)
    build(tmp_path / "kb.db", RUST, workers=1)
    assert "--extractor fast" in heard[0]
