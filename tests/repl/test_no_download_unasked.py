"""In a process of its own, since a model that is loaded stays loaded."""

import os
import subprocess
import sys

import pytest

QUESTIONS = {
    "nli-deberta-v3-base": ["choose", "A flood came.", "It rained.", "He sang.", "--cause"],
    "roberta-base": ["relate", "It rained.", "A flood came."],
}


@pytest.mark.parametrize("base", QUESTIONS)
def test_default_needs_no_model_and_neural_names_the_one_it_lacks(reports_db, tmp_path, base):
    empty = {"WHYBASE_MODELS": str(tmp_path), "WHYBASE_HOME": str(tmp_path / "home")}
    command = [sys.executable, "-m", "whybase.repl", "-k", reports_db, *QUESTIONS[base]]
    default, neural = (
        subprocess.run([*command, *option], env=os.environ | empty, capture_output=True, text=True)
        for option in ([], ["--model", "neural"])
    )
    assert (default.returncode, "(model: default)" in default.stdout) == (0, True)
    assert (neural.returncode, neural.stdout) == (1, "")
    assert f"`whybase models fetch {base}`" in neural.stderr
