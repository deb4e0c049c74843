"""`relate`: the relation between two sentences, or between each two of a text."""

import json
from dataclasses import dataclass, field
from itertools import pairwise

from whybase.database.feature_queries import Query
from whybase.database.store import Store
from whybase.english.sentences import split_sentences
from whybase.english.tokens import tokenize
from whybase.errors import WhybaseError
from whybase.models.opting_in import asked_for
from whybase.relations.arguments import Argument
from whybase.relations.classifier import INTERCEPT, AnyClassifier, Prediction, classifier
from whybase.relations.cosines import WordPair, marker_cosines, pairs_behind, pairs_query
from whybase.relations.feature_groups import COSINES, MARKER_GROUPS, group_of, word_in
from whybase.relations.markers import MARKERS, RELATIONS
from whybase.relations.written import written_marker
from whybase.tabular import Rows, Tabular

MARKERS_SHOWN = 5
PAIRS_SHOWN = 12
REASONS_SHOWN = 8
# Some 170,000 words, or about a minute under `default`. A corpus belongs in `build`.
MAX_TEXT_CHARS = 1_000_000
# A written marker's usual relation is the annotated one in 87% of GDTB's explicit relations.
_WRITTEN_SHARE = 0.85
_USUAL_RELATIONS = {marker.text: marker.relation for marker in MARKERS}
_ANY_KNOWN = """
    SELECT 1 FROM json_each(?)
    WHERE EXISTS (SELECT 1 FROM words WHERE word = value)
       OR EXISTS (SELECT 1 FROM dictionary WHERE form = value)"""


@dataclass(frozen=True)
class MarkerFit:
    marker: str
    relation: str  # the one that it usually signals
    cosine: float  # under tf-idf
    content_cosine: float  # the same without stop words
    probability: float | None  # that it belongs in the gap, by the language model of `neural`
    pairs: tuple[WordPair, ...]  # those without stop words, then those that add most
    query: Query = field(repr=False, compare=False)  # of all its pairs


@dataclass(frozen=True)
class Reason:
    feature: str
    weight: float  # log-odds for the inferred relation against the runner-up


@dataclass(frozen=True)
class Relation(Tabular):
    relation: str | None  # None where the model knows none of the words
    probabilities: dict[str, float]
    markers: tuple[MarkerFit, ...]  # those that would fit best between the two texts
    written_marker: str | None  # if the second text has one, it decides the relation
    reasons: tuple[Reason, ...]
    model: str
    from_starter: bool  # the file has no relation model, so the starter answered
    notes: tuple[str, ...]
    contest: tuple[str, str] = field(repr=False)  # the model's first choice and its runner-up
    # By group of features. A group that Python computes has none.
    queries: dict[str, list[Query]] = field(repr=False, compare=False)

    def rows(self) -> Rows:
        """A row for each relation, the likeliest first."""
        ranked = sorted(self.probabilities.items(), key=lambda item: -item[1])
        rows = [[name, share, name == self.relation] for name, share in ranked]
        return Rows.typed({"relation": str, "probability": float, "chosen": bool}, rows)


@dataclass(frozen=True)
class SentencePair:
    first: str
    second: str
    relation: str | None
    probabilities: dict[str, float]
    written_marker: str | None
    inferred: bool  # no marker is written


@dataclass(frozen=True)
class TextRelations(Tabular):
    pairs: tuple[SentencePair, ...]
    model: str
    from_starter: bool
    notes: tuple[str, ...]

    def rows(self) -> Rows:
        """A row for each two sentences, with the probability of each relation."""
        columns = dict.fromkeys(["first", "second", "relation", "written_marker"], str)
        rows = [
            [p.first, p.second, p.relation, p.written_marker, *map(p.probabilities.get, RELATIONS)]
            for p in self.pairs
        ]
        return Rows.typed({**columns, **dict.fromkeys(RELATIONS, float)}, rows)


def relate(store: Store, first: str, second: str, model: str | None = None) -> Relation:
    model = asked_for(model)
    with classifier(store, model) as fitted:
        labelled, prediction = _label(fitted, first, second)
        arguments = fitted.read(first), fitted.read(second)
        markers = _best_markers(fitted.store, *arguments, prediction.marker_chances)
        queries = fitted.queries(*arguments)
    best, runner_up, *_ = sorted(RELATIONS, key=lambda name: -prediction.scores[name])
    return Relation(
        relation=labelled.relation,
        probabilities=labelled.probabilities,
        markers=markers if labelled.relation else (),
        written_marker=labelled.written_marker,
        reasons=_reasons(prediction, best, runner_up) if labelled.relation else (),
        model=model,
        from_starter=fitted.from_starter,
        notes=tuple(fitted.notes),
        contest=(best, runner_up),
        queries=queries,
    )


