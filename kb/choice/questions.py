"""A two-choice question, and its features."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from whybase.choice.clauses import Clause
from whybase.choice.features import FEATURES
from whybase.choice.scores import MAX_TELLING_PAIRS, Score
from whybase.database.store import Store
from whybase.errors import WhybaseError

# For the premise and for each alternative: some 300 words. The work grows with the square.
MAX_TEXT_CHARS = 2_000
# With these, one slope calibrates short questions (COPA) and longer ones (e-CARE) alike.
_USUAL_PAIRS = 12
_BREADTH_POWER = 1 / 3


@dataclass(frozen=True)
class Question:
    premise: str
    alternatives: tuple[str, str]
    ask: str  # whether the alternatives are causes of the premise, or effects

    def __post_init__(self) -> None:
        if self.ask not in ("cause", "effect"):
            raise WhybaseError(f'A question asks for "cause" or "effect", not "{self.ask}".')
        parts = ("The premise", "Alternative 1", "Alternative 2")
        for part, text in zip(parts, (self.premise, *self.alternatives), strict=True):
            if not text.strip():
                raise WhybaseError(f"{part} is empty. Give a phrase or a sentence.")
            if len(text) > MAX_TEXT_CHARS:
                raise WhybaseError(
                    f"{part} has {len(text):,} characters, and the limit is {MAX_TEXT_CHARS:,}. "
                    "Shorten it to a sentence or two."
                )


class Clauses(NamedTuple):
    premise: Clause
    first: Clause
    second: Clause
    ask: str

    @classmethod
    def of(cls, store: Store, question: Question) -> "Clauses":
        a, b = question.alternatives
        premise = Clause(store, question.premise)
        return cls(premise, Clause(store, a, rival=b), Clause(store, b, rival=a), question.ask)

    @property
    def breadth(self) -> float:
        """Scales a margin into odds: one that rests on more pairs of words is right more often."""
        pairs = len(self.premise.weights) * (len(self.first.weights) + len(self.second.weights)) / 2
        return (min(max(pairs, 1), MAX_TELLING_PAIRS) / _USUAL_PAIRS) ** _BREADTH_POWER

    def scores(self, store: Store, features: Iterable[str]) -> dict[str, tuple[Score, Score]]:
        """Each feature for each alternative. It sees a cause and an effect, never a premise."""

        def score(name: str, alternative: Clause) -> Score:
            if self.ask == "cause":
                return FEATURES[name].score(store, alternative, self.premise)
            return FEATURES[name].score(store, self.premise, alternative)

        return {name: (score(name, self.first), score(name, self.second)) for name in features}
