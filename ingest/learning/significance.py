"""Paired, two-sided randomisation tests: each item's two answers are swapped at random."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from scipy.stats import binomtest

# A p-value of 0.05 is then within 0.005 of the exact one.
_RANDOMISATIONS = 10_000


def accuracy_p_value(ours: Sequence[bool], theirs: Sequence[bool]) -> float:
    """Only items on which the two differ can move the gap, so the exact value is binomial."""
    won = [mine for mine, other in zip(ours, theirs, strict=True) if mine != other]
    return float(binomtest(sum(won), len(won)).pvalue) if won else 1.0


def confusion_p_value(
    measure: Callable[[np.ndarray], np.ndarray],
    classes: Sequence[str],
    items: Sequence[tuple[str, str, str]],
) -> float:
    """For a measure of stacked confusion matrices. An item is the truth, ours and theirs."""
    chance = np.random.default_rng(0)
    # The first of each stack is left unswapped.
    ours, theirs = np.zeros((2, 1 + _RANDOMISATIONS, len(classes), len(classes)))
    # Items with the same three labels are alike, so only how many of them swap matters.
    for labels, count in sorted(Counter(items).items()):
        true, first, second = map(classes.index, labels)
        swapped = np.append(0, chance.binomial(count, 0.5, _RANDOMISATIONS))
        for confusions, own, other in ((ours, first, second), (theirs, second, first)):
            confusions[:, true, own] += count - swapped
            confusions[:, true, other] += swapped
    gaps = np.abs(measure(ours) - measure(theirs))
    return float(np.mean(gaps >= gaps[0] - 1e-12))
