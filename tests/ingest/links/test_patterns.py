import re
from pathlib import Path

import pytest

from whybase.english.sentences import split_sentences
from whybase.ingest.links.grammar.tagged import plain_word, split_words
from whybase.ingest.links.patterns import PATTERNS
from whybase.ingest.links.triggers import find_triggers, has_trigger


def unmarked(example):
    return re.sub(r"\[|\](?:cause|effect)", "", example)


@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: pattern.name)
def test_a_pattern_finds_the_spans_marked_in_its_example(pattern, read):
    marked = {role: span for span, role in re.findall(r"\[(.*?)\](cause|effect)", pattern.example)}
    text = unmarked(pattern.example)
    sentences = [sentence for _, sentence in split_sentences(text)]
    (claim,) = read(text).causal
    assert claim.pattern == pattern.name
    assert marked == {
        "cause": sentences[claim.sentence + claim.cause_shift][claim.cause_start : claim.cause_end],
        "effect": sentences[claim.sentence + claim.effect_shift][
            claim.effect_start : claim.effect_end
        ],
    }


def test_the_manual_lists_every_pattern():
    manual = (Path(__file__).parents[3] / "docs" / "methods-links.md").read_text(encoding="utf-8")
    assert [pattern.name for pattern in PATTERNS if f"`{pattern.name}`" not in manual] == []


def test_pattern_names_are_distinct():
    assert len({pattern.name for pattern in PATTERNS}) == len(PATTERNS) >= 24


@pytest.mark.parametrize(
    "dress",
    [str, str.upper, str.title, "“{}”".format, "É—{}".format, lambda s: s.replace(" ", "\xa0")],
)
def test_the_quick_gate_passes_every_sentence_in_which_a_trigger_matches(dress):
    for pattern in PATTERNS:
        text = dress(list(split_sentences(unmarked(pattern.example)))[-1][1])
        words = [plain_word(word) for word in split_words(text)[0]]
        assert has_trigger(text) == any(find_triggers(words)), text


@pytest.mark.parametrize(
    "text",
    [
        "She led the team for a year.",
        "The results were good.",
        "He is so tall.",
        "It has stood there since 1900.",
        "The studio produced a film.",
        "They made a cake and left after lunch.",
    ],
)
def test_a_key_word_outside_its_trigger_costs_no_parse(text):
    assert not has_trigger(text)
