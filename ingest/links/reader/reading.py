"""Reads the links in a document's sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from whybase.ingest.links.reader.decoding import Candidates, find_candidates
from whybase.ingest.links.reader.gate import Gate
from whybase.ingest.links.reader.network import HEDGED, IMPLIED, LINKED, NEGATED, Network
from whybase.ingest.links.reader.passages import passages
from whybase.ingest.links.reader.tokens import Tokens
from whybase.ingest.links.spans import Kind, Link, Stance

if TYPE_CHECKING:
    from tokenizers import Tokenizer

MIN_SCORE = 0.5
# To assert what the text denies is the worst mistake, so a chance of one in four counts as denial.
_DENIAL_LOGIT = -1.1


@dataclass(frozen=True)
class Reader:
    network: Network
    tokenizer: "Tokenizer"
    calibration: np.ndarray  # a logistic regression's weights, for the columns of `evidence`
    gate: Gate | None
    min_score: float = MIN_SCORE

    def read(self, sentences: Sequence[str]) -> list[Link]:
        """The links in consecutive sentences of one document. They depend on nothing else."""
        return [
            link
            for found in self.candidates(sentences)
            if found.spans
            for link in (*self._links(found), *self._unknown_causes(found))
        ]

    def candidates(self, sentences: Sequence[str]) -> Iterator[Candidates]:
        """Those of each passage."""
        tokens = Tokens.of(sentences, self.tokenizer, self.gate.admits if self.gate else bool)
        return (find_candidates(self.network, tokens, each) for each in passages(tokens.lengths))

    def _links(self, found: Candidates) -> Iterator[Link]:
        causes, effects = found.pairs.T
        scores = np.zeros((len(found.spans), len(found.spans)))
        scores[causes, effects] = _sigmoid((evidence(found) * self.calibration).sum(axis=1))
        # Of two spans, only one is the cause.
        kept = ((scores >= self.min_score) & (scores >= scores.T))[causes, effects]
        for at in np.flatnonzero(kept & (found.is_new[causes] | found.is_new[effects])):
            (cause, effect), verdict = found.pairs[at], found.verdicts[at]
            kind: Kind = "implied" if verdict[IMPLIED] > 0 else "stated"
            score = round(float(scores[cause, effect]), 2)
            yield Link(found.spans[cause], found.spans[effect], kind, _stance(verdict), score)

    def _unknown_causes(self, found: Candidates) -> Iterator[Link]:
        scores = _sigmoid(found.unknown_logits) * found.certainty
        for at in np.flatnonzero(found.is_new & (scores >= self.min_score)):
            yield Link(None, found.spans[at], "stated", "asserted", round(float(scores[at]), 2))


def evidence(found: Candidates) -> np.ndarray:
    """For each pair: the logit that it is linked, the log of its spans' certainty, and 1."""
    of_spans = np.log(found.certainty[found.pairs]).sum(axis=1)
    return np.column_stack([found.verdicts[:, LINKED], of_spans, np.ones(len(of_spans))])


def _stance(verdict: np.ndarray) -> Stance:
    if verdict[NEGATED] > _DENIAL_LOGIT:
        return "negated"
    return "hedged" if verdict[HEDGED] > 0 else "asserted"


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(logits / 2)) / 2
