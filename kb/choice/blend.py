"""How `neural` weighs its language model against the file's own `default`.

The language model knows everyday life, and counts know their own subject. So the balance depends on
how far a question is on that subject. recipe/choose/weigh.py fits the numbers.
"""

from typing import NamedTuple

from whybase.choice.questions import Clauses
from whybase.database.feature_queries import Query
from whybase.database.store import Store


class Blend(NamedTuple):
    """The factor on each one's log-odds."""

    language_model: float
    counts: float


IN_GENERAL = Blend(language_model=0.83, counts=0.54)
ON_ITS_SUBJECT = Blend(language_model=0.45, counts=1.74)
# Questions made from a corpus's own kind of report have about 2, and everyday ones under 0.
_FULL_KEYNESS = 1.5


def subject_share(store: Store, clauses: Clauses) -> float:
    """From 0, for words that are no commoner here than anywhere, to 1."""
    lemmas = {*clauses.premise.content, *clauses.first.content, *clauses.second.content}
    ((keyness,),) = Query("keyness", {"lemmas": sorted(lemmas)}).rows(store)
    return min(max(keyness / _FULL_KEYNESS, 0), 1)


def blend_for(store: Store, clauses: Clauses) -> Blend:
    share = subject_share(store, clauses)
    ends = zip(IN_GENERAL, ON_ITS_SUBJECT, strict=True)
    return Blend(*(general + share * (own - general) for general, own in ends))
