"""Whether one text could be an edit of another."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

from whybase.english.function_words import FUNCTION_WORDS
from whybase.english.tokens import tokenize
from whybase.ingest.sources.cleaning import cleaned

# Of 1,200 pairs of unrelated NTSB, MSHA and ASRS reports, none has a likeness over 0.38.
RELATED = 0.5


class Wording(NamedTuple):
    words: set[str]  # content words
    pairs: set[str]  # any two neighbours

    def within(self, other: "Wording") -> "Wording":
        return Wording(self.words & other.words, self.pairs & other.pairs)

    def without(self, other: "Wording") -> "Wording":
        return Wording(self.words - other.words, self.pairs - other.pairs)


def own_words(text: str) -> list[str]:
    """The text's words, without markup, quoted mail and footers, which unrelated texts share."""
    return tokenize(cleaned(text)) or tokenize(text)


def wording(text: str) -> Wording:
    words = own_words(text)
    pairs = {f"{first} {second}" for first, second in pairwise(words)}
    return Wording(set(words).difference(FUNCTION_WORDS if pairs else ()), pairs)


def form_wording(wordings: Collection[Wording]) -> Wording:
    """The words and pairs that most of these have, such as the questions of a form."""

    def common(sets: Iterable[set[str]]) -> set[str]:
        counts = Counter(term for terms in sets for term in terms)
        return {term for term, count in counts.items() if count > max(len(wordings) / 2, 1)}

    return Wording(common(one.words for one in wordings), common(one.pairs for one in wordings))


def likenesses(texts: Iterable[tuple[str, str]]) -> list[float]:
    """How alike each two texts are, from 0 to 1. A form's wording does not count."""
    texts = list(texts)
    of = {text: wording(text) for two in texts for text in two}
    form = form_wording([of[old].within(of[new]) for old, new in set(texts) if old != new])
    return [_likeness(of[old].without(form), of[new].without(form)) for old, new in texts]


def are_related(old: str, new: str) -> bool:
    return _likeness(wording(old), wording(new)) >= RELATED


def shared_pairs(old: set[str], new: set[str]) -> float:
    """The share of the shorter one's pairs that the longer has."""
    return len(old & new) / max(min(len(old), len(new)), 1)


def _likeness(old: Wording, new: Wording) -> float:
    if old.within(new) in (old, new):
        return 1
    shared_words = 2 * len(old.words & new.words) / max(len(old.words) + len(new.words), 1)
    return max(shared_words, shared_pairs(old.pairs, new.pairs))
