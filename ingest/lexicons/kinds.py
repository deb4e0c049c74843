"""The kinds of lexicon that can be imported. A new one is an importer and an entry in KINDS."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from whybase.database.store import Store
from whybase.ingest.lexicons import pairs, sentiment, verb_classes
from whybase.ingest.lexicons.brown_clusters import import_brown
from whybase.ingest.lexicons.titles import import_titles
from whybase.ingest.lexicons.wordnet import import_wordnet
from whybase.ingest.recount import recount_locally
from whybase.ingest.sources.log import ReadLog
from whybase.ingest.vectors.event_clusters import cluster_events
from whybase.ingest.workers.pool import Pool

_OWN_COPY = "Imported from the user's own copy; check its terms before sharing this file"


class Kind(NamedTuple):
    # Replaces the rows stored under a name with those at a path, and returns their number.
    load: Callable[[Store, Path, str, ReadLog], int]
    credit: str
    licence: str = _OWN_COPY
    nltk_package: tuple[str, str] | None = None  # where it is found when no path is given
    is_pairs: bool = False
    refresh: Callable[[Store], None] | None = None  # remakes what is derived from it


def _pairs(read: Callable, credit: str, licence: str = _OWN_COPY) -> Kind:
    load = partial(pairs.import_pairs, read)
    return Kind(load, credit, licence, is_pairs=True, refresh=recount_locally)


KINDS = {
    "wordnet": Kind(
        import_wordnet,
        "WordNet, Princeton University (Miller 1995; Fellbaum 1998)",
        "WordNet License. WordNet 3.0 Copyright 2006 by Princeton University. All rights reserved",
        nltk_package=("corpora", "wordnet"),
        refresh=recount_locally,
    ),
    "vader": Kind(
        sentiment.import_vader,
        "VADER sentiment lexicon (Hutto and Gilbert 2014)",
        "MIT",
        nltk_package=("sentiment", "vader_lexicon"),
        refresh=sentiment.respread_polarity,
    ),
    "verbnet": Kind(
        verb_classes.import_verbnet,
        "VerbNet, University of Colorado (Kipper-Schuler 2006), after Levin (1993)",
        "Distributed by NLTK with the author's permission",
        nltk_package=("corpora", "verbnet"),
    ),
    "inquirer": Kind(sentiment.import_inquirer, "Harvard General Inquirer (Stone et al. 1966)"),
    "mpqa": Kind(sentiment.import_mpqa, "MPQA Subjectivity Lexicon (Wilson et al. 2005)"),
    "affect": Kind(sentiment.import_affect, "Dictionary of Affect in Language (Whissell 1989)"),
    "lcs": Kind(verb_classes.import_lcs, "LCS verb classes (Dorr 2001), after Levin (1993)"),
    "brown": Kind(
        import_brown,
        "Word clusters by the method of Brown et al. (1992), from {file}",
        refresh=partial(cluster_events, pool=Pool()),
    ),
    "titles": Kind(import_titles, "Titles from {file}"),
    "pairs": _pairs(pairs.table_pairs, "Cause-effect pairs from {file}"),
    "causenet": _pairs(pairs.causenet_pairs, "CauseNet (Heindorf et al. 2020)", "CC BY 4.0"),
    "conceptnet": _pairs(
        pairs.conceptnet_pairs, "ConceptNet 5 (Speer et al. 2017)", "CC BY-SA 4.0"
    ),
}
