"""Floors on accuracy, a little under what the shipped weights reach. None of this is trained on."""

import json
from pathlib import Path

import pytest

from whybase.ingest import evaluate_links

FOLDER = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("extractor", "f1", "implied", "negated"),
    [("accurate", 0.83, 0.56, 0.93), ("fast", 0.76, 0.46, 0.84)],
)
def test_held_out_passages(extractor, f1, implied, negated):
    scored = evaluate_links(FOLDER / "held_out.jsonl", extractor=extractor, workers=1)
    assert scored.f1 >= f1
    assert scored.precision >= 0.84
    assert scored.by_kind["implied"].recall >= implied
    assert scored.by_stance["negated"].f1 >= negated
    assert scored.by_stance["unknown"].f1 >= 0.73
    assert scored.by_min_score[0.9].precision >= 0.9


@pytest.fixture(scope="module")
def constructions(read, morphology):
    """Each row, whether it is read rightly, and whether something that it denies is asserted.

    Every expected link must be found with its stance, and no other may be asserted as stated.
    """

    def names(phrase, expected):
        def roots(text):
            words = [word for word in morphology.words(text) if word.is_content]
            return {root for word in words for root in (word.stem, word.lemma)}

        return bool(roots(phrase) & roots(expected)) if expected else not phrase

    def joins(claim, link):
        return names(claim.cause, link["cause"]) and names(claim.effect, link["effect"])

    def stance(claim):
        return "negated" if claim.negated else "hedged" if claim.hedged else "asserted"

    def judge(row):
        claims, links = read(row["text"], "accurate").causal, row["links"]
        counted = [claim for claim in claims if claim.cause and not claim.negated]
        denied = [link for link in links if link["stance"] == "negated"]
        others = [c for c in counted if not any(joins(c, x) for x in links if x not in denied)]
        found = all(any(joins(c, x) and stance(c) == x["stance"] for c in claims) for x in links)
        misread = [claim for claim in others if any(joins(claim, link) for link in denied)]
        is_right = found and not misread and all(claim.kind == "implied" for claim in others)
        return row, is_right, any(not claim.hedged for claim in misread)

    lines = (FOLDER / "constructions.jsonl").read_text(encoding="utf-8").splitlines()
    return [judge(json.loads(line)) for line in lines]


def test_constructions_are_read_rightly(constructions):
    wrong = [row["text"] for row, is_right, _ in constructions if not is_right]
    assert len(wrong) <= 0.1 * len(constructions), wrong


def test_no_denial_is_asserted(constructions):
    assert [row["text"] for row, _, asserted in constructions if asserted] == []
