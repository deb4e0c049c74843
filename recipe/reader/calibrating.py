"""Fits the score, so that of the links that score 0.8 about eight in ten match a labelled one."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from whybase.english.sentences import split_sentences
from whybase.ingest.learning.datasets.link_passages import LabelledPassage
from whybase.ingest.learning.link_metrics import TextLink, pair_up, text_links
from whybase.ingest.links.reader import Reader
from whybase.ingest.links.reader.reading import score_features

# Pairs below this logit are never kept, and are so many that they would bend the fit.
MIN_LOGIT = -3


def calibration(reader: Reader, passages: Sequence[LabelledPassage]) -> np.ndarray:
    """The weights of `Reader.calibration`."""
    rows, right = [], []
    for passage in passages:
        sentences = [sentence for _, sentence in split_sentences(passage.text)]
        links = []
        for found in reader.candidates(sentences):
            texts = [sentences[sentence][start:end] for sentence, start, end in found.spans]
            for (cause, effect), row in zip(found.pairs, score_features(found), strict=True):
                logit = row[0]
                if logit > MIN_LOGIT and found.is_new[[cause, effect]].any():
                    links.append(TextLink(texts[cause], texts[effect], "", "", score=logit))
                    rows.append(row)
        paired = pair_up(links, text_links(passage))
        right += [at in paired for at in range(len(links))]
    return LogisticRegression(C=100, fit_intercept=False).fit(rows, right).coef_[0]
