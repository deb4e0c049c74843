import json

import pytest

from whybase import WhybaseError
from whybase.ingest import evaluate_links
from whybase.ingest.learning.link_metrics import LinkScore, TextLink, pair_up, spans_match


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Fuel exhaustion", "FUEL EXHAUSTION", True),
        ("ice", "stepped on ice", True),  # one word of three
        ("ice", "stepped on the ice", False),
        ("on the ice", "on the mud", False),  # no content word
        (None, None, True),
        (None, "ice", False),
    ],
)
def test_spans_match(one, other, expected):
    assert spans_match(one, other) == spans_match(other, one) == expected


def test_a_labelled_link_is_used_once_by_the_higher_score():
    true = TextLink("black ice", "a fall", "stated", "asserted")
    found = [true._replace(score=0.6), true._replace(cause="ice", score=0.9)]
    assert pair_up(found, [true]) == {1: 0}
    assert pair_up([true._replace(cause=true.effect, effect=true.cause)], [true]) == {}


def passage(source, text, *links):
    def offsets(words):
        return words and [text.index(words), text.index(words) + len(words)]

    return {
        "id": source,
        "source": source,
        "text": text,
        "links": [
            {"cause": offsets(cause), "effect": offsets(effect), "kind": kind, "stance": stance}
            for cause, effect, kind, stance in links
        ],
    }


def test_the_scores_of_a_worked_example(tmp_path):
    """The labels are partly false, so that a sound reader makes each kind of mistake."""
    passages = [
        passage("a", "Frost caused the leak.", ("Frost", "the leak", "stated", "asserted")),
        passage("a", "Rust caused the hole.", ("Rust", "the hole", "stated", "negated")),
        passage("b", "The van is red.", ("The van", "red", "implied", "asserted")),
        passage("b", "The sky is blue.", ("The sky", "blue", "implied", "hedged")),
        passage("b", "The cause of the fire is unknown.", (None, "the fire", "stated", "asserted")),
    ]
    data = tmp_path / "passages.jsonl"
    data.write_text("\n".join(map(json.dumps, passages)))
    scored = evaluate_links(data, workers=1)
    assert (scored.labelled, scored.found) == (3, 2)
    assert (scored.precision, scored.recall, scored.f1) == pytest.approx((1 / 2, 1 / 3, 0.4))
    assert scored.by_source["a"] == LinkScore(1, 2, 1 / 2, 1, pytest.approx(2 / 3))
    assert scored.by_kind["implied"] == LinkScore(2, 0, 0, 0, 0)
    assert scored.by_stance["unknown"] == LinkScore(1, 1, 1, 1, 1)
    assert scored.by_stance["negated"] == LinkScore(1, 0, 0, 0, 0)
    assert scored.denials_asserted == 1
    assert [(each.mistake, each.cause) for each in scored.mistakes] == [
        ("wrong", "Rust"),
        ("missed", "The van"),
        ("missed", "The sky"),
    ]


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("not json", "Expecting value"),
        ('{"text": "Ice."}', "it has no 'links'"),
        ('{"text": 3, "links": []}', "not a string"),
        ('{"text": "Ice.", "links": [{"cause": null, "effect": [2, 9]}]}', "does not lie in"),
        ('{"text": "Ice.", "links": [{"cause": null, "effect": [0, Infinity]}]}', "infinity"),
        ('{"text": "Ice.", "links": [{"cause": null, "effect": [0, 3], "kind": "x"}]}', "'x'"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, problem):
    data = tmp_path / "passages.jsonl"
    data.write_text('{"text": "Fine.", "links": []}\n\n' + line)
    with pytest.raises(WhybaseError, match=f"line 3, .*{problem}"):
        evaluate_links(data)
