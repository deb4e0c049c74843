"""Which of a file's terms may stand for one another: the thesaurus, checked against the text.

"Cut" can mean "laceration". It surely does in a file where the two have like causes, effects and
neighbours, and not in one that is about power cuts.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from whybase.answers.concepts import Reading
from whybase.database.integer_arrays import Integers

SAME, ALIKE, KIND, AT_TIMES = "=~>?"
# With fewer uses than this, a term's company is chance.
_MIN_USES = 5
# Read off the pairs in five kinds of report. Below it, most are used in different senses.
_MIN_LIKENESS = 0.45


class Near(NamedTuple):
    """A row of `near_terms`."""

    term: str
    near: str
    is_kind: bool
    is_sure: bool


class LinkEnds(NamedTuple):
    """The readings at the two ends of each causal link, as places in their list."""

    causes: Integers
    effects: Integers


@cache
def _thesaurus() -> dict[str, list[tuple[str, str]]]:
    """For each term, the terms that it may stand for, and the sign of how."""
    stands_for: dict[str, list[tuple[str, str]]] = {}
    for line in Path(__file__).with_name("thesaurus.txt").read_text("utf-8").splitlines():
        term, *items = line.split()
        sign = ""
        for item in items if term != "#" else ():
            if item in (SAME, ALIKE, KIND, AT_TIMES):
                sign = item
                continue
            stands_for.setdefault(item, []).append((term, sign))
            if sign in (SAME, ALIKE):
                stands_for.setdefault(term, []).append((item, sign))
    return stands_for


def near_terms(
    readings: Sequence[Reading], terms: Sequence[str], ends: LinkEnds, general: frozenset[str]
) -> list[Near]:
    """`terms` are those of the readings, and `general` the verbs that a particle transforms."""
    signs = {(term, near): sign for near in terms for term, sign in _thesaurus().get(near, ())}
    for near in terms:
        verb, _, particle = near.partition("-")
        if particle and verb not in general and verb != "not":
            signs.setdefault((near, verb), ALIKE)
            signs[verb, near] = SAME if signs.get((verb, near)) == SAME else KIND
    present = set(terms)
    doubtful = [pair for pair in signs if signs[pair] != SAME and pair[0] in present]
    confirmed = set(_used_alike(readings, ends, doubtful))
    return sorted(
        Near(*pair, sign in (KIND, AT_TIMES), sign in (SAME, KIND) or pair in confirmed)
        for pair, sign in signs.items()
    )


def _used_alike(
    readings: Sequence[Reading], ends: LinkEnds, pairs: list[tuple[str, str]]
) -> Iterator[tuple[str, str]]:
    uses = np.bincount(np.concatenate(ends), minlength=len(readings))
    numbers: dict[str, int] = {}
    cells = [
        (numbers.setdefault(term, len(numbers)), place)
        for place in np.flatnonzero(uses).tolist()
        for term in (readings[place].head, *readings[place].modifiers)
    ]
    terms, places = np.array(cells, np.int64).reshape(-1, 2).T
    totals = np.bincount(terms, uses[places])
    common = {term for term, number in numbers.items() if totals[number] >= _MIN_USES}
    if not (pairs := [pair for pair in pairs if common.issuperset(pair)]):
        return
    from scipy import sparse  # slow to import, and a small file never gets here

    holds = sparse.csr_array((np.ones(len(terms)), (terms, places)), (len(numbers), len(readings)))
    links = sparse.csr_array((np.ones(len(ends.causes)), ends), (len(readings),) * 2)
    compared = {term: row for row, term in enumerate(sorted({t for pair in pairs for t in pair}))}
    own = holds[[numbers[term] for term in compared]]
    beside = (own * uses @ holds.T).tolil()
    beside[list(compared.values()), [numbers[term] for term in compared]] = 0
    company = sparse.hstack([beside, own @ links @ holds.T, own @ links.T @ holds.T], "csr")
    # A neighbour that goes with everything says little.
    company = (company.sqrt() * np.tile(np.log(1 + uses.sum() / totals), 3)).tocsr()
    lengths = np.sqrt((company * company).sum(axis=1))
    first, second = np.array([[compared[term] for term in pair] for pair in pairs]).T
    likeness = (company[first] * company[second]).sum(axis=1) / (lengths[first] * lengths[second])
    # Rounded, since the order of a sum moves its last digits.
    yield from (
        p for p, cosine in zip(pairs, likeness.round(6), strict=True) if cosine >= _MIN_LIKENESS
    )
