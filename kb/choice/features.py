"""The registry of features, and the models made of them. A new feature is one entry here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from whybase.choice import associations, copacetic, vector_features
from whybase.choice.clauses import Clause
from whybase.choice.imported_pairs import imported_pairs
from whybase.choice.network import language_model
from whybase.choice.repetition import repeated_words
from whybase.choice.scores import Score
from whybase.database.store import Store


@dataclass(frozen=True)
class Feature:
    score: Callable[[Store, Clause, Clause], Score]  # of a cause and an effect
    summary: str
    # Its weight before training, which keeps the sign and moves the size only on evidence.
    prior: float
    needs: str = "counts"  # a layer without which it cannot be computed
    # What its pairs count.
    evidence: Literal["windows", "bigrams", "links", "stated links"] | None = None
    # Questions of general knowledge hardly touch it, so training on them must not set its weight.
    fixed: bool = False
    when_packed: str = ""  # what it does instead in a packed file, if that is not the same thing


# The priors are rounded from fits to development questions on 101 million words.
FEATURES = {
    feature.score.__name__: feature
    for feature in [
        Feature(
            copacetic.bigram_pmi,
            "strongest pair of terms",
            0.07,
            evidence="bigrams",
            when_packed="uses its stored word pairs, since bigrams need a positional index",
        ),
        Feature(
            copacetic.temporal_pmi,
            "events told in this order",
            0.02,
            "links",
            when_packed="uses only the event pairs that it kept",
        ),
        Feature(
            copacetic.causal_count, "stated as cause and effect", 0.002, "links", "stated links"
        ),
        Feature(copacetic.polarity_difference, "gap in polarity", -0.05),
        Feature(associations.attraction, "words found together", 0.15, evidence="windows"),
        Feature(associations.avoidance, "words seldom in this order", 0.25),
        Feature(
            associations.causal_links,
            "told as cause and effect",
            0.25,
            evidence="links",
            fixed=True,
        ),
        Feature(vector_features.same_topic, "about the same things", 0.35),
        Feature(vector_features.related_words, "words that keep like company", 0.25),
        Feature(vector_features.same_mood, "both good or both bad", 0.15),
        Feature(repeated_words, "same rare words or persons", 0.15),
        Feature(imported_pairs, "listed in an imported pair", 1.5, fixed=True),
        Feature(language_model, "plausible to a language model", 1, fixed=True),
    ]
}

LANGUAGE_MODEL = language_model.__name__
_PAPER_FEATURES = ("bigram_pmi", "temporal_pmi", "causal_count", "polarity_difference")
# Those that a file stores. `neural` is made from `default` as it is asked: see blend.py.
MODELS = {
    # Each of its features is 0 where a file lacks the table, so it answers on every file.
    "default": tuple(name for name in FEATURES if name not in (*_PAPER_FEATURES, LANGUAGE_MODEL)),
    "bigram_pmi": ("bigram_pmi",),
    "svm_combined": _PAPER_FEATURES,
}
