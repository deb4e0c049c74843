"""Trains and evaluates the models behind `choose`."""

from whybase.ingest.learning.choose_evaluation import Evaluation, evaluate_choose
from whybase.ingest.learning.choose_training import Training, train_choose
from whybase.ingest.learning.datasets.copa_answers import write_answers

__all__ = ["Evaluation", "Training", "evaluate_choose", "train_choose", "write_answers"]
