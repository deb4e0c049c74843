import pytest

from whybase.english.function_words import STOP_WORDS
from whybase.english.tokens import tokenize


@pytest.mark.parametrize(
    ("form", "lemma", "pos"),
    [
        ("ground", "ground", "noun"),
        ("fell", "fall", "verb"),
        ("tanks", "tank", "noun"),
        ("children", "child", "noun"),
        ("hoped", "hope", "verb"),
        ("hopped", "hop", "verb"),
        ("bed", "bed", "noun"),
        ("seed", "seed", "noun"),
        ("used", "use", "verb"),
        ("brakes", "brake", "noun"),
        ("species", "species", "noun"),
        ("news", "news", "noun"),
        ("worker", "worker", "noun"),
        ("was", "be", "auxiliary"),
        ("isn't", "not", "adverb"),
        ("pilot's", "pilot", "noun"),
        ("h5n1", "h5n1", "noun"),
        ("3.5", "3.5", "number"),
    ],
)
def test_usual_reading(morphology, form, lemma, pos):
    word = morphology.analyse(form)
    assert (word.lemma, word.pos) == (lemma, pos)


def test_words_that_wordnet_lacks_are_read_from_their_parts(morphology):
    assert morphology.lemmas("overtightened quadcopters texting") == [
        "overtighten",
        "quadcopter",
        "text",
    ]


def test_case_and_apostrophes_do_not_matter():
    assert tokenize("ISN’T") == tokenize("isn't") == ["isn't"]


def test_hyphens_split_words_and_points_do_not_split_numbers():
    assert tokenize("A heat-wave of 41.5, in CO2.") == [
        "a",
        "heat",
        "wave",
        "of",
        "41.5",
        "in",
        "co2",
    ]


def test_content_words_are_nouns_verbs_and_adjectives_off_the_stop_list(morphology):
    words = morphology.words("She quickly got her sore ears pierced twice.")
    assert [word.lemma for word in words if word.is_content] == ["sore", "ear", "pierce"]


def test_every_stop_word_is_a_lemma_so_that_it_can_match(morphology):
    assert {morphology.analyse(word).lemma for word in STOP_WORDS} == STOP_WORDS
