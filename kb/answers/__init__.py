"""What causes what: questions about the links in a file."""

from whybase.answers.any_question import answer_question, subject_of
from whybase.answers.asking import ask
from whybase.answers.chains import Paths, paths
from whybase.answers.citing import evidence
from whybase.answers.concordance import Concordance, find
from whybase.answers.differences import compare
from whybase.answers.documents import Document, show
from whybase.answers.graph import edges
from whybase.answers.overview import overview
from whybase.answers.results import (
    Answer,
    Answers,
    Comparison,
    Coverage,
    Difference,
    Edge,
    Event,
    Evidence,
    Group,
    Overview,
    Trend,
)
from whybase.answers.sketches import Sketch, sketch

__all__ = [
    "Answer",
    "Answers",
    "Comparison",
    "Concordance",
    "Coverage",
    "Difference",
    "Document",
    "Edge",
    "Event",
    "Evidence",
    "Group",
    "Overview",
    "Paths",
    "Sketch",
    "Trend",
    "answer_question",
    "ask",
    "compare",
    "edges",
    "evidence",
    "find",
    "overview",
    "paths",
    "show",
    "sketch",
    "subject_of",
]
