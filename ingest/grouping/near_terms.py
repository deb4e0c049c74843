"""Which of a file's terms may stand for one another: the thesaurus, checked against the text.

"Cut" can mean "laceration". It surely does in a file where the two have like causes, effects and
neighbours, and not in one that is about power cuts.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from whybase.database.integer_arrays import Integers
from whybase.phrases.concepts import Concepts
from whybase.phrases.readings import Reading

SAME, ALIKE, KIND, AT_TIMES = "=~>?"
# With fewer uses than this, a term's company is chance.
_MIN_USES = 5
# Read off the pairs in four kinds of report. Below it, many are used in different senses.
_MIN_LIKENESS = 0.24
# Oil is at times a fuel, and keeps like company even where it is not.
_LIKENESS_OF_RIVALS = 0.42
# This much of each count is left out of a vector's length, or rare words would never seem alike.
_CHANCE_PART = 0.5
# Two terms are cause and effect, not synonyms, where this share of the rarer's uses link them.
_SHARE_LINKED = 0.12
# In a large file on one subject, all words are alike. So a term's cosines with this many of the
# commonest terms are taken, and this quantile of them counts as unrelated.
_YARDSTICKS, _UNRELATED = 200, 0.7
_UNRELATED_IN_A_SMALL_FILE = 0.25


class Near(NamedTuple):
    """A row of `near_terms`, and how alike the file's uses of the two are."""

    term: str
    near: str
    is_kind: bool
    is_sure: bool
    likeness: float  # from 0; 1 for the same by definition, and 0 where either is rare

    @property
    def both(self) -> tuple[str, str]:
        return self.term, self.near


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
    readings: Sequence[Reading], terms: Sequence[str], ends: LinkEnds, concepts: Concepts
) -> list[Near]:
    """The rows of `near_terms`. `terms` are those of the readings."""
    signs = {(term, near): sign for near in terms for term, sign in _thesaurus().get(near, ())}
    for near in terms:
        verb, _, particle = near.partition("-")
        if particle and verb not in concepts.general and verb != "not":
            signs.setdefault((near, verb), ALIKE)
            signs[verb, near] = SAME if signs.get((verb, near)) == SAME else KIND
    present = set(terms)
    doubtful = [pair for pair in signs if signs[pair] != SAME and pair[0] in present]
    cosines, found = _likeness(readings, ends, doubtful), []
    for pair, sign in sorted(signs.items()):
        likeness = 1 if sign == SAME else cosines.get(pair, 0)
        is_rival = sign == AT_TIMES and not any(map(concepts.meanings.is_object, pair))
        is_sure = sign == KIND or likeness >= (_LIKENESS_OF_RIVALS if is_rival else _MIN_LIKENESS)
        found.append(Near(*pair, sign in (KIND, AT_TIMES), is_sure, likeness))
    return found


def _likeness(
    readings: Sequence[Reading], ends: LinkEnds, pairs: list[tuple[str, str]]
) -> dict[tuple[str, str], float]:
    """How far each pair's cosine lies from that of unrelated common terms, towards 1."""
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
        return {}
    from scipy import sparse  # slow to import, and a small file never gets here

    holds = sparse.csr_array((np.ones(len(terms)), (terms, places)), (len(numbers), len(readings)))
    links = sparse.csr_array((np.ones(len(ends.causes)), ends), (len(readings),) * 2)
    yardsticks = sorted(common, key=lambda term: (-totals[numbers[term]], term))[:_YARDSTICKS]
    rows = {term: row for row, term in enumerate(dict.fromkeys(chain(yardsticks, *pairs)))}
    columns = [numbers[term] for term in rows]
    own = holds[columns]
    beside = (own * uses @ holds.T).tolil()
    beside[range(len(rows)), columns] = 0
    # Each row counts the terms beside its own in a phrase, in its effects, and in its causes.
    company = sparse.hstack([beside, own @ links @ holds.T, own @ links.T @ holds.T], "csr")
    # A neighbour that goes with everything says little.
    weights = np.tile(np.log(1 + uses.sum() / totals), 3)
    lengths = np.sqrt((company - _CHANCE_PART * company.sign()) @ weights**2)
    company = (company.sqrt() * weights / np.maximum(lengths, 1e-9)[:, None]).tocsr()

    first, second = np.array([[rows[term] for term in pair] for pair in pairs]).T
    cosines = (company[first] * company[second]).sum(axis=1)
    floor = np.full(len(pairs), _UNRELATED_IN_A_SMALL_FILE)
    if len(yardsticks) == _YARDSTICKS:
        usual = np.quantile((company @ company[:_YARDSTICKS].T).toarray(), _UNRELATED, axis=1)
        floor = np.maximum(usual[first], usual[second]).clip(0.1, 0.9)
    cosines = np.maximum(cosines - floor, 0) / (1 - floor)
    # A slip and a fall keep the same company, but one leads to the other.
    direct = (own @ links @ own.T).tocsr()
    fewer = np.minimum(totals[columns][first], totals[columns][second])
    cosines[direct[first, second] + direct[second, first] > _SHARE_LINKED * fewer] = 0
    # Rounded, since the order of a sum moves its last digits.
    return dict(zip(pairs, cosines.round(6).tolist(), strict=True))
