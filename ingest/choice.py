"""Trains and evaluates the models behind `choose`."""

from whybase.ingest.learning.choose_evaluation import ChooseEvaluation, evaluate_choose
from whybase.ingest.learning.choose_training import ChooseTraining, train_choose
from whybase.ingest.learning.datasets.copa_answers import write_answers

__all__ = ["ChooseEvaluation", "ChooseTraining", "evaluate_choose", "train_choose", "write_answers"]
