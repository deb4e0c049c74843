"""Causal chains from one thing to another."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np

from whybase.answers.citing import answer_from
from whybase.answers.filters.conditions import scope_of
from whybase.answers.index import index_of
from whybase.answers.links import Links, Relation
from whybase.answers.matching.nearby import nearby
from whybase.answers.matching.search import Search
from whybase.answers.ranking import ranked_rows
from whybase.answers.results import Answer
from whybase.database.integer_arrays import Integers, among, distinct
from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.tabular import Block, Heading, Rows, Tabular

# Each step is told by a different sentence, and beyond this a chain is coincidence.
MAX_STEPS = 5
# How many chains are kept at each length.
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
class Paths(Tabular):
    start: str
    end: str
    paths: tuple[Chain, ...]
    notes: tuple[str, ...]

    def rows(self) -> Rows:
        """A row for each step of each chain."""
        figures = ["count", "documents", "stated", "implied"]
        rows = [
            [number, step.cause, step.effect, *(getattr(step.support, name) for name in figures)]
            for number, chain in enumerate(self.paths, 1)
            for step in chain.steps
        ]
        columns = {"path": int, "cause": str, "effect": str, **dict.fromkeys(figures, int)}
        return Rows.typed(columns, rows)

    def _blocks(self) -> Iterator[Block]:
        yield from (Heading(f"From {self.start} to {self.end}"), self.rows())


@dataclass(frozen=True)
class _Trail:
    """A chain under way: its phrases, and the links from each to the next."""

    phrases: tuple[str, ...]
    links: tuple[Links, ...] = ()

    def then(self, phrase: str, links: Links) -> "_Trail":
        return _Trail((*self.phrases, phrase), (*self.links, links))

    @cached_property
    def documents(self) -> list[int]:
        """The number behind each step, the weakest first."""
        return sorted(len(step.documents) for step in self.links)

    def strength(self, steps_to_come: int = 0) -> float:
        """The documents of the weakest step, halved for each step. Later steps cannot raise it."""
        return min(self.documents, default=math.inf) / 2 ** (len(self.links) + steps_to_come)

    @cached_property
    def sort_key(self) -> tuple:
        return -self.strength(), [-n for n in self.documents], self.phrases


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
    walk = _Walk(store, start, end, scope_of(store, where), stated)
    finished: list[_Trail] = []
    frontier = [_Trail((walk.start,))]
    for remaining in reversed(range(steps if len(walk.into_end) else 0)):
        for trail in frontier:
            if trail.strength(1) >= _to_beat(finished, limit) and (whole := walk.finish(trail)):
                finished = _best([*finished, whole], limit)
        if remaining:
            least = _to_beat(finished, limit)
            frontier = walk.extend([trail for trail in frontier if trail.strength(2) >= least])
    ends = {f'effect of "{start}"': walk.effects_of(walk.start), f'cause of "{end}"': walk.into_end}
    notes = [f"whybase found no {what}." for what, links in ends.items() if not len(links)]
    for asked, named in ((start, walk.start), (end, walk.end)):
        if named != asked:
            notes.append(f'The text has "{named}", which is not "{asked}" itself.')
    return Paths(start, end, tuple(_chain(store, t) for t in finished), tuple(notes))


class _Asked(NamedTuple):
    concepts: Integers  # that say all that a phrase says
    effects: Links


class _Walk:
    """A beam search that asks for the effects of each answer in turn."""

    def __init__(
        self, store: Store, start: str, end: str, scope: Integers | None, stated: bool
    ) -> None:
        self._store, self._group_of = store, index_of(store).group
        self._search = partial(Search, store, scope=scope, stated=stated)
        # A search holds arrays as long as the table of concepts, so only its results are kept.
        self._asked = cache(self._ask)
        self.start = self._as_named(start, Relation.EFFECT)
        self.end = self._as_named(end, Relation.CAUSE)
        self.into_end = self._search(self.end).links(Relation.CAUSE)
        self._causes_of_end = distinct(self._group_of[self.into_end.other])

    def effects_of(self, phrase: str) -> Links:
        return self._asked(phrase).effects

    def _ask(self, phrase: str) -> _Asked:
        search = self._search(phrase)
        return _Asked(np.flatnonzero(search.matches.full), search.links(Relation.EFFECT))

    def _as_named(self, phrase: str, relation: Relation) -> str:
        """The phrase or, if it has no links, an opposite that has: "less rain" for "rain"."""
        search = self._search(phrase)
        own = search.links(relation)
        others = () if len(own) else nearby(search, relation, own)
        return next((each.phrase for each in others if each.reason == "opposite"), phrase)

    def finish(self, trail: _Trail) -> _Trail | None:
        """The trail with a last step to the end, if any link makes that step."""
        last = self.effects_of(trail.phrases[-1])
        last = last[among(last.other, distinct(self.into_end.concept))]
        if "sentences" in self._store.layers:
            last = last[among(last.claim, distinct(self.into_end.claim))]
        return trail.then(self.end, last) if len(last) else None

    def extend(self, trails: list[_Trail]) -> list[_Trail]:
        """The best next steps to a known cause of the end, and to anywhere else."""
        direct: list[_Trail] = []
        roundabout: list[_Trail] = []
        for trail in trails:
            onward = self.effects_of(trail.phrases[-1])
            for phrase in (*trail.phrases, self.end):
                onward = onward[~among(onward.other, self._asked(phrase).concepts)]
            is_cause = np.isin(self._group_of[onward.other], self._causes_of_end)
            for found, links in ((direct, onward[is_cause]), (roundabout, onward[~is_cause])):
                if trail.strength(1) >= _to_beat(found, _BEAM):
                    rows = ranked_rows(self._store, Relation.EFFECT, links, _BEAM)
                    longer = [trail.then(row.phrase, row.links) for row in rows]
                    found[:] = _best(found + longer, _BEAM)
        return direct + roundabout


def _best(trails: list[_Trail], limit: int) -> list[_Trail]:
    return sorted(trails, key=lambda trail: trail.sort_key)[:limit]


def _to_beat(best: list[_Trail], limit: int) -> float:
    """The least strength with which another trail may join the `limit` best so far."""
    return best[-1].strength() if len(best) == limit else 0


def _chain(store: Store, trail: _Trail) -> Chain:
    steps = tuple(
        Step(cause, effect, answer_from(store, Relation.EFFECT, effect, links, examples=3))
        for cause, effect, links in zip(trail.phrases, trail.phrases[1:], trail.links, strict=False)
    )
    return Chain(min(step.support.documents for step in steps), steps)
