"""Trains and evaluates the models behind `choose`."""

from whybase.ingest.learning.choose_evaluation import Evaluation, evaluate_choose
from whybase.ingest.learning.choose_training import Training, train_choose

__all__ = ["Evaluation", "Training", "evaluate_choose", "train_choose"]
