"""Reads the links in a document's sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from whybase.ingest.links.reader.decoding import Candidates, find_candidates
from whybase.ingest.links.reader.gate import Gate
from whybase.ingest.links.reader.network import HEDGED, IMPLIED, LINKED, NEGATED, Network
from whybase.ingest.links.reader.passages import passages
from whybase.ingest.links.reader.tokens import Tokens
from whybase.ingest.links.spans import Kind, Link, Span, Stance

if TYPE_CHECKING:
    from tokenizers import Tokenizer

MIN_SCORE = 0.5
# A span that ends up in no link earns its sentence a second look if it is this certain, or is in a
# stated pair with this score. That adds a twelfth to the text that is read.
_SURE_SPAN, _NEAR_MISS = 0.9, 0.2


@dataclass(frozen=True)
class Reader:
    network: Network
    tokenizer: "Tokenizer"
    calibration: np.ndarray  # a logistic regression's weights for `score_features`
    gate: Gate | None = None
    denial_chance: float = 0.5  # a link more likely than this to be negated is stored as negated

    def read(self, sentences: Sequence[str]) -> list[Link]:
        """The links in consecutive sentences of one document. They depend on nothing else."""
        links: list[Link] = []
        promising: set[Span] = set()
        for found in self.candidates(sentences):
            if found.spans:
                scores = _sigmoid((score_features(found) * self.calibration).sum(axis=1))
                links += [*_links(found, scores, self.denial_chance), *_unknown_causes(found)]
                promising.update(_promising_spans(found, scores))
        if len(sentences) > 1:
            unlinked = promising.difference(*((link.cause, link.effect) for link in links))
            for at in sorted({span.sentence for span in unlinked}):
                links += self._second_look(at, sentences[at], unlinked)
        return links

    def candidates(self, sentences: Sequence[str]) -> Iterator[Candidates]:
        """The candidates of each passage. A lone sentence bypasses the gate."""
        admits = self.gate.admits if self.gate and len(sentences) > 1 else bool
        tokens = Tokens.of(sentences, self.tokenizer, admits)
        return (find_candidates(self.network, tokens, each) for each in passages(tokens.lengths))

    def _second_look(self, at: int, sentence: str, unlinked: set[Span]) -> Iterator[Link]:
        """The stated links of a sentence on its own, where they take in an unlinked span.

        In "A leak caused an outage. The outage caused delays", the network splits its vote between
        the two mentions of the outage, and neither wins.
        """
        for cause, effect, kind, stance, score in self.read([sentence]):
            if cause and kind == "stated":
                ends = cause._replace(sentence=at), effect._replace(sentence=at)
                if any(end.overlaps(span) for end in ends for span in unlinked):
                    yield Link(*ends, kind, stance, score)


def score_features(found: Candidates) -> np.ndarray:
    """For each pair: the logit that it is linked, the log of its spans' certainty, and 1."""
    of_spans = np.log(found.certainty[found.pairs]).sum(axis=1)
    return np.column_stack([found.verdicts[:, LINKED], of_spans, np.ones(len(of_spans))])


def _links(found: Candidates, scores: np.ndarray, denial_chance: float) -> Iterator[Link]:
    """The pairs that score well enough, and that no earlier passage has had."""
    causes, effects = found.pairs.T
    table = np.zeros((len(found.spans), len(found.spans)))
    table[causes, effects] = scores
    # Where both directions pass, only the likelier is kept.
    kept = (scores >= MIN_SCORE) & (scores >= table[effects, causes])
    for at in np.flatnonzero(kept & (found.is_new[causes] | found.is_new[effects])):
        (cause, effect), verdict = found.pairs[at], found.verdicts[at]
        kind: Kind = "implied" if verdict[IMPLIED] > 0 else "stated"
        score = round(float(scores[at]), 2)
        yield Link(
            found.spans[cause], found.spans[effect], kind, _stance(verdict, denial_chance), score
        )


def _unknown_causes(found: Candidates) -> Iterator[Link]:
    scores = _sigmoid(found.unknown_logits) * found.certainty
    for at in np.flatnonzero(found.is_new & (scores >= MIN_SCORE)):
        yield Link(None, found.spans[at], "stated", "asserted", round(float(scores[at]), 2))


def _promising_spans(found: Candidates, scores: np.ndarray) -> Iterator[Span]:
    """The spans that earn a second look if they end up in no link."""
    promising = found.certainty >= _SURE_SPAN
    promising[found.pairs[(scores >= _NEAR_MISS) & (found.verdicts[:, IMPLIED] < 0)]] = True
    return compress(found.spans, promising & found.is_new)


def _stance(verdict: np.ndarray, denial_chance: float) -> Stance:
    if _sigmoid(verdict)[NEGATED] > denial_chance:
        return "negated"
    return "hedged" if verdict[HEDGED] > 0 else "asserted"


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(logits / 2)) / 2
