"""Labelled pairs as features: extracted once, then fitted with any recipe."""

from collections.abc import Collection, Iterable

from whybase.database.store import Store
from whybase.ingest.learning.datasets.labelled_pairs import Example
from whybase.relations.arguments import Argument
from whybase.relations.families import Features
from whybase.relations.feature_groups import best_lexicons, extract


class PairTable:
    """Some examples' features, leaving out any group whose lexicon the file lacks."""

    def __init__(self, store: Store, examples: Iterable[Example], groups: Collection[str]) -> None:
        store.require("markers", "Training")
        best = {group: name for group, name in best_lexicons(store).items() if group in groups}
        self.lexicons = {group: name for group, name in best.items() if name}
        self.missing = sorted(best.keys() - self.lexicons.keys())
        self.groups = sorted(set(groups).difference(self.missing))
        self.rows: list[Features] = []
        for example in examples:
            texts = (example.first, example.second)
            first, second = (Argument.read(text, store.morphology) for text in texts)
            self.rows.append(extract(store, first, second, self.groups, self.lexicons))
