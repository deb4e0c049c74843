import random
from math import log, tanh

import numpy as np
import pytest

from whybase import KnowledgeBase, WhybaseError
from whybase.choice import associations, quotes, vector_features
from whybase.choice.clauses import Clause
from whybase.choice.features import MODELS
from whybase.choice.questions import MAX_TEXT_CHARS
from whybase.choice.repetition import repeated_words
from whybase.ingest import pack
from whybase.ingest.lexicons import import_lexicon
from whybase.ingest.storage.rows import insert_rows
from whybase.ingest.storage.workspace import writing

TEXTS = [
    "Heavy rain caused a flood in the valley.",
    "The flood was caused by rain.",
    "A spark caused a fire in the barn.",
    "The barn burned because a spark hit the straw.",
    "The flood caused a famine.",
    "Frost damaged the orchard. Then the farmer wept.",
]


@pytest.fixture(scope="module")
def kb(build_kb):
    return build_kb(TEXTS)


@pytest.mark.parametrize("model", MODELS)
def test_a_new_file_answers_with_every_model_untrained(kb, model):
    choice = kb.choose("There was a flood.", "A spark flew.", "Rain came.", model=model)
    assert (choice.choice, tuple(choice.features)) == (2, MODELS[model])
    assert sum(feature.share for feature in choice.features.values()) == pytest.approx(1)


def test_causes_and_effects_are_told_apart(kb):
    assert kb.choose("a flood", "rain", "famine", ask="cause").choice == 1
    assert kb.choose("a flood", "rain", "famine", ask="effect").choice == 2


@pytest.mark.parametrize("model", MODELS)
def test_swapping_the_alternatives_swaps_the_answer_exactly(kb, model):
    draw, words = random.Random(0), " ".join(TEXTS).split()
    seen = set()
    for _ in range(40):
        premise, a, b = (" ".join(draw.sample(words, 4)) for _ in range(3))
        ask = draw.choice(["cause", "effect"])
        one, other = (kb.choose(premise, *pair, ask, model) for pair in ((a, b), (b, a)))
        assert other.choice == {1: 2, 2: 1, None: None}[one.choice]
        assert other.probability == one.probability
        seen.add(one.choice)
    assert {1, 2} <= seen


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    "question",
    [
        ("Blorf zaggled.", "Wuggle snorp.", "Quux fleeb."),
        ("He blorfed the zaggle.", "He snorped the zaggle.", "She fleebed."),
        ("It was.", "?!", "They did."),
        ("A flood came.", "Rain fell.", "Rain fell."),
    ],
)
def test_without_evidence_there_is_no_choice(kb, model, question):
    choice = kb.choose(*question, model=model)
    assert (choice.choice, choice.probability) == (None, 0.5)


def test_an_unknown_alternative_does_not_win_by_default(kb):
    choice = kb.choose("a flood", "a spark", "a zaggle")
    assert choice.features["avoidance"].favours == 2
    assert (choice.choice, choice.unknown_words) == (None, ("zaggle",))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"ask": "reason"}, '"cause" or "effect"'),
        ({"a": " "}, "Alternative 1 is empty"),
        ({"premise": "x" * (MAX_TEXT_CHARS + 1)}, "the limit is 2,000"),
        ({"model": "svm"}, "Choose from: bigram_pmi, default, neural, svm_combined"),
    ],
)
def test_a_bad_question_is_explained(kb, changes, message):
    with pytest.raises(WhybaseError, match=message):
        kb.choose(**{"premise": "flood", "a": "rain", "b": "spark"} | changes)


def test_window_features_by_hand(build_kb):
    store = build_kb(["rain flood", "rain flood", "spark fire", "rain fire"], parse=False).store
    rain, spark, flood = (Clause(store, word) for word in ("rain", "spark", "flood"))
    # Of four pairs, rain opens three, spark one, and flood closes two.
    assert associations.attraction(store, rain, flood).value == pytest.approx(log(2.5 / 2))
    assert associations.avoidance(store, rain, flood).value == 0
    assert associations.avoidance(store, spark, flood).value == pytest.approx(log(1 / 1.5))


def test_causal_links_by_hand(build_kb):
    store = build_kb(["Rain caused floods.", "Rain caused floods.", "Sparks caused fires."]).store
    score = associations.causal_links(store, Clause(store, "rain"), Clause(store, "flood"))
    assert score.value == pytest.approx(log((2 + 1) / (2 * 2 / 3 + 1)))
    # A second effect, which chance would give rain 2 / 3 times, and it never has.
    score = associations.causal_links(store, Clause(store, "rain"), Clause(store, "flood, fire"))
    assert score.value == pytest.approx((log(9 / 7) + log(1 / (2 / 3 + 1))) / 2**0.5)


