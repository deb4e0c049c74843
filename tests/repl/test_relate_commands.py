import csv
import shutil

import pytest

from whybase.relations.markers import RELATIONS

ICY = ("The road was icy.", "The van slid into the ditch.")
STORY = "The pump failed. As a result, the cellar flooded.\n\nWe lost the archive."
PAIRS = """first,second,label
It rained hard.,The road flooded.,contingency
It rained again.,The yard flooded.,contingency
Oak floats well.,Iron does not.,comparison
Elm floats too.,Lead does not.,comparison
___ __,__ ___,temporal
"""


def test_the_starter_gives_probabilities_markers_and_their_pairs(whybase):
    run = whybase("relate", *ICY, "--json")
    probabilities = run.json["probabilities"]
    assert list(probabilities) == list(RELATIONS)
    assert sum(probabilities.values()) == pytest.approx(1)
    assert run.json["relation"] == max(probabilities, key=probabilities.get)
    assert (len(run.json["markers"]), run.json["from_starter"], run.err) == (5, False, "")
    pair = run.json["markers"][0]["pairs"][0]
    assert f"{pair['word1']} … {pair['word2']}" in whybase("relate", *ICY, "--why").out
    assert whybase("relate", *(text.upper() for text in ICY), "--json").json == run.json


def test_a_file_with_no_model_answers_from_the_starter_and_says_so(whybase, reports_db):
    run = whybase("-k", reports_db, "relate", *ICY, "--json")
    assert run.json["from_starter"]
    assert "the starter answers" in run.err
    assert run.json["probabilities"] == whybase("relate", *ICY, "--json").json["probabilities"]


def test_a_written_marker_decides(whybase):
    answer = whybase("relate", ICY[0], "However, the van held.", "--json").json
    assert (answer["relation"], answer["written_marker"]) == ("comparison", "however")
    assert answer["probabilities"]["comparison"] >= 0.85


@pytest.mark.parametrize("texts", [("Xqzv blorft.", "Wugz zibq."), ("The xqzv.", "It was a wugz.")])
def test_unknown_words_are_no_evidence(whybase, texts):
    answer = whybase("relate", *texts, "--json").json
    assert (answer["relation"], set(answer["probabilities"].values())) == (None, {0.25})
    assert answer["markers"] == answer["reasons"] == []
    assert whybase("relate", *texts).out.startswith("No evidence")


@pytest.mark.parametrize("texts", [("The xqzv failed.", "It was a wugz."), ("He did.", "She was.")])
def test_one_known_word_or_plain_grammar_is_evidence(whybase, texts):
    answer = whybase("relate", *texts, "--json").json
    probabilities = answer["probabilities"]
    assert probabilities[answer["relation"]] == max(probabilities.values()) > 0.25
    assert answer["reasons"][0]["weight"] != 0


def test_piped_text_is_labelled(whybase):
    piped = whybase("relate", "-", "--json", stdin=STORY).json
    assert piped == whybase("relate", STORY, "--json").json


def test_a_text_is_labelled_alike_however_it_is_given(whybase, tmp_path):
    path = tmp_path / "my story.md"
    path.write_text(STORY, "utf-16")
    pairs = whybase("relate", STORY, "--json").json["pairs"]
    assert [(pair["written_marker"], pair["inferred"]) for pair in pairs] == [
        ("as a result", False),
        (None, True),
    ]
    assert pairs[0]["relation"] == "contingency"
    for arguments in (["--text", STORY], ["--file", path], [path]):
        assert whybase("relate", *arguments, "--json").json["pairs"] == pairs
    assert 'contingency  written: "as a result"' in whybase("relate", STORY).out
    assert "What weighed most" in whybase("relate", STORY, "--why-row", "2").out
    assert len(whybase("relate", STORY, "--csv").out.splitlines()) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give two sentences"),
        (["One sentence only."], "needs two sentences"),
        (["tpyo.txt"], "tpyo.txt"),
        (["...", "It rained."], "has no words"),
        (["word " * 1001, "It rained."], "5,000 characters"),
        ([*ICY, "--model", "nope"], "Choose from: best, default"),
        ([*ICY, "--why-row", "6"], "has 5 rows"),
    ],
)
def test_bad_questions_get_a_message(whybase, arguments, message):
    run = whybase("relate", *arguments)
    assert run.status != 0
    assert message in run.err


def test_train_then_evaluate(whybase, reports_db, tmp_path):
    path, data, items = tmp_path / "own.db", tmp_path / "pairs.csv", tmp_path / "items.csv"
    shutil.copy(reports_db, path)
    data.write_text(PAIRS)
    training = whybase("train", "relate", data, "-k", path)
    assert training.out.startswith("Trained on 4 pairs: 2 comparison, 2 contingency")
    assert "pairs.csv, line 6: masked text" in training.err

    evaluate = ("evaluate", "relate", data, "-k", path)
    scores = whybase(*evaluate, "--json", "--items", items).json
    for part in (scores, scores["between_sentences"]):
        assert (part["n"], part["accuracy"], part["macro_f1"]) == (4, 1, 0.5)
        assert part["f1"] == dict(zip(RELATIONS, [1, 1, 0, 0], strict=True))
    rows = list(csv.DictReader(items.read_text("utf-8-sig").splitlines()))
    assert [row["prediction"] for row in rows] == ["contingency"] * 2 + ["comparison"] * 2
    assert float(rows[0]["root_tfidf: whereas"]) == 0
    assert "already exists" in whybase(*evaluate, "--items", items).err

    shown = whybase(*evaluate, "--model", "best", "--against", "default").out
    for part in ("binary", "always yes", "First-word rule", "true \\ predicted", "(p = "):
        assert part in shown
