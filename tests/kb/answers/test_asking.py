import random
import shutil

import pytest

from whybase import KnowledgeBase, WhybaseError
from whybase.answers import Coverage, ask, edges, evidence, paths, sketch
from whybase.ingest import pack
from whybase.ingest.storage.rows import insert_rows
from whybase.ingest.storage.workspace import writing

LOSS = "loss of engine power"
ENGINES = {
    "Fuel exhaustion caused a loss of engine power.": f"Fuel exhaustion > {LOSS}",
    "The engine lost power because of fuel exhaustion.": "fuel exhaustion > The engine lost power",
    "The engine power loss was due to exhaustion of fuel. Poor planning caused fuel exhaustion.": (
        "exhaustion of fuel > The engine power loss; Poor planning > fuel exhaustion"
    ),
    "Carburetor icing may have caused the loss of engine power.": f"Carburetor icing >? {LOSS}",
    "The engine lost power for undetermined reasons.": "? > The engine lost power",
    "The cold did not cause the loss of engine power.": f"The cold >! {LOSS}",
    "The engine sputtered and lost power. The loss of engine power resulted in a forced landing.": (
        f"{LOSS} > a forced landing"
    ),
    "The failure of the crankshaft caused a loss of electrical power.": (
        "The failure of the crankshaft > a loss of electrical power"
    ),
    "Nobody saw the loss of engine power.": "",
    "The sky was clear.": "",
}
FALLS = [
    "The worker slipped and fell.",
    "An employee slipped and fell.",
    "He lost his balance and fell.",
    "The boom buckled and fell.",
    "The passenger fainted and fell.",
]


@pytest.fixture(scope="module")
def engines(build_kb):
    return build_kb(
        [{"id": f"E{n}", "year": 2000 + n % 2, "text": text} for n, text in enumerate(ENGINES)],
        links=ENGINES,
    )


def counts(answers):
    return [(answer.phrase, answer.documents) for answer in answers]


@pytest.mark.parametrize(
    "phrase", ["loss of engine power", "engine lost power", "ENGINE POWER LOSS"]
)
def test_rewordings_get_the_same_answers(engines, phrase):
    result = ask(engines.store, "causes", phrase)
    assert counts(result.answers) == [("fuel exhaustion", 3), ("carburetor icing", 1)]
    assert counts(result.negated) == [("cold", 1)]
    assert counts(result.sequence) == [("engine sputter", 1)]
    assert result.coverage == Coverage(
        documents=10, mentions=8, explained=4, unknown=1, in_sequence=1, statements=4
    )


def test_several_patterns_raise_confidence(build_kb):
    texts = ["Rust causes leaks."] * 2 + ["Frost causes leaks.", "Leaks result from frost."]
    frost, rust = ask(build_kb(texts).store, "causes", "leak").answers
    assert (frost.phrase, frost.patterns, frost.confidence) == ("frost", 2, 0.64)
    assert (rust.phrase, rust.patterns, rust.confidence) == ("rust", 1, 0.6)


def test_each_count_is_exactly_its_evidence(engines):
    result = ask(engines.store, "causes", "loss of engine power")
    for answer in (*result.answers, *result.sequence, *result.negated, result.unknown):
        found = evidence(engines.store, answer)
        assert len(found) == answer.count
        assert len({item.document for item in found}) == answer.documents
        assert sum(item.hedged for item in found) == answer.hedged
        assert found[:3] == answer.evidence
        assert evidence(engines.store, answer, 1, 1) == found[1:2]


def test_evidence_marks_its_ends_across_two_sentences(build_kb):
    kb = build_kb(["The dam burst. As a result, the valley flooded."])
    (item,) = ask(kb.store, "causes", "flood").answers[0].evidence
    assert "dam burst" in item.sentence[slice(*item.cause_span)]
    assert "valley flooded" in item.sentence[slice(*item.effect_span)]


def test_electrical_power_is_not_engine_power(engines):
    assert counts(ask(engines.store, "causes", "loss of electrical power").answers) == [
        ("failure of crankshaft", 1)
    ]


def test_a_shorter_wording_counts_only_where_the_whole_is_mentioned(build_kb):
    kb = build_kb(
        [
            "The engine lost power. Ice caused the loss of power.",
            "A storm caused the loss of power.",
            "Water caused the loss of engine power.",
        ]
    )
    found = ask(kb.store, "causes", "loss of engine power").answers
    assert {answer.phrase for answer in found} == {"ice", "water"}


@pytest.mark.parametrize("phrase", ["flooding", "Flooding", "FLOODING", "floods"])
def test_case_and_inflection_do_not_matter(build_kb, phrase):
    kb = build_kb(["Flooding causes damage."])
    assert counts(ask(kb.store, "effects", phrase).answers) == [("damage", 1)]


