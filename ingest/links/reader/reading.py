"""Reads the links in a document's sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from whybase.ingest.links.reader.decoding import find_spans, inside_probabilities, ordered_pairs
from whybase.ingest.links.reader.network import (
    CAUSE_UNKNOWN,
    HEDGED,
    IMPLIED,
    LINKED,
    NEGATED,
    Network,
)
from whybase.ingest.links.reader.passages import Passage, passages
from whybase.ingest.links.reader.tokens import Tokens
from whybase.ingest.links.spans import Kind, Link, Stance

if TYPE_CHECKING:
    from tokenizers import Tokenizer

MIN_SCORE = 0.5
# To assert what the text denies is the worst mistake, so a chance of one in four counts as denial.
_DENIAL_LOGIT = -1.1


class Calibration(NamedTuple):
    """A logistic regression from the network's outputs to the chance that a link is right."""

    pair_logit: float
    log_span_probability: float
    intercept: float


@dataclass(frozen=True)
class Reader:
    network: Network
    tokenizer: "Tokenizer"
    calibration: Calibration
    min_score: float = MIN_SCORE

    def read(self, sentences: Sequence[str]) -> list[Link]:
        """The links in consecutive sentences of one document. They depend on nothing else."""
        tokens = Tokens.of(dict(enumerate(sentences)), self.tokenizer)
        return [link for each in passages(tokens.lengths) for link in self._links(tokens, each)]

    def _links(self, tokens: Tokens, passage: Passage) -> Iterator[Link]:
        vectors, tags = self.network.tag(tokens.framed(passage.start, passage.end))
        shift = passage.start - 1
        found = {
            (first, end): span
            for first, end in find_spans(tokens, passage.start, tags)
            if (span := tokens.span(first + shift, end + shift))
        }
        spans = list(found.values())
        is_new = [first + shift >= passage.new for first, _ in found]
        inside = inside_probabilities(tags)
        certainty = np.array([inside[first:end].mean() for first, end in found])

        if len(spans) > 1:
            pairs = ordered_pairs(len(spans))
            logits = self.network.judge(vectors, np.array(list(found)), pairs)
            scores = np.zeros((len(spans), len(spans)))
            scores[*pairs.T] = self._scores(logits[:, LINKED], certainty[pairs].prod(axis=1))
            kept = (scores >= self.min_score) & (scores >= scores.T)  # one direction only
            for (cause, effect), verdict in zip(
                pairs[kept[*pairs.T]], logits[kept[*pairs.T]], strict=True
            ):
                if is_new[cause] or is_new[effect]:
                    kind: Kind = "implied" if verdict[IMPLIED] > 0 else "stated"
                    score = round(float(scores[cause, effect]), 2)
                    yield Link(spans[cause], spans[effect], kind, _stance(verdict), score)

        for at, (first, end) in enumerate(found):
            score = float(_sigmoid(tags[first:end, CAUSE_UNKNOWN].mean()) * certainty[at])
            if is_new[at] and score >= self.min_score:
                yield Link(None, spans[at], "stated", "asserted", round(score, 2))

    def _scores(self, pair_logits: np.ndarray, span_probabilities: np.ndarray) -> np.ndarray:
        weights = self.calibration
        return _sigmoid(
            weights.pair_logit * pair_logits
            + weights.log_span_probability * np.log(span_probabilities)
            + weights.intercept
        )


def _stance(verdict: np.ndarray) -> Stance:
    if verdict[NEGATED] > _DENIAL_LOGIT:
        return "negated"
    return "hedged" if verdict[HEDGED] > 0 else "asserted"


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(logits / 2)) / 2