def test_vector_features_by_hand(build_kb):
    kb = build_kb(["rain flood drought"], parse=False)
    entries = {"rain": ([3, 4], -20), "flood": ([4, 3], -50), "drought": ([-4, 3], 0)}
    with writing(kb.path) as store:
        for word, (vector, hundredths) in entries.items():
            word_id = store.value("SELECT id FROM words WHERE word = ?", [word])
            insert_rows(store, "word_vectors", [(word_id, np.int8(vector).tobytes())])
            insert_rows(store, "connotations", [(word_id, hundredths)])
    rain, no_rain, flood, both = (
        Clause(kb.store, text) for text in ("rain", "no rain", "flood", "flood and drought")
    )
    # Rain's cosine is 24/25 with flood and 0 with drought, and the two sum to (0, 6).
    assert vector_features.same_topic(kb.store, rain, both).value == pytest.approx(4 / 5)
    assert vector_features.related_words(kb.store, rain, both).value == pytest.approx(
        tanh(4 * 0.96) / 2
    )
    weight = 1 / (1 + (1 / 3) / 3e-4)
    mood = tanh(2 * -0.2 * weight) * tanh(2 * -0.5 * weight)
    assert vector_features.same_mood(kb.store, rain, flood).value == pytest.approx(mood)
    assert vector_features.same_mood(kb.store, no_rain, flood).value == pytest.approx(-mood)


def test_repeated_rare_words_and_persons_count_one_each(kb):
    cause = Clause(kb.store, "She left the zaggle in the barn.")
    effect = Clause(kb.store, "Her zaggles and the barn burned.")
    scores = {pair.cause: pair.score for pair in repeated_words(kb.store, cause, effect).pairs}
    assert scores == pytest.approx({"zaggle": 1, "she": 1, "barn": 0}, abs=0.001)


def test_a_file_without_links_answers_by_default_only(build_kb):
    kb = build_kb(TEXTS, parse=False)
    assert kb.choose("a flood", "a spark", "rain").choice == 2
    with pytest.raises(WhybaseError, match="without --no-parse"):
        kb.choose("a flood", "a spark", "rain", model="svm_combined")


@pytest.mark.parametrize(("text", "quoted"), [(True, [TEXTS[1]]), (False, [])])
def test_a_packed_file_gives_the_same_answer(kb, tmp_path, text, quoted):
    question = "a flood", "a spark", "rain"
    pack(kb.path, tmp_path / "packed.db", text=text, min_documents=None if text else 1)
    with KnowledgeBase.open(tmp_path / "packed.db") as packed:
        choice = packed.choose(*question)
        assert choice == kb.choose(*question)
        pair = choice.features["causal_links"].pairs[1][0]
        assert [quote.sentence for quote in quotes(packed.store, "causal_links", pair)] == quoted


def test_quotes_are_the_passages_that_were_counted(kb):
    features = kb.choose("He wept.", "frost", "rain").features
    (quote,) = quotes(kb.store, "attraction", features["attraction"].pairs[0][0], limit=5)
    assert (quote.sentence, quote.cause_spans) == (TEXTS[5], ((0, 5),))
    pair = kb.choose("a flood", "rain", "spark").features["causal_links"].pairs[0][0]
    found = quotes(kb.store, "causal_links", pair, limit=5)
    assert [quote.sentence for quote in found] == [TEXTS[1], TEXTS[0]]


def test_imported_pairs_decide_where_the_text_is_silent(build_kb, tmp_path):
    kb = build_kb(TEXTS, parse=False)
    (tmp_path / "known.csv").write_text("cause,effect\nworn zaggles,Blorfing\nno rain,dust\n")
    import_lexicon(kb.path, "pairs", tmp_path / "known.csv")
    choice = kb.choose("It blorfed.", "A spark flew.", "The zaggle was worn.")
    assert (choice.choice, choice.close_call) == (2, False)
    assert choice.features["imported_pairs"].pairs[1][0].source == "known"
    assert kb.choose("It blorfed.", "A snorp.", "A new zaggle.").choice is None
    assert kb.choose("It blorfed.", "A snorp.", "A worn zaggle.", ask="effect").choice is None
    assert kb.choose("Dust rose.", "Rain fell.", "No rain fell.").choice == 2


@pytest.mark.parametrize(
    ("premise", "right", "wrong"),
    [
        ("The river flooded the village.", "It rained for a week.", "The baker sold a cake."),
        ("The patient had a fever.", "She caught an infection.", "She bought a ladder."),
    ],
)
def test_the_starter_knows_everyday_things(premise, right, wrong):
    with KnowledgeBase.open() as starter:
        choice = starter.choose(premise, wrong, right)
    assert choice.choice == choice.features["same_topic"].favours == 2
    assert choice.features["related_words"].favours == 2


def test_a_negation_reverses_the_mood():
    with KnowledgeBase.open() as starter:
        choice = starter.choose("He was wounded.", "He was not happy.", "He was happy.", "effect")
    assert choice.features["same_mood"].favours == 1
