"""The relation models that `train relate` fits. Constants are by cross-validation on GDTB train."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from whybase.relations.cosines import WEIGHTINGS
from whybase.relations.families import FAMILIES
from whybase.relations.feature_groups import CUES
from whybase.relations.markers import RELATIONS


@dataclass(frozen=True)
class Binary:
    """The paper's design: a logistic regression for each relation, with balanced classes."""

    name: str
    by_relation: Mapping[str, Collection[str]]  # each one's feature groups
    regularisation: float = 0.03  # scikit-learn's C, for standardised features

    @classmethod
    def of(cls, group: str) -> "Binary":
        return cls(group, dict.fromkeys(RELATIONS, (group,)))

    @property
    def groups(self) -> list[str]:
        return sorted({group for groups in self.by_relation.values() for group in groups})


@dataclass(frozen=True)
class FourWay:
    """One logistic regression over the four relations, with calibrated probabilities."""

    name: str
    strengths: Mapping[str, float]  # feature group -> the spread that its features are scaled to
    regularisation: float
    # Classes are balanced in training, and then this share of their log frequency is given back.
    # At 1, Comparison would never be the answer.
    prior: float
    auxiliary_strength: float = 0  # of what the corpus teaches; see auxiliary.py
    within_sentence: float = 1  # the weight of a pair of clauses, against 1 for two sentences

    @property
    def groups(self) -> list[str]:
        return list(self.strengths)


Recipe = Binary | FourWay

_ALL: list[Recipe] = [
    FourWay(
        "default",
        {CUES: 1, "root_pmiidf": 0.1, "root_tfidf": 0.06},
        regularisation=0.08,
        prior=0.05,
        auxiliary_strength=0.3,
        within_sentence=0.4,
    ),
    FourWay("markers", {"root_tfidf": 1, "root_pmiidf": 0.4}, regularisation=0.03, prior=0.3),
    *map(Binary.of, WEIGHTINGS),
    # The paper's Table 2.
    Binary(
        "best",
        {
            "comparison": ("pmiidf", "wordnet", "verb_class", "mpn", "affect"),
            "contingency": ("tfidf", *FAMILIES),
            "expansion": ("tfidf", "negation"),
            "temporal": ("tfidf", "mpn", "length"),
        },
    ),
]
RECIPES = {recipe.name: recipe for recipe in _ALL}
