"""`evaluate choose`: scores a model, or a file of answers, on labelled questions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

from whybase.choice.choosing import Chooser, packed_notes
from whybase.choice.features import MODELS
from whybase.database.store import Store
from whybase.database.weights import list_models
from whybase.ingest.learning import choose_metrics
from whybase.ingest.learning.calibration import calibration_error
from whybase.ingest.learning.datasets.copa import LabelledQuestion, read_items
from whybase.ingest.learning.datasets.copa_answers import read_answers
from whybase.ingest.learning.opening import Readable, one_state
from whybase.ingest.learning.significance import accuracy_p_value
from whybase.models.opting_in import NEURAL, asked_for


@dataclass(frozen=True)
class ScoredQuestion:
    item: LabelledQuestion
    choice: int | None
    probability: float | None = None  # an answers file has none
    features: dict[str, tuple[float, float]] = field(default_factory=dict)

    @property
    def correct(self) -> bool:
        return self.choice == self.item.answer


@dataclass(frozen=True)
class Comparison:
    name: str
    accuracy: float
    p_value: float  # of the paired randomisation test


@dataclass(frozen=True)
class ChooseEvaluation:
    model: str
    n: int
    accuracy: float  # a question left unanswered counts as wrong
    interval: tuple[float, float]  # 95%
    unanswered: int
    calibration_error: float | None  # over the answered questions
    coverage: list[choose_metrics.CoverageStep]
    against: list[Comparison]
    predictions: list[ScoredQuestion] = field(repr=False)
    notes: tuple[str, ...] = ()


def evaluate_choose(
    kb: Readable,
    data: str | Path,
    model: str | None = None,
    *,
    answers: str | Path | None = None,
    against: Sequence[str | Path] = (),
) -> ChooseEvaluation:
    """Score `model` or else the file `answers`. Each of `against` is a model or such a file."""
    items, model = read_items(data), asked_for(model)
    with one_state(kb) as store:
        rivals = {str(rival): _rival(store, rival, items) for rival in against}
        ours = _from_file(answers, items) if answers else _from_model(store, model, items)
        notes = packed_notes(store, ours[0].features)
    correct = [prediction.correct for prediction in ours]
    rated = [prediction for prediction in ours if prediction.choice and prediction.probability]
    confidence = [p.probability or 0 for p in rated], [p.correct for p in rated]
    return ChooseEvaluation(
        model=Path(answers).name if answers else model,
        n=len(items),
        accuracy=fmean(correct),
        interval=choose_metrics.confidence_interval(correct),
        unanswered=sum(prediction.choice is None for prediction in ours),
        calibration_error=calibration_error(*confidence, lowest=0.5) if rated else None,
        coverage=choose_metrics.coverage_curve(*confidence, len(items)),
        against=[
            Comparison(Path(name).name, fmean(theirs), accuracy_p_value(correct, theirs))
            for name, theirs in rivals.items()
        ],
        predictions=ours,
        notes=notes,
    )


def _rival(store: Store, rival: str | Path, items: list[LabelledQuestion]) -> list[bool]:
    models = {*MODELS, NEURAL, *(model.name for model in list_models(store, "choose"))}
    # A name that is neither is more likely a misspelt model, unless it looks like a path.
    is_file = rival not in models and (Path(rival).exists() or Path(rival).stem != rival)
    predictions = _from_file(rival, items) if is_file else _from_model(store, str(rival), items)
    return [prediction.correct for prediction in predictions]


def _from_model(store: Store, model: str, items: list[LabelledQuestion]) -> list[ScoredQuestion]:
    chooser = Chooser(store, model)
    choices = (chooser.choose(item.question) for item in items)
    return [
        ScoredQuestion(item, c.choice, c.probability, {n: f.values for n, f in c.features.items()})
        for item, c in zip(items, choices, strict=True)
    ]


def _from_file(path: str | Path, items: list[LabelledQuestion]) -> list[ScoredQuestion]:
    choices = read_answers(path, [item.id for item in items])
    return [ScoredQuestion(item, choice) for item, choice in zip(items, choices, strict=True)]