def test_the_question_must_head_the_phrase_unless_it_never_does(build_kb):
    links = {
        "Noise causes sleep studies.": "Noise > sleep studies",
        "Ice caused a fall.": "Ice > a fall",
        "Fear led to the fall drills.": "Fear > the fall drills",
    }
    kb = build_kb(list(links), links=links)
    assert counts(ask(kb.store, "causes", "fall").answers) == [("ice", 1)]
    widened = ask(kb.store, "causes", "sleep")
    assert counts(widened.answers) == [("noise", 1)]
    assert "longer phrases" in widened.notes[0]


def test_a_noun_is_told_from_a_common_verb_of_the_same_spelling(build_kb):
    store = build_kb(["Lightning caused a fire.", "He was fired because of theft."]).store
    assert counts(ask(store, "causes", "fire").answers) == [("lightning", 1)]
    assert ("theft", 1) in counts(ask(store, "causes", "fired").answers)


def test_the_letter_a_is_not_another_letter(build_kb):
    store = build_kb(["Vitamin D deficiency causes rickets."]).store
    assert ask(store, "effects", "vitamin A deficiency").answers == ()
    assert counts(ask(store, "effects", "a vitamin deficiency").answers) == [("rickets", 1)]


def test_a_chain_may_shorten_a_name_within_one_document(build_kb):
    kb = build_kb(["A leak caused the server outage. The outage caused delays."])
    (chain,) = paths(kb.store, "leak", "delay").paths
    assert [step.effect for step in chain.steps] == ["server outage", "delay"]


def test_a_word_of_degree_counts_though_links_do_not_record_it(build_kb):
    store = build_kb(["Hail caused severe damage.", "Dust caused minor damage."]).store
    assert counts(ask(store, "causes", "severe damage").answers) == [("hail", 1)]
    assert len(ask(store, "causes", "damage").answers) == 2


@pytest.mark.parametrize("phrase", ["tail wind", "tailwind", "tail-winds"])
def test_a_compound_is_found_open_or_closed(build_kb, phrase):
    store = build_kb(["A tailwind caused the overrun.", "A tail wind caused the overrun."]).store
    result = ask(store, "effects", phrase)
    assert (counts(result.answers), result.coverage.mentions) == ([("overrun", 2)], 2)


def test_a_past_tense_that_is_also_an_adjective_finds_its_verb(build_kb):
    store = build_kb(["The airplane nosed over because of the mud."]).store
    assert counts(ask(store, "causes", "nosed over").answers) == [("mud", 1)]


def test_a_verb_finds_and_joins_its_past_tense_that_is_also_an_adjective(build_kb):
    links = {
        "She strained her back lifting a drum.": "lifting a drum ~> strained her back",
        "He strained his back lifting bags.": "lifting bags ~> strained his back",
        "Lifting caused a back strain.": "Lifting > a back strain",
        "The heat made him tired.": "The heat > tired",
    }
    kb = build_kb([{"id": n, "text": text} for n, text in enumerate([*links] * 3)], links=links)
    assert counts(kb.effects("lifting").answers) == [("strained back", 9)]
    assert kb.causes("back strain").coverage.explained == 9
    assert kb.causes("tire").answers == ()


def test_what_did_not_happen_is_not_what_did(build_kb):
    store = build_kb(["Crops died because no rain fell."]).store
    assert ask(store, "effects", "rain").answers == ()
    assert counts(ask(store, "effects", "no rain").answers) == [("crop died", 1)]


@pytest.mark.parametrize("parse", [True, False])
def test_a_subject_in_the_question_counts(build_kb, parse):
    store = build_kb(FALLS, parse=parse, links={}).store
    worker = ask(store, "causes", "worker fell")
    assert counts(worker.sequence) == [("slip", 2), ("lose balance", 1)]
    assert worker.answers == ()
    assert (worker.coverage.in_sequence, worker.coverage.explained) == (3, 0 if parse else None)
    assert any("--no-parse" in note for note in worker.notes) == (not parse)
    assert counts(ask(store, "before", "boom fell").answers) == [("boom buckle", 1)]
    assert len(ask(store, "before", "fall").answers) == 4
    assert counts(ask(store, "after", "slipping").answers) == [("fall", 2)]


def test_no_evidence_suggests_near_words(engines):
    result = ask(engines.store, "causes", "fuel exaustion")
    assert (result.answers, result.coverage.mentions) == ((), 0)
    assert result.suggestions[0] == "fuel exhaustion"
    assert ask(engines.store, "causes", "zzyzx qwfp").suggestions == ()
    assert ask(engines.store, "causes", "the").coverage.mentions is None


