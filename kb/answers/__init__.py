"""What causes what: questions about the links in a file."""

from whybase.answers.asking import ask
from whybase.answers.categories import Alias, Category, aliases, categories
from whybase.answers.chains import Paths, paths
from whybase.answers.citing import evidence
from whybase.answers.concordance import Concordance, find
from whybase.answers.document_causes import DocumentCause, document_causes
from whybase.answers.documents import Document, show
from whybase.answers.graph import edges
from whybase.answers.overview import overview
from whybase.answers.questions.any_question import answer_question, subject_of
from whybase.answers.questions.way_in import first_questions, groups_starting
from whybase.answers.rates.differences import compare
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
    "Alias",
    "Answer",
    "Answers",
    "Category",
    "Comparison",
    "Concordance",
    "Coverage",
    "Difference",
    "Document",
    "DocumentCause",
    "Edge",
    "Event",
    "Evidence",
    "Group",
    "Overview",
    "Paths",
    "Sketch",
    "Trend",
    "aliases",
    "answer_question",
    "ask",
    "categories",
    "compare",
    "document_causes",
    "edges",
    "evidence",
    "find",
    "first_questions",
    "groups_starting",
    "overview",
    "paths",
    "show",
    "sketch",
    "subject_of",
]
