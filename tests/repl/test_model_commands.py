import json


def test_models_lists_what_is_missing(whybase, tmp_path, monkeypatch):
    monkeypatch.setenv("WHYBASE_MODELS", str(tmp_path))
    assert [(each["name"], each["folder"]) for each in whybase("models", "--json").json] == [
        ("nli-deberta-v3-xsmall", None),
        ("nli-deberta-v3-base", None),
        ("roberta-base", None),
    ]
    assert "292.0 MB" in whybase("models").out


def test_fetching_an_unknown_model_names_the_known_ones(whybase):
    run = whybase("models", "fetch", "bert")
    assert run.status == 1
    assert "There is no model bert. Pick from: nli-deberta-v3-xsmall, nli-deberta" in run.err


def test_evaluate_links_prints_scores_and_mistakes(whybase, tmp_path):
    data = tmp_path / "passages.jsonl"
    link = {"cause": [0, 5], "effect": [13, 21]}
    texts = ["Frost caused the leak.", "Paint covers the wall."]
    data.write_text("\n".join(json.dumps({"text": text, "links": [link]}) for text in texts))
    assert "F1 0.667, precision 1.000, recall 0.500" in whybase("evaluate", "links", data).out
    assert whybase("evaluate", "links", data, "--json").json["by_kind"]["stated"]["found"] == 1
    assert whybase("evaluate", "links", data, "--csv").out.splitlines()[1:] == [
        "2,missed,Paint,the wall,stated,asserted,,Paint covers the wall."
    ]
