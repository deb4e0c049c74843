"""A floor on how well sentence ends are found. In the two text files, ¶ marks each true end."""

import re
import textwrap
from itertools import accumulate
from pathlib import Path

import pytest

from whybase.ingest.sources.cleaning import clean_sentences

HERE = Path(__file__).parent
TICKETS = (HERE / "tickets.txt").read_text("utf-8").split("====\n")
PROSE = (HERE / "prose.txt").read_text("utf-8").split("\n\n")


def inner_ends(sentences):
    """Counted in letters and digits, since cleaning takes out bullets. The last end is free."""
    lengths = [len(re.findall(r"\w", sentence)) for sentence in sentences]
    return set(accumulate(lengths)) - {sum(lengths)}


def precision_and_recall(marked_texts):
    right = found = true = 0
    for marked in marked_texts:
        expected = inner_ends(marked.split("¶"))
        actual = inner_ends(sentence for _, sentence in clean_sentences(marked.replace("¶", "")))
        right, found, true = (
            right + len(expected & actual),
            found + len(actual),
            true + len(expected),
        )
    print(f"{right} right of {found} found and {true} true")
    return right / found, right / true


def test_tickets():
    precision, recall = precision_and_recall(TICKETS)
    assert precision >= 0.95
    assert recall >= 0.95


@pytest.mark.parametrize(("case", "floor"), [(str, 0.97), (str.upper, 0.88), (str.lower, 0.88)])
def test_wrapped_prose(case, floor):
    wrapped = [textwrap.fill(case(text), width) for text in PROSE for width in range(45, 121, 5)]
    precision, recall = precision_and_recall(wrapped)
    assert precision >= floor
    assert recall >= floor
