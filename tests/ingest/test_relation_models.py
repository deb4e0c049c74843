import random
import shutil
from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from whybase import KnowledgeBase
from whybase.errors import WhybaseError
from whybase.ingest import build, pack
from whybase.ingest.learning import self_labelled
from whybase.ingest.learning.recipes import RECIPES
from whybase.ingest.learning.relate_metrics import compare
from whybase.ingest.lexicons import import_lexicon
from whybase.ingest.relations import evaluate_relate, train_relate
from whybase.relations.markers import RELATIONS

# Each relation has its own marker and words. The labelled pairs use only the first three words.
TOPICS = {
    "comparison": ("However", "oak elm ash birch"),
    "contingency": ("Therefore", "rain snow hail fog"),
    "expansion": ("Moreover", "cat dog hen goat"),
    "temporal": ("Then", "bread rice soup cake"),
}
MPQA = "type=weaksubj len=1 word1={} pos1=noun stemmed1=n priorpolarity=negative\n"


def sentence(chance, words):
    return f"They noticed the {chance.choice(words)} near the {chance.choice(words)}."


def write_pairs(path, seed, each, relations=RELATIONS):
    chance = random.Random(seed)
    rows = [
        f"{sentence(chance, words)},{sentence(chance, words)},{relation}"
        for relation in relations
        for words in [TOPICS[relation][1].split()[:3]] * each
    ]
    path.write_text("\n".join(["first,second,label", *rows]))
    return path


@pytest.fixture(scope="module")
def pairs(tmp_path_factory):
    return write_pairs(tmp_path_factory.mktemp("pairs") / "pairs.csv", seed=0, each=26)


