"""From tags to spans, with the tags given by hand."""

import numpy as np
import pytest

from whybase.ingest.links.reader import load
from whybase.ingest.links.reader.decoding import find_spans
from whybase.ingest.links.reader.network import between
from whybase.ingest.links.reader.tokens import Tokens
from whybase.models.deberta import DISTANCES


def spans(sentences, letters):
    """`letters` has O, B or I for each token."""
    tokens = Tokens.of(sentences, load("accurate").tokenizer)
    assert len(tokens.ids) == len(letters)
    tags = 9 * np.eye(4)[["OBI".index(letter) for letter in f"O{letters}O"]]
    found = (tokens.span(first - 1, end - 1) for first, end in find_spans(tokens, 0, tags))
    return [sentences[span.sentence][span.start : span.end] for span in found if span]


@pytest.mark.parametrize(
    ("sentences", "letters", "expected"),
    [
        (["Ice caused a fall."], "BOBIO", ["Ice", "a fall"]),
        (["Ice caused a fall."], "BIBII", ["Ice caused", "a fall"]),
        (["Ice caused a fall."], "OIOOB", ["caused"]),
        (["It fell.", "Glass broke."], "BIIIIO", ["It fell", "Glass broke"]),
        (["It fell", "Glass broke"], "BIIIII", ["It fell", "Glass broke"]),
        (['He said "stop", twice.'], "OOBIIIOO", ["stop"]),
    ],
)
def test_a_span_is_words_of_one_sentence(sentences, letters, expected):
    assert spans(sentences, letters) == expected


def test_a_word_goes_as_its_first_token_does():
    word = "zqxjkvw"
    pieces = len(load("accurate").tokenizer.encode(word, add_special_tokens=False))
    assert pieces > 2
    assert spans([word], "B" + "O" * pieces) == [word]
    assert spans([word], "B" * pieces + "O") == [word]
    assert spans([word], "O" + "B" * (pieces - 1) + "O") == []


def test_the_gap_between_two_spans_has_a_direction():
    first, end, distances = between(np.array([[1, 3], [6, 7]]), np.array([[0, 1], [1, 0]]))
    assert (first.tolist(), end.tolist()) == ([3, 3], [6, 6])
    assert DISTANCES[distances].tolist() == [-4, 4]
