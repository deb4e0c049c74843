"""`evaluate relate`: scores a stored model, or cross-validates its recipe."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sklearn.model_selection import StratifiedKFold

from whybase.database.store import Store
from whybase.database.weights import unknown_model
from whybase.errors import WhybaseError
from whybase.ingest.learning.datasets.labelled_pairs import Example, Problem
from whybase.ingest.learning.datasets.relation_files import (
    TEST_SECTIONS,
    TRAINING_SECTIONS,
    Paths,
    read_relations,
)
from whybase.ingest.learning.fitting import fit
from whybase.ingest.learning.opening import Readable, one_state
from whybase.ingest.learning.pair_table import PairTable
from whybase.ingest.learning.recipes import RECIPES
from whybase.ingest.learning.relate_metrics import Difference, Scores, compare, score
from whybase.ingest.learning.self_labelled import fit_self_labelled
from whybase.models.opting_in import NEURAL, asked_for
from whybase.relations.classifier import TASK, Prediction, classifier
from whybase.relations.families import Features
from whybase.relations.feature_groups import CUES, group_of

# As in the paper.
FOLDS = 10


class ScoredPair(NamedTuple):
    example: Example
    prediction: Prediction

    @property
    def measures(self) -> Features:
        """The features that every pair has."""
        return {name: x for name, x in self.prediction.features.items() if group_of(name) != CUES}

    @property
    def cues(self) -> Features:
        return {name: x for name, x in self.prediction.features.items() if group_of(name) == CUES}


@dataclass(frozen=True)
class Rival(Difference):
    model: str
    between_sentences: Difference


@dataclass(frozen=True)
class RelateEvaluation(Scores):
    between_sentences: Scores
    model: str
    folds: int | None  # of cross-validation
    against: list[Rival]
    from_starter: bool
    left_out: list[Problem]
    notes: list[str]
    items: list[ScoredPair] = field(repr=False)


def evaluate_relate(
    kb: Readable,
    data: Paths,
    model: str | None = None,
    *,
    against: Sequence[str] = (),
    cross_validate: bool = False,
    all_sections: bool = False,
) -> RelateEvaluation:
    """Score a model on implicit relations, and test its difference from the models in `against`.

    Cross-validation fits the models afresh to folds of `data`, and leaves the file as it is.
    """
    model = asked_for(model)
    sections = TRAINING_SECTIONS if cross_validate else TEST_SECTIONS
    labelled = read_relations(data, None if all_sections else sections)
    examples, notes, from_starter = labelled.examples, labelled.notes(), False
    models, predictions = list(dict.fromkeys([model, *against])), {}
    with one_state(kb) as store:
        if cross_validate:
            predictions = _cross_validate(store, examples, models)
        else:
            for name in models:
                with classifier(store, name) as fitted:
                    arguments = ((fitted.read(e.first), fitted.read(e.second)) for e in examples)
                    predictions[name] = [fitted.predict(*pair) for pair in arguments]
                notes += [note for note in fitted.notes if note not in notes]
                from_starter |= fitted.from_starter

    def between(values: Sequence) -> list:
        return [x for x, example in zip(values, examples, strict=True) if example.between_sentences]

    def rival(name: str) -> Rival:
        labels = [
            [x.relation for x in xs] for xs in (examples, predictions[model], predictions[name])
        ]
        apart = compare(*map(between, labels))
        return Rival(**vars(compare(*labels)), model=name, between_sentences=apart)

    return RelateEvaluation(
        **vars(score(examples, predictions[model])),
        between_sentences=score(between(examples), between(predictions[model])),
        model=model,
        folds=FOLDS if cross_validate else None,
        against=[rival(name) for name in against],
        from_starter=from_starter,
        left_out=labelled.problems,
        notes=notes,
        items=list(map(ScoredPair, examples, predictions[model])),
    )


def _cross_validate(
    store: Store, examples: Sequence[Example], models: Sequence[str]
) -> dict[str, list[Prediction]]:
    if NEURAL in models:
        raise WhybaseError(
            f"The model {NEURAL} is not fitted to a file, so it cannot be cross-validated. "
            "Leave out --cross-validate, or name another model."
        )
    if unknown := [name for name in models if name not in RECIPES]:
        raise unknown_model(TASK, unknown[0], RECIPES)
    labels = [example.relation for example in examples]
    if sum(count >= FOLDS for count in Counter(labels).values()) < 2:
        raise WhybaseError(
            f"Cross-validation needs {FOLDS} examples each of at least two relations. Add data."
        )
    groups = {group for name in models for group in RECIPES[name].groups}
    rows = PairTable(store, examples, groups).rows
    auxiliary = fit_self_labelled(store, store) if CUES in groups else None
    # A relation with under ten examples is simply absent from some folds.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        folds = list(StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(labels, labels))
    predictions = {}
    for name in models:
        recipe, found = RECIPES[name], {}
        used = set(recipe.groups)
        own = [{key: x for key, x in row.items() if group_of(key) in used} for row in rows]
        for kept, held in folds:
            fitted = fit(recipe, [examples[i] for i in kept], [own[i] for i in kept], auxiliary)
            found.update({i: fitted.predict(own[i]) for i in held})
        predictions[name] = [found[i] for i in range(len(examples))]
    return predictions
