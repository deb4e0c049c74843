"""Gathers the links that bear on a phrase."""

from functools import cached_property

import numpy as np

from whybase.answers.links import Links, Relation, read_links
from whybase.answers.mentions import documents_mentioning
from whybase.answers.respellings import respellings
from whybase.answers.topic import Matches, Topic, containing, match, read_topic
from whybase.database.integer_arrays import Integers, among, distinct
from whybase.database.store import Store


class Search:
    """One phrase, looked for in the documents of `scope`, or in all; in stated links, or all."""

    def __init__(
        self, store: Store, phrase: str, scope: Integers | None = None, *, stated: bool = False
    ) -> None:
        self.store = store
        self.scope = scope
        self.stated = stated
        self.topic = read_topic(store, phrase)
        self.matches = match(store, self.topic)
        self.widened = False
        self._spellings = [self.topic]
        for other in respellings(store, phrase):
            self._take_in(read_topic(store, other))

    def _take_in(self, respelt: Topic) -> None:
        known = {named.id for named in self.matches.full + self.matches.short}
        if new := [named for named in match(self.store, respelt).full if named.id not in known]:
            self.matches.full.extend(new)
            self._spellings.append(respelt)

    def widen(self) -> None:
        """Take in the longer phrases that hold this one, where it is never named alone."""
        if not self.matches.full:
            self.matches = Matches(containing(self.store, self.topic), [])
            self.widened = bool(self.matches.full)

    def links(self, relation: Relation) -> Links:
        concepts, short, itself = self._ids
        links = read_links(self.store, relation, concepts, stated=self.stated)
        keep = ~among(links.other, itself)  # a thing does not explain itself
        if self.mentions is not None:
            # "The loss of power" is the loss of engine power only where that is spoken of.
            is_whole = ~among(links.concept, short) & (not self.topic.fillers)
            keep &= is_whole | among(links.document_id, self.mentions)
        if self.scope is not None:
            keep &= among(links.document_id, self.scope)
        return links[keep]

    @cached_property
    def _ids(self) -> tuple[list[int], Integers, Integers]:
        """Those of all the concepts matched, the short ones, and those that add nothing."""
        short = self.matches.short if self.mentions is not None else []
        matched = self.matches.full + short
        adds_nothing = self.topic.terms.issuperset
        itself = [
            n.id
            for n in matched
            if n.concept.head in self.topic.terms and adds_nothing(n.concept.modifiers.split())
        ]
        return [n.id for n in matched], _ascending([n.id for n in short]), _ascending(itself)

    @cached_property
    def mentions(self) -> Integers | None:
        """The documents that have the phrase's words together, if the file can tell."""
        if "positions" not in self.store.layers or not self.topic.terms:
            return None
        each = [documents_mentioning(self.store, t.terms | t.fillers) for t in self._spellings]
        found = distinct(np.concatenate(each))
        return found if self.scope is None else found[among(found, self.scope)]


def _ascending(ids: list[int]) -> Integers:
    return distinct(np.array(ids, np.int64))
