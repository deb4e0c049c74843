"""Stores a classifier as rows."""

import json

from whybase.database.store import Store
from whybase.database.weights import Model, Weights
from whybase.ingest.storage.rows import insert_rows


def save_model(store: Store, model: Model, weights: Weights) -> None:
    """Store a model in place of any with the same task and name. Zero weights are kept."""
    key = (model.task, model.name)
    store.connection.execute("DELETE FROM model_weights WHERE task = ? AND model = ?", key)
    store.connection.execute(
        "INSERT OR REPLACE INTO models (task, name, layers, settings) VALUES (?, ?, ?, ?)",
        (*key, json.dumps(model.layers), json.dumps(model.settings)),
    )
    insert_rows(
        store,
        "model_weights",
        (
            (*key, feature, label, float(weight))
            for label, by_feature in weights.items()
            for feature, weight in by_feature.items()
        ),
    )