def relate_text(store: Store, text: str, model: str | None = None) -> TextRelations:
    """Label each two adjacent sentences."""
    if len(text) > MAX_TEXT_CHARS:
        raise WhybaseError(
            f"The text has {len(text):,} characters, and the limit is {MAX_TEXT_CHARS:,}. Split it."
        )
    sentences = [sentence for _, sentence in split_sentences(text) if tokenize(sentence)]
    if len(sentences) < 2:
        raise WhybaseError(
            "A relation needs two sentences, and the text has fewer. "
            'For two clauses, quote each: relate "FIRST" "SECOND"'
        )
    model = asked_for(model)
    with classifier(store, model) as fitted:
        pairs = tuple(_label(fitted, *adjacent)[0] for adjacent in pairwise(sentences))
    return TextRelations(pairs, model, fitted.from_starter, tuple(fitted.notes))


def _label(fitted: AnyClassifier, first: str, second: str) -> tuple[SentencePair, Prediction]:
    arguments = fitted.read(first), fitted.read(second)
    prediction = fitted.predict(*arguments)
    relation: str | None = prediction.relation
    probabilities = prediction.probabilities
    if marker := written_marker(second):
        relation = marker.relation
        probabilities = {
            name: _WRITTEN_SHARE * (name == relation) + (1 - _WRITTEN_SHARE) * share
            for name, share in probabilities.items()
        }
    elif not _weighs_a_word(prediction) or _all_unknown(fitted.store, *arguments):
        relation, probabilities = None, dict.fromkeys(RELATIONS, 1 / len(RELATIONS))
    written = marker.text if marker else None
    return SentencePair(first, second, relation, probabilities, written, not marker), prediction


def _weighs_a_word(prediction: Prediction) -> bool:
    """Otherwise the model would answer from little more than the lengths of the two texts."""
    return bool(prediction.marker_chances) or any(
        word_in(feature) or group_of(feature) in MARKER_GROUPS
        for terms in prediction.terms.values()
        for feature in terms
        if prediction.features.get(feature)
    )


def _all_unknown(store: Store, first: Argument, second: Argument) -> bool:
    """True of "The zorb flarged", where the model would answer from "the" alone."""
    content = [word.lemma for word in (*first.words, *second.words) if word.is_content]
    return bool(content) and not store.value(_ANY_KNOWN, [json.dumps(content)])


def _best_markers(
    store: Store, first: Argument, second: Argument, chances: dict[str, float]
) -> tuple[MarkerFit, ...]:
    """By the language model, if there is one. Otherwise by content words where those speak: that
    best finds the marker GDTB's annotators chose."""
    whole, content = marker_cosines(store, first, second, ["tfidf", "tfidf_stop"]).values()
    ranked = sorted(
        chances or whole, key=lambda m: (-chances.get(m, 0), -content.get(m, 0), -whole.get(m, 0))
    )
    return tuple(
        MarkerFit(
            marker,
            _USUAL_RELATIONS[marker],
            whole.get(marker, 0.0),
            content.get(marker, 0.0),
            chances.get(marker),
            tuple(pairs_behind(store, first, second, marker)[:PAIRS_SHOWN]),
            pairs_query(first, second, marker),
        )
        for marker in ranked[:MARKERS_SHOWN]
    )


def _reasons(prediction: Prediction, best: str, runner_up: str) -> tuple[Reason, ...]:
    """What weighs most. The markers' cosines move together, so they count as one."""
    weights: dict[str, float] = {}
    for relation, sign in ((best, 1), (runner_up, -1)):
        for feature, term in prediction.terms[relation].items():
            name = COSINES if group_of(feature) in MARKER_GROUPS else feature
            weights[name] = weights.get(name, 0) + sign * term
    weights.pop(INTERCEPT, None)
    largest = sorted(weights, key=lambda name: (-abs(weights[name]), name))[:REASONS_SHOWN]
    return tuple(Reason(name, weights[name]) for name in largest)
