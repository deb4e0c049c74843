import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whybase.english.sentences import MAX_SENTENCE_CHARS, split_sentences


def sentences(text):
    return [sentence for _, sentence in split_sentences(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["It rained.", "The road flooded!", "Why?"],
        ["Dr. Lee saw the No. 2 pump, 3 ft. from the wall.", "It leaked."],
        ["J. R. Smith left the U.S. Navy in May.", "He sailed."],
        ["They moved to the U.S.", "The rest stayed."],
        ['"Stop!" she said.', '"It is hot."', "He stopped."],
        ["THE PUMP FAILED.", "THE PIT FLOODED."],
        ["the pump failed.", "the pit flooded."],
        ["It weighs 3.5 kg.", "See example.com for more."],
    ],
)
def test_boundaries(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_lost_space_still_ends_a_sentence():
    assert sentences("It left at noon.The wind rose.") == ["It left at noon.", "The wind rose."]


def test_a_line_break_is_a_space_and_a_blank_line_ends_a_paragraph():
    text = "The dam burst\r\nbecause the river\nrose\n \nNobody was hurt."
    assert list(split_sentences(text)) == [
        (0, "The dam burst because the river rose"),
        (1, "Nobody was hurt."),
    ]


def test_list_items_stand_alone():
    assert sentences("Faults:\n- worn belt\n- loose bolt") == [
        "Faults:",
        "- worn belt",
        "- loose bolt",
    ]


@pytest.mark.parametrize("unit", ["Rain fell on the hills. ", "rain fell on ", "x"])
def test_a_line_of_a_million_characters_is_split_and_nothing_is_dropped(unit):
    text = unit * (1_100_000 // len(unit))
    pieces = sentences(text)
    assert max(map(len, pieces)) <= MAX_SENTENCE_CHARS
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")


@settings(derandomize=True, max_examples=200)
@given(st.text("aB1.!?\"' \n-"))
def test_only_white_space_is_ever_lost(text):
    assert all(sentences(text))
    assert "".join(sentences(text)).replace(" ", "") == "".join(text.split())
