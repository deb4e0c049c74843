"""Weighs a question's features into an answer."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from whybase.choice.blend import blend_for
from whybase.choice.features import FEATURES, LANGUAGE_MODEL
from whybase.choice.questions import Clauses, Question
from whybase.choice.scores import Pair
from whybase.database.feature_queries import Query
from whybase.database.store import Store
from whybase.database.weights import load_model, load_weights
from whybase.errors import WhybaseError
from whybase.models.opting_in import DEFAULT, NEURAL, asked_for
from whybase.tabular import Rows, Tabular

# Answers under this probability are right little more than half the time.
CLOSE_CALL = 0.6
# Sums that differ by less than this differ by rounding.
_TIE = 1e-9
# No set of answers has been measured to be right more often than this.
_MAX_PROBABILITY = 0.99


@dataclass(frozen=True)
class FeatureResult:
    values: tuple[float, float]  # for each alternative
    weight: float
    favours: int | None
    share: float  # of the pull of all features, whichever way each pulls
    pairs: tuple[tuple[Pair, ...], tuple[Pair, ...]]
    summary: str = field(repr=False)  # what the feature measures, in a few words
    queries: tuple[tuple[Query, ...], tuple[Query, ...]] = field(repr=False, compare=False)


@dataclass(frozen=True)
class Choice(Tabular):
    choice: int | None  # 1 or 2; None where there is no evidence either way
    probability: float  # that the choice is right; 0.5 with none
    close_call: bool
    features: dict[str, FeatureResult]
    unknown_words: tuple[str, ...]  # content words that the corpus lacks
    model: str
    question: Question
    notes: tuple[str, ...]  # one for each feature that a packed file computes otherwise

    def rows(self) -> Rows:
        """A row for each alternative."""
        columns = {"premise": str, "ask": str, "alternative": int, "text": str}
        columns |= {"probability": float, "chosen": bool, "close_call": bool}
        asked, rows = self.question, []
        for number, text in enumerate(asked.alternatives, 1):
            chosen = number == self.choice
            chance = self.probability if chosen else 1 - self.probability
            rows.append([asked.premise, asked.ask, number, text, chance, chosen, self.close_call])
        return Rows.typed(columns, rows)


def choose(
    store: Store, premise: str, a: str, b: str, ask: str = "cause", model: str | None = None
) -> Choice:
    """The more plausible cause of the premise, or the more plausible effect."""
    question = Question(premise, (a, b), ask)
    return Chooser(store, asked_for(model)).choose(question)


class Chooser:
    """A linear model over the differences between the alternatives' features.

    It has no intercept, so swapping the alternatives swaps the answer exactly. `neural` is the
    file's `default` with one more feature, and weighs the two anew for each question.
    """

    def __init__(self, store: Store, name: str) -> None:
        self._store = store
        self._name = name
        model = load_model(store, "choose", DEFAULT if name == NEURAL else name)
        self.slope: float = model.settings["slope"]
        weights = load_weights(store, model).get("", {})
        if unknown := sorted(weights.keys() - FEATURES.keys()):
            raise WhybaseError(
                f"The model {name} uses {', '.join(unknown)}, which this whybase lacks. "
                "Upgrade whybase, or train the model again."
            )
        self.weights = {feature: weights[feature] for feature in FEATURES if feature in weights}
        # Not the model's own list: its features may since have learnt to do with less.
        for feature in self.weights:
            store.require(FEATURES[feature].needs, f"The model {name}")
        self.notes = packed_notes(store, self.weights)

    def choose(self, question: Question) -> Choice:
        clauses = Clauses.of(self._store, question)
        weights, slope = self._weighing(clauses)
        scores = clauses.scores(self._store, weights)
        pulls = {name: weights[name] * (a.value - b.value) for name, (a, b) in scores.items()}
        whole = sum(map(abs, pulls.values())) or 1
        features = {
            name: FeatureResult(
                values=(a.value, b.value),
                weight=weights[name],
                favours=_favoured(pulls[name]),
                share=abs(pulls[name]) / whole,
                pairs=(a.pairs, b.pairs),
                summary=FEATURES[name].summary,
                queries=(a.queries, b.queries),
            )
            for name, (a, b) in scores.items()
        }
        margin = sum(pulls.values())
        choice = _favoured(margin)
        # Evidence against one alternative is no reason to pick another that nothing is known of.
        if choice and not (clauses.first, clauses.second)[choice - 1].frequencies:
            supported = any(feature.pairs[choice - 1] for feature in features.values())
            choice = choice if supported else None
        probability = probability_of(margin * slope) if choice else 0.5
        sides = clauses.premise, clauses.first, clauses.second
        unknown = {word for side in sides for word in side.content if word not in side.frequencies}
        return Choice(
            choice=choice,
            probability=probability,
            close_call=probability < CLOSE_CALL,
            features=features,
            unknown_words=tuple(sorted(unknown)),
            model=self._name,
            question=question,
            notes=self.notes,
        )

    def _weighing(self, clauses: Clauses) -> tuple[dict[str, float], float]:
        """The features' weights, and the slope that turns their sum into log-odds."""
        slope = clauses.breadth * self.slope
        if self._name != NEURAL:
            return self.weights, slope
        blend = blend_for(self._store, clauses)
        counts = {name: blend.counts * slope * weight for name, weight in self.weights.items()}
        return {LANGUAGE_MODEL: blend.language_model, **counts}, 1


def packed_notes(store: Store, features: Iterable[str]) -> tuple[str, ...]:
    return tuple(
        f"This file is packed, so {name} {FEATURES[name].when_packed}."
        for name in features
        if FEATURES[name].when_packed and store.setting("packed")
    )


def probability_of(log_odds: float) -> float:
    """That the favoured alternative is the right one."""
    return min(1 / (1 + math.exp(-abs(log_odds))), _MAX_PROBABILITY)


def _favoured(pull: float) -> int | None:
    return None if abs(pull) < _TIE else 1 if pull > 0 else 2