@pytest.fixture(scope="module")
def trained(build_kb, pairs):
    chance = random.Random(1)
    texts = [
        f"{sentence(chance, words.split())} {marker}, {sentence(chance, words.split())}"
        for marker, words in list(TOPICS.values()) * 150
    ]
    kb = build_kb(texts, parse=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(self_labelled, "MIN_PAIRS", 100)
        assert train_relate(kb.path, pairs).corpus_pairs == 600
    return kb


@pytest.fixture
def copy(trained, tmp_path):
    with KnowledgeBase.open(shutil.copy(trained.path, tmp_path / "copy.db")) as kb:
        yield kb


@pytest.mark.parametrize("model", RECIPES)
def test_every_model_learns_what_is_there_to_learn(trained, tmp_path, model):
    unseen = write_pairs(tmp_path / "unseen.csv", seed=2, each=5)
    evaluation = evaluate_relate(trained.store, unseen, model)
    assert (evaluation.n, evaluation.accuracy, evaluation.macro_f1) == (20, 1, 1)
    answer = trained.relate("They noticed the rain.", "They noticed the hail.", model)
    assert (answer.relation, answer.markers[0].marker) == ("contingency", "therefore")
    assert sum(answer.probabilities.values()) == pytest.approx(1)
    assert (answer.from_starter, answer.notes) == (False, ())


def test_stored_weights_give_scikit_learns_scores(trained, pairs):
    items = evaluate_relate(trained.store, pairs, "tfidf").items
    matrix = [list(item.prediction.features.values()) for item in items]
    truth = [item.example.relation == "temporal" for item in items]
    regression = LogisticRegression(C=RECIPES["tfidf"].regularisation, class_weight="balanced")
    expected = (
        make_pipeline(StandardScaler(), regression).fit(matrix, truth).decision_function(matrix)
    )
    assert [item.prediction.scores["temporal"] for item in items] == pytest.approx(
        expected, abs=1e-3
    )


def test_the_corpus_teaches_words_that_the_labelled_pairs_lack(trained):
    query = """SELECT label FROM model_weights WHERE task = 'relate' AND model = 'default'
               AND feature = ? ORDER BY weight DESC"""
    for relation, (_, words) in TOPICS.items():
        assert trained.store.value(query, [f"cue: second has {words.split()[-1]}"]) == relation


def test_a_packed_file_neither_keeps_nor_learns_a_word_left_out(
    trained, pairs, tmp_path, monkeypatch
):
    monkeypatch.setattr(self_labelled, "MIN_PAIRS", 100)
    query = """SELECT DISTINCT feature FROM model_weights
               WHERE feature LIKE '% goat' OR feature = 'cue: second has cake'"""
    pack(trained.path, tmp_path / "packed.db", text=False, min_documents=1, leave_out=["goat"])
    with KnowledgeBase.open(tmp_path / "packed.db") as packed:
        assert packed.sql(query) == [{"feature": "cue: second has cake"}]
        train_relate(packed.path, pairs, corpus=trained.path)
        assert packed.sql(query) == [{"feature": "cue: second has cake"}]


def test_training_says_what_it_could_not_learn_from(copy, build_kb, pairs, tmp_path):
    small = build_kb(["Rain fell. Then hail fell."], parse=False)
    notes = " ".join(train_relate(small.path, pairs, corpus=copy.path).notes)
    assert "Nothing was learnt from copy.db" in notes
    assert "learnt nothing from markers" in notes
    pack(small.path, tmp_path / "packed.db", text=False, min_documents=1)
    with pytest.raises(WhybaseError, match=r"packed\.db has no sentences"):
        train_relate(copy.path, pairs, corpus=tmp_path / "packed.db")


def test_after_a_recount_the_model_stays_and_drops_only_its_marker_features(copy, pairs):
    question = ("They noticed the rain.", "They noticed the hail.")
    build(copy.path, ["Rain fell but hail fell."] * 50, parse=False, workers=1)
    answer = copy.relate(*question)
    assert (answer.relation, answer.from_starter) == ("contingency", False)
    assert "answers without marker features" in answer.notes[0]
    assert "marker cosines" not in [reason.feature for reason in answer.reasons]
    with pytest.raises(WhybaseError, match=r"changed its marker table.*train relate"):
        copy.relate(*question, model="tfidf")
    train_relate(copy.path, pairs)
    assert copy.relate(*question).notes == copy.relate(*question, model="tfidf").notes == ()


def test_a_model_keeps_to_the_lexicons_that_it_was_trained_on(copy, pairs, tmp_path):
    question = ("They noticed the rain.", "They noticed the hail.")
    before = copy.relate(*question, model="best")
    lexicon = tmp_path / "mpqa.tff"
    lexicon.write_text(MPQA.format("rain"))
    import_lexicon(copy.path, "mpqa", lexicon)
    assert copy.relate(*question, model="best") == before

    assert train_relate(copy.path, pairs).lexicons["polarity"] == "mpqa"
    lexicon.write_text(MPQA.format("hail"))
    import_lexicon(copy.path, "mpqa", lexicon)
    with pytest.raises(WhybaseError, match="changed its mpqa lexicon"):
        copy.relate(*question, model="best")
    assert copy.relate(*question).notes == ()


def test_training_on_two_relations_never_answers_the_others(copy, tmp_path):
    two = write_pairs(tmp_path / "two.csv", 3, each=3, relations=["comparison", "temporal"])
    assert "no contingency or expansion" in " ".join(train_relate(copy.path, two).notes)
    for model in ("default", "tfidf"):
        assert evaluate_relate(copy.store, two, model).accuracy == 1
        assert copy.relate("Rain.", "Snow.", model).probabilities["contingency"] < 1e-6
    with pytest.raises(WhybaseError, match="at least two relations"):
        train_relate(copy.path, write_pairs(tmp_path / "one.csv", 3, 3, ["temporal"]))


def test_scores_match_scikit_learn_on_labels_that_are_partly_wrong(trained, tmp_path):
    path = write_pairs(tmp_path / "noisy.csv", seed=4, each=5)
    path.write_text(path.read_text().replace("comparison", "temporal", 2))
    scores = evaluate_relate(trained.store, path, "tfidf", against=["default"])
    truth, said = zip(*((e.relation, p.relation) for e, p in scores.items), strict=True)
    assert scores.macro_f1 == pytest.approx(f1_score(truth, said, average="macro"))
    assert (scores.accuracy, scores.f1["comparison"]) == (0.9, 0.75)
    assert scores.confusion["temporal"] == dict(zip(RELATIONS, [2, 0, 0, 5], strict=True))
    assert vars(scores.always_yes["temporal"]) == pytest.approx({"f1": 14 / 27, "accuracy": 0.35})
    assert vars(scores.binary["comparison"]) == {"f1": 0.75, "accuracy": 0.9}
    assert vars(scores.first_word_rule) == {"accuracy": 0.25, "macro_f1": 0.1}
    assert scores.against[0].p_value == 1


def test_cross_validation_scores_chance_on_shuffled_labels(trained, pairs, tmp_path):
    assert evaluate_relate(trained.store, pairs, "markers", cross_validate=True).accuracy == 1
    header, *rows = pairs.read_text().splitlines()
    labels = random.Random(5).sample(RELATIONS * 26, len(rows))
    shuffled = [
        f"{row.rpartition(',')[0]},{label}" for row, label in zip(rows, labels, strict=True)
    ]
    (tmp_path / "shuffled.csv").write_text("\n".join([header, *shuffled]))
    scores = evaluate_relate(
        trained.store, tmp_path / "shuffled.csv", "markers", cross_validate=True
    )
    assert (scores.folds, scores.n) == (10, 104)
    assert scores.accuracy < 0.4


def test_the_randomisation_test_approaches_the_exact_one():
    chance = random.Random(6)
    truth, theirs = (chance.choices(RELATIONS, k=8) for _ in range(2))
    ours = truth[:6] + chance.choices(RELATIONS, k=2)

    def gap(swaps):
        first, second = np.where(swaps, [theirs, ours], [ours, theirs])
        options = {"average": "macro", "labels": RELATIONS, "zero_division": 0}
        return abs(f1_score(truth, first, **options) - f1_score(truth, second, **options))

    gaps = np.array([gap(swaps) for swaps in product([False, True], repeat=8)])
    exact = (gaps >= gaps[0] - 1e-9).mean()
    assert 0.01 < exact < 0.5
    assert compare(truth, ours, theirs).p_value == pytest.approx(exact, abs=0.015)
