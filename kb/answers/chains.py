"""Causal chains from one thing to another."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from whybase.answers.citing import answer_from
from whybase.answers.conditions import documents_where
from whybase.answers.grouping import ranked_clusters
from whybase.answers.links import Links, Relation
from whybase.answers.results import Answer
from whybase.answers.search import Search
from whybase.answers.topic import named_by_id
from whybase.database.integer_arrays import Integers, among, distinct
from whybase.database.store import Store
from whybase.errors import WhybaseError

# Each step is told by a different sentence, and beyond this a chain is coincidence.
MAX_STEPS = 5
# How many effects of each thing are tried, and how many chains are kept at each length.
_EFFECTS_TRIED = 200
_BEAM = 25


@dataclass(frozen=True)
class Step:
    cause: str
    effect: str
    support: Answer


@dataclass(frozen=True)
class Chain:
    documents: int  # behind its weakest step
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Paths:
    start: str
    end: str
    paths: tuple[Chain, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class _Trail:
    phrases: tuple[str, ...]
    links: tuple[Links, ...] = ()

    def then(self, phrase: str, links: Links) -> "_Trail":
        return _Trail((*self.phrases, phrase), (*self.links, links))

    @property
    def weakness(self) -> tuple:
        """A chain is as strong as its weakest step, and each further step halves that."""
        documents = sorted(len(step.documents) for step in self.links)
        return -documents[0] / 2 ** len(documents), [-n for n in documents], self.phrases


def paths(
    store: Store,
    start: str,
    end: str,
    *,
    limit: int = 3,
    steps: int = 3,
    where: str | None = None,
    stated: bool = False,
) -> Paths:
    """The best supported chains of at most `steps` asserted links."""
    if limit < 1 or not 1 <= steps <= MAX_STEPS:
        raise WhybaseError(f"The limit must be 1 or more, and the steps from 1 to {MAX_STEPS}.")
    store.require("links", "path")
    walk = _Walk(store, start, end, documents_where(store, where) if where else None, stated)
    finished: list[_Trail] = []
    frontier = [_Trail((start,))]
    for remaining in reversed(range(steps if len(walk.into_end) else 0)):
        finished += filter(None, map(walk.finish, frontier))
        if remaining:
            frontier = walk.extend(frontier, detours=remaining > 1)
    ends = {f'effect of "{start}"': walk.effects_of(start), f'cause of "{end}"': walk.into_end}
    notes = [f"No sentence gives any {what}." for what, links in ends.items() if not len(links)]
    return Paths(start, end, tuple(_chain(store, t) for t in _best(finished, limit)), tuple(notes))


class _Walk:
    """A beam search that asks for the effects of each answer in turn."""

    def __init__(
        self, store: Store, start: str, end: str, scope: Integers | None, stated: bool
    ) -> None:
        self._store, self._end = store, end
        self._search = cache(lambda phrase: Search(store, phrase, scope, stated=stated))
        self._search(start).widen()
        self._search(end).widen()
        self.effects_of = cache(lambda phrase: self._search(phrase).links(Relation.EFFECT))
        self.into_end = self._search(end).links(Relation.CAUSE)
        causes = named_by_id(store, distinct(self.into_end.other).tolist())
        self._bare_causes = [n for n in causes if not (n.concept.modifiers or n.concept.actor)]
        self._bare_heads = {named.concept.head for named in self._bare_causes}
        self._causes_of_end = {named.concept.terms for named in causes}
        self._causes_of_end |= {frozenset([named.concept.head]) for named in causes}

    def finish(self, trail: _Trail) -> _Trail | None:
        causes, documents = self.into_end.other, self.into_end.document_id
        follows = among(causes, self._meanings(trail.phrases[-1]))
        if trail.links and "sentences" in self._store.layers:
            # Within one document, "the outage" is the server outage of the step before.
            heads = {named.concept.head for named in self._search(trail.phrases[-1]).matches.full}
            bare = [named.id for named in self._bare_causes if named.concept.head in heads]
            is_nearby = among(documents, trail.links[-1].documents)
            follows |= is_nearby & among(causes, np.array(sorted(bare), np.int64))
        last = self.into_end[follows]
        return trail.then(self._end, last) if len(last) else None

    def extend(self, trails: list[_Trail], *, detours: bool) -> list[_Trail]:
        """The best next steps to a known cause of the end and, with `detours`, to anywhere."""
        direct, roundabout = [], []
        for trail in trails:
            onward = self.effects_of(trail.phrases[-1])
            onward = onward[~among(onward.other, self._meanings(*trail.phrases, self._end))]
            for cluster in ranked_clusters(self._store, onward, _EFFECTS_TRIED):
                if cluster.terms in self._causes_of_end or cluster.head in self._bare_heads:
                    direct.append(trail.then(cluster.phrase, cluster.links))
                elif detours:
                    roundabout.append(trail.then(cluster.phrase, cluster.links))
        return _best(direct, _BEAM) + _best(roundabout, _BEAM)

    def _meanings(self, *phrases: str) -> Integers:
        ids = [named.id for phrase in phrases for named in self._search(phrase).matches.full]
        return np.sort(np.array(ids, np.int64))


def _best(trails: list[_Trail], limit: int) -> list[_Trail]:
    return sorted(trails, key=lambda trail: trail.weakness)[:limit]


def _chain(store: Store, trail: _Trail) -> Chain:
    steps = tuple(
        Step(cause, effect, answer_from(store, Relation.EFFECT, effect, links, examples=3))
        for cause, effect, links in zip(trail.phrases, trail.phrases[1:], trail.links, strict=False)
    )
    return Chain(min(step.support.documents for step in steps), steps)
