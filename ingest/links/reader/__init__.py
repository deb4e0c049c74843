"""The trained link reader: it tags spans, then judges each ordered pair of them."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from whybase.ingest.links.reader.gate import Gate
from whybase.ingest.links.reader.network import GRAPH_VERSION, Network, write_graphs
from whybase.ingest.links.reader.passages import CONTEXT_SENTENCES
from whybase.ingest.links.reader.reading import Reader
from whybase.models import deberta
from whybase.models.pretrained import DEBERTA_XSMALL
from whybase.models.tuned import TunedModel, open_tokenizer

__all__ = ["CONTEXT_SENTENCES", "WORDS_PER_SECOND", "Reader", "load", "prepare"]

# On one core, for estimates. From bench/speed_build.py.
WORDS_PER_SECOND = {"accurate": 3_000, "fast": 12_000}
# Sentences less likely than this to be part of a link are skipped. Of the NTSB reports, "accurate"
# skips a quarter and "fast" two fifths. Each loses about 0.005 of F1.
_GATE_LEVELS = {"accurate": 0.1, "fast": 0.2}
# To assert what the text denies is the worst mistake, so a small chance counts as denial. The fast
# reader is less sure of denials: at 0.25 it asserted twice as many.
_DENIAL_CHANCES = {"accurate": 0.25, "fast": 0.1}
GATE_FILE = "gate.npz"


def tuned_model(weights_file: Path) -> TunedModel:
    return TunedModel(
        DEBERTA_XSMALL, deberta.pretrained_weights, weights_file, write_graphs, GRAPH_VERSION
    )


_WEIGHTS_FOLDER = Path(__file__).parent / "weights"
MODELS = {name: tuned_model(_WEIGHTS_FOLDER / f"{name}.npz") for name in WORDS_PER_SECOND}


def prepare(name: str) -> str:
    """Fetch and join the model if need be, make sure that it loads, and return its version."""
    load(name)
    return MODELS[name].version


@cache
def load(name: str) -> Reader:
    """A shipped reader, with its gate and thresholds. Each process loads it once."""
    reader = open_reader(MODELS[name])
    gate = Gate.load(_WEIGHTS_FOLDER / GATE_FILE, _GATE_LEVELS[name], reader.tokenizer)
    return replace(reader, gate=gate, denial_chance=_DENIAL_CHANCES[name])


def open_reader(model: TunedModel) -> Reader:
    """A reader for any file of weights, with no gate."""
    with np.load(model.changes, allow_pickle=False) as archive:
        calibration = archive["calibration"]
    return model.load(lambda folder: Reader(Network(folder), open_tokenizer(folder), calibration))
