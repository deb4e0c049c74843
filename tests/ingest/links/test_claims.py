"""From spans, marked by hand, to claims."""

import pytest

from whybase import schema
from whybase.ingest.links import CausalClaim, TemporalClaim
from whybase.ingest.links.causal import causal_claims
from whybase.ingest.links.spans import Link, Span


@pytest.fixture
def claims(morphology):
    """The claims of one link, whose spans are given as text. Sentences are parted by " | "."""

    def make(text, cause, effect, kind="stated", stance="asserted"):
        sentences = text.split(" | ")

        def span(words):
            at = next(at for at, sentence in enumerate(sentences) if words in sentence)
            return Span(at, start := sentences[at].index(words), start + len(words))

        link = Link(cause and span(cause), span(effect), kind, stance, 0.75)
        return causal_claims([link], sentences, morphology)

    return make


@pytest.mark.parametrize(
    ("text", "cue"),
    [
        ("The rot caused the leak.", "caused"),
        ("the leak WAS DUE TO The rot", "due to"),
        ("Because of The rot, we had the leak.", "because of"),
        ("Fog led to delays, and The rot resulted in the leak.", "resulted in"),
        ("We saw the leak from The rot.", "from"),
        ("The rot spread. | As a result, the leak grew.", "as a result"),
        ("We saw the leak. | The rot was the cause.", "cause"),
        ("The rot → the leak", ""),
    ],
)
def test_the_cue_of_a_stated_link(claims, text, cue):
    assert [claim.pattern for claim in claims(text, "The rot", "the leak")] == [cue]


def test_a_link_belongs_to_its_last_sentence_and_an_implied_one_has_no_cue(claims):
    text = "The disk filled up. | Nobody knew why. | So the job failed."
    assert claims(text, "The disk filled up", "the job failed", "implied", "hedged") == [
        CausalClaim(
            *(2, "", "disk filled up", "job failed", "filled", "failed", "disk", "job"),
            *(-2, 0, 18, 0, 3, 17),
            *(False, True, False, "implied", 0.75),
        )
    ]


def test_an_unknown_cause_belongs_to_the_sentence_that_calls_it_so(claims):
    (claim,) = claims("A fire began. | Its cause could not be determined.", None, "A fire")
    assert (claim.sentence, claim.effect_shift, claim.effect) == (1, -1, "fire")
    assert (claim.cause, claim.cause_unknown, claim.pattern) == ("", True, "not be determined")


def test_no_stays_in_a_cause_unless_it_denies_the_link(claims):
    text = "No oil led to the seizure."
    assert claims(text, "No oil", "the seizure")[0].cause == "no oil"
    assert claims(text, "No oil", "the seizure", stance="negated")[0].cause == "oil"


def test_a_link_needs_two_different_things(claims):
    assert claims("It caused a leak.", "It", "a leak") == []
    assert claims("A leak caused them.", "A leak", "them") == []
    assert claims("One leak caused another leak.", "One leak", "another leak") == []


@pytest.mark.parametrize(
    ("table", "claim"), [("causal_claims", CausalClaim), ("temporal_claims", TemporalClaim)]
)
def test_claims_mirror_their_tables(table, claim):
    assert schema.columns(table) == ["id", "sentence_id", *claim._fields[1:]]


@pytest.mark.parametrize(
    ("text", "cause", "phrase", "negated"),
    [
        ("No drug caused the rash.", "No drug", "drug", True),
        ("NO DRUG HAS EVER TRIGGERED the rash.", "NO DRUG", "drug", True),
        ("No rain fell, which caused the rash.", "No rain fell", "no rain fell", False),
        ("No soap meant the rash.", "No soap", "no soap", False),
        ("No. 2 boiler caused the rash.", "No. 2 boiler", "boiler", False),
    ],
)
def test_no_before_the_subject_of_cause_is_a_denial(claims, text, cause, phrase, negated):
    assert [(c.cause, c.negated) for c in claims(text, cause, "the rash")] == [(phrase, negated)]
