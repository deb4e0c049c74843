"""Loads a classifier from the rows of `models` and `model_weights`."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.models.opting_in import NEURAL

# label -> feature -> weight. The label is '' for choose.
Weights = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Model:
    task: str
    name: str
    layers: tuple[str, ...]  # what a file must hold for the model to answer
    settings: dict[str, Any]


def list_models(store: Store, task: str) -> list[Model]:
    """The file's models for a task, in alphabetical order."""
    query = "SELECT name, layers, settings FROM models WHERE task = ? ORDER BY name"
    return [
        Model(task, name, tuple(json.loads(layers)), json.loads(settings))
        for name, layers, settings in store.rows(query, [task])
    ]


def load_model(store: Store, task: str, name: str) -> Model:
    models = {model.name: model for model in list_models(store, task)}
    if not models:
        raise WhybaseError(
            f"{store.path.name} has no {task} model. "
            f"Fit one with: whybase train {task} DATA -k FILE"
        )
    if name not in models:
        raise unknown_model(task, name, sorted({*models, NEURAL}))
    return models[name]


def unknown_model(task: str, name: str, known: Iterable[str]) -> WhybaseError:
    return WhybaseError(f'There is no {task} model "{name}". Choose from: {", ".join(known)}.')


def load_weights(store: Store, model: Model, features: Iterable[str] | None = None) -> Weights:
    """A model's weights: all of them or, since a model may have many, those of some features."""
    query = "SELECT label, feature, weight FROM model_weights WHERE task = ? AND model = ?"
    parameters = [model.task, model.name]
    if features is not None:
        query += " AND feature IN (SELECT value FROM json_each(?))"
        parameters.append(json.dumps(list(features)))
    weights: Weights = {}
    for label, feature, weight in store.rows(query, parameters):
        weights.setdefault(label, {})[feature] = weight
    return weights
