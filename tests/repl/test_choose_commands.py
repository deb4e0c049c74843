import csv
import json
import shutil

import pytest

QUESTION = ["choose", "The valley flooded.", "A spark flew.", "Rain fell.", "--cause"]


@pytest.fixture(scope="module")
def path(build_kb):
    return build_kb(["Rain caused a flood [sic].", "A spark caused a fire."]).path


@pytest.fixture
def questions(tmp_path):
    item = {"idx": 9, "premise": "=flood()", "choice1": "spark", "choice2": "rain", "label": 1}
    (tmp_path / "questions.jsonl").write_text(json.dumps(item | {"question": "cause"}))
    return tmp_path / "questions.jsonl"


def test_json_has_the_choice_its_probability_and_the_features(whybase, path):
    answer = whybase("-k", path, *QUESTION, "--json").json
    assert answer["choice"] == answer["features"]["causal_links"]["favours"] == 2
    assert 0.5 < answer["probability"] < 1


def test_the_answer_shows_shares_and_why_shows_counts_and_sentences(whybase, path):
    run = whybase("-k", path, stdin="choose flood spark rain --cause\nwhy\nwhy 99")
    assert "ikelier cause: 2" in run.out
    assert any("causal_links" in line and "%" in line for line in run.out.splitlines())
    assert "rain → flood  1 time, 0.5 by chance" in run.out
    assert "Rain caused a flood [sic]." in run.out
    assert "Pick one" in run.err


def test_a_close_call_is_shown_as_one(whybase, path):
    assert whybase("-k", path, *QUESTION).out.startswith("A close call.")


def test_unknown_words_give_no_evidence(whybase, path):
    question = "choose", "blorf", "zaggle", "snorp", "--effect"
    assert whybase("-k", path, *question).out.startswith("No evidence")
    assert whybase("-k", path, *question, "--json").json["choice"] is None


@pytest.mark.parametrize("flags", [[], ["--cause", "--effect"]])
def test_one_direction_must_be_given(whybase, path, flags):
    run = whybase("-k", path, *QUESTION[:-1], *flags)
    assert run.status != 0
    assert "--cause or --effect" in run.err


def test_train_then_evaluate_saves_items_and_answers(whybase, path, questions, tmp_path):
    copy = shutil.copy(path, tmp_path / "copy.db")
    assert "Trained on 1 question." in whybase("train", "choose", questions, "-k", copy).out

    evaluate = "evaluate", "choose", questions, "-k", copy
    outputs = "--items", tmp_path / "items.csv", "--write-answers", tmp_path / "answers"
    assert "100.0% of 1 question (95% interval 20.7% to 100.0%)" in whybase(*evaluate, *outputs).out
    assert (tmp_path / "answers").read_text() == "9 0 1\n"
    (row,) = csv.DictReader((tmp_path / "items.csv").read_text("utf-8-sig").splitlines())
    assert (row["premise"], row["choice"], row["correct"]) == ("'=flood()", "2", "1")
    assert float(row["causal_links_1"]) < 0 < float(row["causal_links_2"])
    assert "already exists" in whybase(*evaluate, *outputs).err

    scored = whybase(*evaluate, "--answers", tmp_path / "answers", "--json").json
    assert (scored["n"], scored["accuracy"]) == (1, 1)


def test_evaluate_refuses_options_of_which_one_would_be_lost(whybase, path, questions, tmp_path):
    evaluate, out = ("evaluate", "choose", questions, "-k", path), tmp_path / "out"
    assert "same file" in whybase(*evaluate, "--items", out, "--write-answers", out, "--force").err
    assert not out.exists()
    assert "--against" in whybase(*evaluate, "--answers", out, "--model", "bigram_pmi").err
