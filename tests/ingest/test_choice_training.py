import json
import shutil

import numpy as np
import pytest

from whybase import KnowledgeBase, WhybaseError
from whybase.choice.features import FEATURES
from whybase.choice.questions import Question
from whybase.ingest import pack
from whybase.ingest.choice import evaluate_choose, train_choose
from whybase.ingest.learning import choose_metrics, svm
from whybase.ingest.learning.calibration import calibration_error
from whybase.ingest.learning.datasets.copa import LabelledQuestion, read_items
from whybase.ingest.learning.question_table import QuestionTable
from whybase.ingest.learning.significance import accuracy_p_value

COPA = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE copa-corpus SYSTEM "copa.dtd">
<copa-corpus version="1.0">
  <item id="7" asks-for="cause" most-plausible-alternative="2">
    <p>The café flooded.</p><a1>A spark flew.</a1><a2>Rain fell.</a2>
  </item>
</copa-corpus>"""
SUPERGLUE = {"premise": "The café flooded.", "choice1": "A spark flew.", "choice2": "Rain fell."}
SUPERGLUE |= {"question": "cause", "label": 1, "idx": 7}
E_CARE = {"index": "7", "premise": "The café flooded.", "ask-for": "cause", "label": 1}
E_CARE |= {"hypothesis1": "A spark flew.", "hypothesis2": "Rain fell."}


@pytest.fixture(scope="module")
def kb(build_kb):
    return build_kb(["Rain caused a flood.", "A spark caused a fire.", "Frost caused a famine."])


@pytest.fixture
def questions(tmp_path):
    """Two that the text answers, one that it answers otherwise, and one that it cannot."""
    rows = [
        ("flood", "rain", "spark", 0),
        ("fire", "frost", "spark", 1),
        ("famine", "frost", "rain", 1),
        ("blorf", "zaggle", "snorp", 0),
    ]
    keys = "premise", "choice1", "choice2", "label"
    lines = (json.dumps(dict(zip(keys, row, strict=True), question="cause")) for row in rows)
    (tmp_path / "questions.jsonl").write_text("\n".join(lines))
    return tmp_path / "questions.jsonl"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [COPA, json.dumps(SUPERGLUE), json.dumps([E_CARE], indent=1)])
def test_every_format_gives_the_same_question(tmp_path, text, encoding):
    (tmp_path / "data").write_text(text, encoding=encoding)
    question = Question("The café flooded.", ("A spark flew.", "Rain fell."), "cause")
    assert read_items(tmp_path / "data") == [LabelledQuestion("7", question, 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no questions"),
        ("premise,a,b", "is not COPA XML"),
        (COPA[:-5], "not well-formed"),
        ('<!DOCTYPE x [<!ENTITY a "b">]><x>&a;</x>', "entities"),
        (COPA.replace("<a2>Rain fell.</a2>", ""), "item 7: The second alternative is missing"),
        (
            f"{json.dumps(SUPERGLUE)}\n{json.dumps(SUPERGLUE | {'label': 2})}",
            ':2: The label is "2"',
        ),
        (json.dumps(SUPERGLUE | {"label": None}), "The right answer is missing"),
        (json.dumps(SUPERGLUE | {"premise": "___ __ ."}), ":1: A text is masked"),
        (json.dumps(SUPERGLUE | {"question": "why"}), '"cause" or "effect"'),
    ],
)
def test_bad_data_is_refused_with_its_place(tmp_path, text, message):
    (tmp_path / "data.jsonl").write_text(text, encoding="utf-8")
    with pytest.raises(WhybaseError, match=message):
        read_items(tmp_path / "data.jsonl")


def test_the_svm_finds_what_predicts_and_is_calibrated():
    random = np.random.default_rng(0)
    rows = random.normal(size=(20_000, 3))
    right = random.random(len(rows)) < 1 / (1 + np.exp(-rows @ [1.0, -0.3, 0.0]))
    rows[~right] *= -1
    ones = np.ones(len(rows))
    features = [FEATURES[name] for name in ("attraction", "same_topic", "causal_links")]
    fit = svm.fit(svm.Examples(rows, ones, ones, np.arange(len(rows))), features)
    assert fit.weights[0] > features[0].prior
    assert fit.weights[1:].tolist() == [0, features[2].prior]
    confidence = 1 / (1 + np.exp(-abs(fit.held_out_log_odds)))
    assert calibration_error(confidence, fit.held_out_log_odds > 0, lowest=0.5) < 0.02


def test_mirrored_questions_share_a_fold(kb):
    texts = [("p", "a", "b"), ("q", "c", "d"), ("r", "B.", "a")]
    items = [LabelledQuestion(p, Question(p, (a, b), "cause"), 1) for p, a, b in texts]
    assert QuestionTable(kb.store, [items], []).groups.tolist() == [0, 1, 0]


def test_a_few_questions_barely_move_the_stored_weights(kb, questions, tmp_path):
    path = shutil.copy(kb.path, tmp_path / "copy.db")
    training = train_choose(path, questions)
    assert [model.name for model in training.models] == ["default", "bigram_pmi", "svm_combined"]
    assert train_choose(path, questions) == training
    with KnowledgeBase.open(path) as trained:
        features = trained.choose("flood", "rain", "spark").features
    stored = {name: feature.weight for name, feature in features.items()}
    assert stored == training.models[0].weights
    assert stored == pytest.approx({name: FEATURES[name].prior for name in stored}, rel=0.05)
    assert stored["attraction"] != FEATURES["attraction"].prior


def test_a_file_without_links_trains_what_it_can_and_keeps_the_rest(build_kb, questions):
    kb = build_kb(["Rain caused a flood."], parse=False)
    query = "SELECT * FROM model_weights WHERE task = 'choose' AND model = 'svm_combined'"
    before = kb.sql(query)
    training = train_choose(kb.path, [questions])
    assert [model.name for model in training.models] == ["default", "bigram_pmi"]
    assert (len(training.notes), kb.sql(query)) == (1, before)
    with pytest.raises(WhybaseError, match="without --no-parse"):
        train_choose(kb.path, [questions], ["svm_combined"])


def test_a_packed_file_says_what_it_trains_and_scores_instead(kb, questions, tmp_path):
    pack(kb.path, packed := tmp_path / "packed.db")
    (note,) = train_choose(packed, [questions], ["bigram_pmi"]).notes
    assert "stored word pairs" in note
    assert evaluate_choose(packed, questions, "bigram_pmi").notes == (note,)


def test_questions_on_another_subject_train_nothing(kb, tmp_path):
    (tmp_path / "data.jsonl").write_text(json.dumps(SUPERGLUE | {"premise": "Blorf."}))
    with pytest.raises(WhybaseError, match="nothing was trained"):
        train_choose(kb.path, tmp_path / "data.jsonl", ["default"])


def test_evaluation_counts_no_answer_as_wrong(kb, questions, tmp_path):
    (tmp_path / "theirs.txt").write_text("4 1 0\n3 0 1\n\n2\t0\t1\n1 1 0\n")
    result = evaluate_choose(kb.store, questions, against=[tmp_path / "theirs.txt", "bigram_pmi"])
    assert (result.n, result.accuracy, result.unanswered) == (4, 0.5, 1)
    assert (result.coverage[0].coverage, result.coverage[0].accuracy) == (3 / 4, 2 / 3)
    assert [(rival.accuracy, rival.p_value) for rival in result.against] == [(1, 0.5), (0.5, 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [("1 1 0", "no answer for 3"), ("1 1 1", "theirs:1 is no"), ("1 1 0\n1 0 1", "again")],
)
def test_a_bad_file_of_answers_is_refused(kb, questions, tmp_path, text, message):
    (tmp_path / "theirs").write_text(text)
    with pytest.raises(WhybaseError, match=message):
        evaluate_choose(kb.store, questions, answers=tmp_path / "theirs")


def test_metrics_by_hand():
    interval = choose_metrics.confidence_interval([True] * 8 + [False] * 2)
    assert interval == pytest.approx((0.4902, 0.9433), abs=1e-4)
    # Of the 32 ways to swap five disagreements, 12 give a gap as wide as 4 to 1.
    ours, theirs = [1, 1, 1, 1, 0, 1], [0, 0, 0, 0, 1, 1]
    assert accuracy_p_value(ours, theirs) == pytest.approx(12 / 32)
    error = calibration_error([0.52, 0.54, 0.92, 0.92], [True, True, True, False], lowest=0.5)
    assert error == pytest.approx((0.47 + 0.42) / 2)
