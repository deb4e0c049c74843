import numpy as np
import pytest

from whybase import WhybaseError
from whybase.models.opting_in import asked_for
from whybase.models.pretrained import DEBERTA_XSMALL
from whybase.models.tuned import TunedModel, tidied


def test_changes_are_added_whole_or_as_two_factors_and_new_weights_start_at_zero(tmp_path):
    changes = {
        "layers": np.arange(1),
        "a.weight.up": np.array([[1], [2]], np.int8),
        "a.weight.up.step": np.float32(0.5),
        "a.weight.down": np.array([[4.0, 6.0]]),
        "a.bias": np.array([1.0, -1.0]),
        "head": np.array([3], np.int8),
        "head.step": np.float32(0.25),
    }
    np.savez(tmp_path / "changes.npz", **changes)
    base = {"a.weight": np.eye(2), "a.bias": np.ones(2)}
    model = TunedModel(DEBERTA_XSMALL, lambda *_: base, tmp_path / "changes.npz", print, 1)
    assert {name: array.tolist() for name, array in model.weights(tmp_path).items()} == {
        "a.weight": [[3, 3], [4, 7]],
        "a.bias": [2, 0],
        "head": [0.75],
    }


@pytest.mark.parametrize(
    "typed",
    ['He said "no" (twice), didn\'t he', "HE SAID “NO” ( TWICE ) ,\n didn’t  he . "],
)
def test_a_network_reads_a_sentence_alike_however_it_is_typed(typed):
    assert tidied(typed) == 'he said "no" (twice), didn\'t he'


@pytest.mark.parametrize(
    ("named", "setting", "model"),
    [(None, "", "default"), (None, " Neural ", "neural"), ("default", "neural", "default")],
)
def test_a_named_model_outranks_the_environment(monkeypatch, named, setting, model):
    monkeypatch.setenv("WHYBASE_MODEL", setting)
    assert asked_for(named) == model


def test_a_folder_in_the_wrong_variable_is_told_the_right_one(monkeypatch):
    monkeypatch.setenv("WHYBASE_MODEL", "downloads/models")
    with pytest.raises(WhybaseError, match="goes in WHYBASE_MODELS"):
        asked_for(None)
