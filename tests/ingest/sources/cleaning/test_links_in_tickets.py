"""Text as tickets and forms hold it, through a whole build with the trained reader.

In text.jsonl, `links` has a word of each cause and effect that must be asserted (none at all, where
it is empty), and `never` has words that no span of an asserted link may hold.
"""

import json
import re
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CASES = list(map(json.loads, (HERE / "text.jsonl").read_text("utf-8").splitlines()))


@pytest.fixture(scope="module")
def kb(build_kb):
    cases = [{"id": f"case {n}", "text": case["text"]} for n, case in enumerate(CASES, 1)]
    return build_kb([*cases, HERE / "mail-thread.csv"])


def asserted_spans(kb, name):
    query = """SELECT lower(cause_text), lower(effect_text) FROM causal_links
               WHERE document = ? AND NOT negated AND NOT hedged"""
    return list(map(tuple, kb.store.rows(query, [name])))


def holds(span, word):
    return re.search(rf"\b{word}\b", span)


@pytest.mark.parametrize(
    ("number", "case"), list(enumerate(CASES, 1)), ids=[c["kind"] for c in CASES]
)
def test_case(kb, number, case):
    found = asserted_spans(kb, f"case {number}")
    assert bool(found) == bool(case["links"]), found
    for cause, effect in case["links"]:
        assert any(holds(c, cause) and holds(e, effect) for c, e in found), found
    assert not [word for word in case["never"] for link in found if holds(" ".join(link), word)]


def test_a_statement_that_a_thread_quotes_counts_once(kb):
    assert [len(asserted_spans(kb, f"mail0{letter}")) for letter in "abc"] == [1, 0, 0]
