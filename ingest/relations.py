"""Trains and evaluates the models behind `relate`."""

from whybase.ingest.learning.relate_evaluation import Evaluation, evaluate_relate
from whybase.ingest.learning.relate_training import Training, train_relate

__all__ = ["Evaluation", "Training", "evaluate_relate", "train_relate"]