@pytest.mark.parametrize("phrase", ["", "?!", "word " * 51])
def test_a_question_must_name_one_thing(engines, phrase):
    with pytest.raises(WhybaseError, match="Name"):
        ask(engines.store, "causes", phrase)


def test_depth_shows_a_causes_own_causes(engines):
    first = ask(engines.store, "causes", "loss of engine power", depth=2).answers[0]
    assert counts(first.answers) == [("poor planning", 1)]


def test_groups_add_up_to_the_whole_and_agree_with_where(engines):
    result = ask(engines.store, "causes", "loss of engine power", by="Year")
    assert [(g.value, g.coverage.documents, g.answers[0].documents) for g in result.groups] == [
        ("2000", 5, 2),
        ("2001", 5, 1),
    ]
    for group in result.groups:
        alone = ask(engines.store, "causes", "loss of engine power", where=f"year = {group.value}")
        assert alone.coverage == group.coverage


def test_answers_do_not_depend_on_the_order_of_documents(build_kb, engines):
    documents = [{"id": f"E{n}", "text": text} for n, text in enumerate(ENGINES)]
    random.Random(4).shuffle(documents)
    question = ("causes", "loss of engine power")
    assert ask(build_kb(documents, links=ENGINES).store, *question) == ask(engines.store, *question)


@pytest.mark.parametrize("text", [True, False])
def test_a_packed_file_gives_the_same_counts(engines, tmp_path, text):
    pack(engines.path, tmp_path / "packed.db", text=text, min_documents=None if text else 1)
    with KnowledgeBase.open(tmp_path / "packed.db") as packed:
        result = ask(packed.store, "causes", "loss of engine power")
        assert counts(result.answers) == [("fuel exhaustion", 3), ("carburetor icing", 1)]
        assert bool(result.answers[0].evidence) == text
        assert (result.coverage.mentions, result.coverage.explained) == (None, 4 if text else None)
        assert next(edges(packed.store)).count == 3


def test_packing_drops_links_with_a_word_that_is_left_out(engines, tmp_path):
    pack(
        engines.path, tmp_path / "packed.db", text=False, min_documents=1, leave_out=["crankshaft"]
    )
    assert b"of crankshaft" not in (tmp_path / "packed.db").read_bytes()


def test_imported_pairs_are_kept_apart_by_source(engines, tmp_path):
    path = shutil.copy(engines.path, tmp_path)
    with writing(path) as store:
        pairs = [("a", "hail", "engine lost power", 2), ("b", "ash", "engine power loss", 5)]
        insert_rows(store, "imported_pairs", [*pairs, ("b", "debt", "loss of power", 9)])
    with KnowledgeBase.open(path) as kb:
        result = ask(kb.store, "causes", "loss of engine power")
        assert [(a.source, a.phrase, a.count) for a in result.imported] == [
            ("a", "hail", 2),
            ("b", "ash", 5),
        ]
        assert len(result.answers) == 2
        assert [edge.source for edge in edges(kb.store, min_count=3)] == ["text", "b", "b"]


def test_a_path_follows_rewordings_from_step_to_step(engines):
    (chain,) = paths(engines.store, "poor planning", "forced landing").paths
    assert [(step.effect, step.support.documents) for step in chain.steps] == [
        ("fuel exhaustion", 1),
        ("loss of engine power", 3),
        ("forced landing", 1),
    ]
    assert paths(engines.store, "poor planning", "forced landing", steps=2).paths == ()
    assert paths(engines.store, "cold", "loss of engine power").paths == ()


def test_a_longer_chain_that_ties_with_the_last_is_not_given_up(build_kb):
    steps = {"Frost": "cracks", "Cracks": "leaks", "Leaks": "floods"}
    links = {f"{cause} caused {effect}.": f"{cause} > {effect}" for cause, effect in steps.items()}
    texts = [*links] * 4 + ["Frost caused floods."]
    documents = [{"id": n, "text": text} for n, text in enumerate(texts)]
    store = build_kb(documents, links=links | {texts[-1]: "Frost > floods"}).store
    # Four documents halved three times equal one halved once, and then more documents win.
    for limit, expected in ((1, [(4, 3)]), (2, [(4, 3), (1, 1)])):
        found = paths(store, "frost", "floods", limit=limit).paths
        assert [(chain.documents, len(chain.steps)) for chain in found] == expected


def test_a_sketch_has_every_side_of_a_word(build_kb):
    kb = build_kb(["Lightning causes fire.", "Fire causes smoke.", "The sky is blue."])
    result = sketch(kb.store, "Fires")
    assert (result.lemma, result.count) == ("fire", 2)
    assert (counts(result.causes), counts(result.effects)) == ([("lightning", 1)], [("smoke", 1)])
    assert "smoke" in [collocate.word for collocate in result.collocates]
    assert result.polarity["vader"] < 0
