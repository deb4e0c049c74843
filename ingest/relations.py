"""Trains and evaluates the models behind `relate`."""

from whybase.ingest.learning.metrics import Difference, Scores
from whybase.ingest.learning.relate_evaluation import Evaluation, evaluate_relate
from whybase.ingest.learning.relate_training import Training, train_relate

__all__ = ["Difference", "Evaluation", "Scores", "Training", "evaluate_relate", "train_relate"]
