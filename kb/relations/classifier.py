"""Applies a stored relation model, provided that the file is still what it was trained on."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from whybase.database.feature_queries import Query
from whybase.database.opening import reading
from whybase.database.starter import starter_path
from whybase.database.store import Store
from whybase.database.weights import Weights, list_models, load_model, load_weights
from whybase.errors import WhybaseError
from whybase.models.opting_in import NEURAL
from whybase.relations.arguments import Argument
from whybase.relations.families import Features
from whybase.relations.feature_groups import (
    MARKER_GROUPS,
    extract,
    lexicon_checksum,
    marker_table_checksum,
    queries_behind,
)
from whybase.relations.markers import RELATIONS
from whybase.relations.network import marker_chances, relation_scores

TASK = "relate"
INTERCEPT = "intercept"
LANGUAGE_MODEL = "language model"


@dataclass(frozen=True)
class Prediction:
    features: Features
    # relation -> feature -> its part of the relation's log-odds
    terms: dict[str, dict[str, float]]
    binary: bool  # four yes-or-no classifiers, as in the paper, rather than one of four ways
    # Each marker's probability in the gap, where a language model has read the texts.
    marker_chances: dict[str, float] = field(default_factory=dict, repr=False)

    @classmethod
    def of(
        cls, features: Features, weights: Weights, means: Mapping[str, float], *, binary: bool
    ) -> "Prediction":
        """A feature counts from its mean in training, so one that is left out counts as usual."""
        values = {INTERCEPT: 1.0} | {name: x - means.get(name, 0) for name, x in features.items()}
        terms = {
            relation: {name: row[name] * x for name, x in values.items() if name in row}
            for relation in RELATIONS
            for row in [weights.get(relation, {})]
        }
        return cls(features, terms, binary)

    @cached_property
    def scores(self) -> dict[str, float]:
        """Log-odds. A binary classifier says yes above 0."""
        return {relation: math.fsum(terms.values()) for relation, terms in self.terms.items()}

    @cached_property
    def relation(self) -> str:
        scores = self.scores
        return max(scores, key=scores.__getitem__)

    @cached_property
    def probabilities(self) -> dict[str, float]:
        """They sum to 1. The four answers of a binary model are scaled to do so."""
        logs = self.scores
        if self.binary:
            logs = {r: min(x, 0) - math.log1p(math.exp(-abs(x))) for r, x in logs.items()}
        odds = {relation: math.exp(x - max(logs.values())) for relation, x in logs.items()}
        return {relation: share / sum(odds.values()) for relation, share in odds.items()}


class Classifier:
    """A model, and the file whose marker table and lexicons it reads."""

    def __init__(self, store: Store, name: str, *, borrowed_by: str | None = None) -> None:
        self.store = store
        self.model = load_model(store, TASK, name)
        for layer in self.model.layers:
            store.require(layer, f"The model {name}")
        self.from_starter = borrowed_by is not None
        self.groups: list[str] = self.model.settings["groups"]
        self.notes: list[str] = []
        if borrowed_by:
            self.notes.append(
                f"{borrowed_by} has no relation model, so the starter answers, from general "
                "English. To use its own text, run: whybase train relate DATA -k FILE"
            )
        self._check_lexicons()
        self._check_marker_table()

    def read(self, text: str) -> Argument:
        return Argument.read(text, self.store.morphology)

    def predict(self, first: Argument, second: Argument) -> Prediction:
        settings = self.model.settings
        features = extract(self.store, first, second, self.groups, settings["lexicons"])
        weights = load_weights(self.store, self.model, [INTERCEPT, *features])
        return Prediction.of(features, weights, settings["means"], binary=settings["binary"])

    def queries(self, first: Argument, second: Argument) -> dict[str, list[Query]]:
        lexicons = self.model.settings["lexicons"]
        return queries_behind(self.store, first, second, self.groups, lexicons)

    def _check_lexicons(self) -> None:
        for lexicon, checksum in self.model.settings["lexicon_checksums"].items():
            if checksum != lexicon_checksum(self.store, lexicon):
                raise WhybaseError(self._outdated(f"its {lexicon} lexicon", "cannot answer"))

    def _check_marker_table(self) -> None:
        """Weights for one marker table mean nothing on another, but the other weights hold."""
        if self.model.settings["marker_table"] == marker_table_checksum(self.store):
            return
        if not self.model.settings["markers_optional"]:
            raise WhybaseError(self._outdated("its marker table", "cannot answer"))
        self.groups = [group for group in self.groups if group not in MARKER_GROUPS]
        self.notes.append(self._outdated("its marker table", "answers without marker features"))

    def _outdated(self, part: str, result: str) -> str:
        return (
            f"{self.store.path.name} has changed {part} since the model {self.model.name} was "
            f"trained, so that model {result}. Train it again: whybase train relate DATA -k FILE"
        )


class NeuralClassifier:
    """The language model. It answers alike on every file, whose cosines are shown beside it:
    weighing them too gained nothing."""

    from_starter = False
    notes = ()

    def __init__(self, store: Store) -> None:
        self.store = store

    def read(self, text: str) -> Argument:
        return Argument.read(text, self.store.morphology)

    def predict(self, first: Argument, second: Argument) -> Prediction:
        chances = marker_chances(first.text, second.text)
        scores = relation_scores(chances)
        features = {f"{LANGUAGE_MODEL}: {relation}": score for relation, score in scores.items()}
        terms = {relation: {LANGUAGE_MODEL: score} for relation, score in scores.items()}
        return Prediction(features, terms, binary=False, marker_chances=chances)

    def queries(self, first: Argument, second: Argument) -> dict[str, list[Query]]:
        return queries_behind(self.store, first, second, (), {}) | {LANGUAGE_MODEL: []}


AnyClassifier = Classifier | NeuralClassifier


@contextmanager
def classifier(store: Store, name: str) -> Iterator[AnyClassifier]:
    """The named model of this file or, if the file has no relation models, of the starter."""
    if name == NEURAL:
        yield NeuralClassifier(store)
    elif list_models(store, TASK):
        yield Classifier(store, name)
    else:
        with reading(starter_path()) as starter:
            yield Classifier(starter, name, borrowed_by=store.path.name)
