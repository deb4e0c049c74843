"""The real readers, on plain text. test_accuracy.py has their floors."""

import os
import shutil
import subprocess
import sys

import pytest

from whybase import WhybaseError
from whybase.ingest.links.reader import MODELS, load, open_reader
from whybase.ingest.links.reader.passages import passages
from whybase.ingest.links.reader.tokens import Tokens


@pytest.fixture(params=MODELS)
def reader(request):
    return load(request.param)


def read(reader, *sentences):
    def text(span):
        return span and sentences[span.sentence][span.start : span.end]

    return [(text(c), text(e), kind, stance) for c, e, kind, stance, _ in reader.read(sentences)]


@pytest.mark.parametrize(
    ("text", "kind", "stance"),
    [
        ("Corrosion caused leaks.", "stated", "asserted"),
        ("Corrosion may have caused leaks.", "stated", "hedged"),
        ("Corrosion did not cause leaks.", "stated", "negated"),
    ],
)
def test_stance(reader, text, kind, stance):
    assert read(reader, text) == [("Corrosion", "leaks", kind, stance)]


def test_a_link_may_be_implied(reader):
    assert read(reader, "He tripped over a hose and sprained his ankle.") == [
        ("tripped over a hose", "sprained his ankle", "implied", "asserted")
    ]


def test_a_cause_may_be_unknown(reader):
    assert read(reader, "The cause of the fire is unknown.") == [
        (None, "the fire", "stated", "asserted")
    ]


def test_a_thing_that_is_named_twice_keeps_both_its_links(reader):
    links = read(reader, "A leak caused the server outage.", "The outage caused delays.")
    assert [(cause.split()[-1], effect.split()[-1]) for cause, effect, *_ in links] == [
        ("leak", "outage"),
        ("outage", "delays"),
    ]


def test_the_gate_lets_through_a_sentence_that_only_speaks_of_the_cause(reader):
    found = read(reader, "The conveyor stopped.", "No cause was found.")
    assert found == [(None, "The conveyor stopped", "stated", "asserted")]


def test_the_gate_passes_over_routine_and_keeps_the_sentences_numbers(reader):
    sentences = ["The pilot was not injured.", "No flight plan was filed.", "Ice caused the stall."]
    tokens = Tokens.of(sentences, reader.tokenizer, reader.gate.admits)
    assert 1 not in tokens.sentence_of
    assert [(link.cause, link.effect.sentence) for link in reader.read(sentences)] == [
        ((2, 0, 3), 2)
    ]


def test_capitals_change_nothing(reader):
    text = "The jack slipped because the ground was soft, and the trailer crushed his foot."
    assert reader.read([text.upper()]) == reader.read([text]) != []


@pytest.mark.parametrize("before", [14, 15, 16, 17, 18, 19, 20])
def test_a_link_is_found_once_wherever_the_seam_falls(before):
    reader = open_reader(MODELS["accurate"])  # with no gate, which would drop the filler
    filler = [f"Room {n} is on the second floor of the east wing." for n in range(before + 12)]
    linked = ["A hose burst.", "This caused a flood."]
    sentences = [
        *filler[:before],
        "Frost caused the crack.",
        *filler[:2],
        *linked,
        *filler[before:],
    ]
    assert len(list(passages(Tokens.of(sentences, reader.tokenizer).lengths))) > 1
    assert [link[0] for link in read(reader, *sentences)] == ["Frost", "A hose burst"]


@pytest.mark.parametrize(
    "text", ["", ".", "\u200b", "[SEP] [PAD] [CLS]", "東京" * 900, "1," * 990, "İ ﬁ ½ 😀 e\u0301"]
)
def test_text_without_meaning_gives_no_link(reader, text):
    assert reader.read([text]) == []


def test_offsets_survive_letters_that_change_length_when_lowered(reader):
    assert read(reader, "İİİİ ﬁﬁ 😀.", "In İzmir, frost caused cracks.")[0][:2] == (
        "frost",
        "cracks",
    )


def test_a_damaged_cache_is_cleared_with_one_message(tmp_path, monkeypatch):
    sound = MODELS["fast"].joined()
    monkeypatch.setenv("WHYBASE_HOME", str(tmp_path))
    damaged = shutil.copytree(sound, tmp_path / sound.name)
    (damaged / "tagger.onnx").write_bytes(b"cut short")
    with pytest.raises(WhybaseError, match="has been cleared"):
        open_reader(MODELS["fast"])
    assert not damaged.exists()


def test_reading_leaves_nothing_for_onnx_runtime_to_report(tmp_path):
    """With its telemetry on, it writes a device id under the home folder."""
    MODELS["fast"].joined()
    environment = {**os.environ, "HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    script = (
        "import os, sys; from whybase.ingest.links.reader import load;"
        "assert 'onnxruntime' not in sys.modules; load('fast').read(['Ice caused a fall.']);"
        "assert os.environ['ORT_DISABLE_TELEMETRY'] == '1'"
    )
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []
