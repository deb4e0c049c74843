"""Gathers the links that bear on a phrase."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from whybase.answers.index import holding, index_of
from whybase.answers.links import Links, Relation, read_links
from whybase.answers.matching.matches import Matches, Reach, match
from whybase.answers.matching.mentions import documents_mentioning, stands_near
from whybase.answers.matching.plain_sense import in_plain_sense
from whybase.answers.matching.slots import ABSENT
from whybase.answers.matching.topic import Topic, read_topic
from whybase.database.integer_arrays import Integers, among
from whybase.database.store import Store
from whybase.english.tokens import fold, tokenize
from whybase.phrases.concepts import concepts_of

# A near word that is seldom meant so is mostly something else: the "left" of "left engine".
_SHARE_TO_BE_A_MENTION = 0.02

_CATEGORY = """
    SELECT g.id FROM main.categories c JOIN main.concept_groups g USING (name)
    WHERE name = ? COLLATE NOCASE"""
_GROUP = "SELECT id FROM main.concept_groups WHERE name = ? AND NOT vague"


class Search:
    """One phrase, or with none all links, in the documents of `scope` or else in all.

    `stated` leaves out implied links, and `without` the concepts that hold any of its words.
    `exact` and `as_cause` are as for `match`.
    """

    def __init__(
        self,
        store: Store,
        phrase: str | None,
        scope: Integers | None = None,
        *,
        stated: bool = False,
        exact: bool = False,
        without: Sequence[str] = (),
        as_cause: bool = False,
    ) -> None:
        self.store, self.scope, self.stated = store, scope, stated
        self.without = (without,) if isinstance(without, str) else tuple(without)
        self.is_open = phrase is None
        group_of, name = index_of(store).group, " ".join((phrase or "").split())
        topic = Topic((), ()) if phrase is None else read_topic(store, phrase)
        self.category: int | None = store.value(_CATEGORY, [name])
        # The name of a category means what the user put in it, whatever its words say.
        self.topic = Topic((), ()) if self.category else topic
        self.matches = match(store, self.topic, exact=exact, as_cause=as_cause)
        is_literal = exact or self.topic.twin
        if named := self.category or (None if is_literal else store.value(_GROUP, [fold(name)])):
            self.matches.full |= group_of == named
        if self.matches.slots and store.has_many_subjects:
            relation = Relation.EFFECT if as_cause else Relation.CAUSE
            self.matches.full = in_plain_sense(store, self.topic, self.matches, relation)
        self._unwanted = _holding_any(store, self.without)
        self.matches.full &= ~self._unwanted

    def links(self, relation: Relation) -> Links:
        """The links of the phrase's concepts, where every condition on them is met."""
        store, matches = self.store, self.matches
        links = read_links(store, relation, None if self.is_open else self.concepts)
        links = links.within(self.scope, stated=self.stated)
        group_of = index_of(store).group
        keep = group_of[links.other] != group_of[links.concept]  # a thing does not explain itself
        if self.is_open:
            return links[keep & ~self._unwanted[links.other]]
        if len(self.topic.terms) > 1:
            keep &= ~matches.full[links.other]
        if self._has_positions:
            for condition in matches.conditions:
                bound = among(links.concept, condition.concepts)
                is_wide = condition.reach is Reach.DOCUMENT
                keep[bound] &= stands_near(store, condition.terms, links[bound], is_wide=is_wide)
            for filler in self.topic.fillers:
                keep &= stands_near(store, (filler,), links, is_wide=False)
        return links[keep]

    @cached_property
    def concepts(self) -> Integers:
        """Those that match, wholly or on a condition."""
        wanted = self.matches.full.copy()
        for condition in self.matches.conditions if self._has_positions else ():
            wanted[condition.concepts] = True
        return np.flatnonzero(wanted & ~self._unwanted)

    @cached_property
    def mentions(self) -> Integers | None:
        """The documents that have the phrase's words together, if the file can tell."""
        if not self._has_positions or not self.matches.slots:
            return None
        wanted = [*_terms_counted(self.matches, index_of(self.store).uses)]
        wanted += [[filler] for filler in self.topic.fillers]
        found = documents_mentioning(self.store, wanted, self.topic.marks)
        return found if self.scope is None else found[among(found, self.scope)]

    @cached_property
    def _has_positions(self) -> bool:
        return "positions" in self.store.layers


def _holding_any(store: Store, texts: Sequence[str]) -> np.ndarray:
    """For every concept, whether it holds any word of the texts."""
    words, found = concepts_of(store).words, np.zeros(len(index_of(store).group), bool)
    for text in texts:
        for form in tokenize(words.written_out(fold(text))):
            found[holding(store, words.word(form).term)[0]] = True
    return found


def _terms_counted(matches: Matches, uses: Integers) -> Iterator[list[str]]:
    """For each term of the question: itself, and the near terms that often met it."""
    fewest = _SHARE_TO_BE_A_MENTION * uses[matches.full].sum()
    for slot in matches.slots:
        instead = matches.full & (slot.own == ABSENT)
        often = (near for near, ids in slot.near.items() if uses[ids[instead[ids]]].sum() > fewest)
        yield [slot.term, *often]
