"""Trains and evaluates the models behind `relate`."""

from whybase.ingest.learning.relate_evaluation import RelateEvaluation, evaluate_relate
from whybase.ingest.learning.relate_metrics import Difference, Scores
from whybase.ingest.learning.relate_training import RelateTraining, train_relate

__all__ = [
    "Difference",
    "RelateEvaluation",
    "RelateTraining",
    "Scores",
    "evaluate_relate",
    "train_relate",
]
