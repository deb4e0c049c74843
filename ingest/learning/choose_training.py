"""`train choose`: fits the models to labelled questions, and stores them in the file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from whybase.choice.choosing import packed_notes
from whybase.choice.features import FEATURES, MODELS
from whybase.database.opening import reading
from whybase.database.store import Store
from whybase.database.weights import Model, unknown_model
from whybase.errors import WhybaseError
from whybase.ingest.learning.datasets.copa import read_items
from whybase.ingest.learning.opening import one_state
from whybase.ingest.learning.question_table import QuestionTable, tied_accuracy
from whybase.ingest.storage.model_rows import save_model
from whybase.ingest.storage.workspace import writing
from whybase.models.opting_in import DEFAULT, NEURAL


@dataclass(frozen=True)
class TrainedModel:
    name: str
    weights: dict[str, float]
    slope: float
    cross_validated: dict[str, float]  # accuracy on each data file; a tie counts as half


@dataclass(frozen=True)
class ChooseTraining:
    n: int
    models: list[TrainedModel]
    notes: list[str]


def train_choose(
    path: str | Path, data: str | Path | Iterable[str | Path], models: Sequence[str] = ()
) -> ChooseTraining:
    """Fit the named models, or else each one whose layers the file has."""
    paths = [data] if isinstance(data, str | Path) else data
    files = {str(file): read_items(file) for file in paths}
    if not files:
        raise WhybaseError("There is nothing to train on. Name a file of labelled questions.")
    # Scoring can take minutes, and readers would wait through it if it held the writer's lock.
    with reading(Path(path)) as store, one_state(store):
        names, notes = _trainable(store, models)
        features = {feature for name in names for feature in MODELS[name]}
        notes += packed_notes(store, sorted(features))
        table = QuestionTable(store, list(files.values()), features)
    if not any(column.any() for column in table.differences.values()):
        raise WhybaseError(
            f"{Path(path).name} has no evidence on any of these questions, so nothing was trained. "
            "Give questions on the subject of its text."
        )
    trained = [_fit(name, table, list(files)) for name in names]
    sizes = {Path(name).name: len(items) for name, items in files.items()}
    with writing(path, brief=True) as store:
        for model in trained:
            settings = {"slope": model.slope, "trained_on": sizes}
            row = Model("choose", model.name, _layers(model.name), settings)
            save_model(store, row, {"": model.weights})
    return ChooseTraining(sum(map(len, files.values())), trained, notes)


def _fit(name: str, table: QuestionTable, files: list[str]) -> TrainedModel:
    fit = table.fit(MODELS[name])
    accuracies = map(tied_accuracy, table.by_file(fit.held_out_log_odds))
    weights = dict(zip(MODELS[name], fit.weights.tolist(), strict=True))
    return TrainedModel(name, weights, fit.slope, dict(zip(files, accuracies, strict=True)))


def _trainable(store: Store, wanted: Sequence[str]) -> tuple[list[str], list[str]]:
    """The models to fit, and a note for each one that this file cannot support."""
    names, notes = [], []
    for name in dict.fromkeys(wanted or MODELS):
        if name == NEURAL:
            raise WhybaseError(
                f"The model {NEURAL} is not stored: it adds a language model to the file's "
                f"{DEFAULT}. Train that one."
            )
        if name not in MODELS:
            raise unknown_model("choose", name, MODELS)
        try:
            for layer in _layers(name):
                store.require(layer, f"Training {name}")
            names.append(name)
        except WhybaseError as error:
            if wanted or name == DEFAULT:
                raise
            notes.append(str(error))
    return names, notes


def _layers(model: str) -> tuple[str, ...]:
    return tuple(sorted({FEATURES[feature].needs for feature in MODELS[model]}))
