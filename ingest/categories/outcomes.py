"""Tells what new phrases did that the user may not expect: took nothing, or took from others."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from whybase.answers.categories import category_key, causal_ends
from whybase.answers.index import group_names, holding, index_of, vague_groups
from whybase.answers.matching.suggestions import lookalikes
from whybase.answers.matching.topic import read_topic
from whybase.answers.ranking import commonest_wordings
from whybase.database.integer_arrays import Integers, distinct
from whybase.database.store import Store
from whybase.english.tokens import tokenize
from whybase.errors import WhybaseError
from whybase.ingest.grouping.categories import Claim

# Enough to act on, and few enough that a long import has a short summary.
_EXAMPLES, _MAX_NOTES = 5, 12
_CATEGORIES = """
    SELECT DISTINCT name, id FROM main.categories JOIN main.concept_groups USING (name)
    ORDER BY name"""
_OWN_GROUP = """
    SELECT min(c.id) FROM main.concepts c JOIN main.concept_groups g ON g.id = own_group
    WHERE g.name = ? AND NOT vague"""


class Outcomes:
    """Made before the change, to remember who had what. `gone` are categories that it deletes."""

    def __init__(self, store: Store, gone: set[str]) -> None:
        self._store = store
        self._before = index_of(store).group
        self._old = {name: id_ for name, id_ in store.rows(_CATEGORIES) if name not in gone}

    def notes(self, new: dict[str, str], claims: dict[str, Claim]) -> list[str]:
        """`new` gives the category of each phrase that was added."""
        ids = dict(map(tuple, self._store.rows(_CATEGORIES)))
        group_of = index_of(self._store).group
        linked, _ = causal_ends(self._store)
        is_linked = np.zeros(len(group_of), bool)  # for each concept
        is_linked[linked] = True
        is_free = is_linked & ~np.isin(group_of, list(ids.values()))  # and in no category

        def takes_any(phrase: str) -> bool:
            claimed = claims[phrase].concepts
            return bool((is_linked[claimed] & (group_of[claimed] == ids[new[phrase]])).any())

        idle = [phrase for phrase in new if not takes_any(phrase)]
        notes = [
            self._why_idle(each, claims[each], is_linked, is_free) for each in idle[:_MAX_NOTES]
        ]
        if more := idle[_MAX_NOTES:]:
            notes.append(f"Other phrases that take nothing yet: {len(more):,}.")
        if len(names := set(new.values())) == 1:
            name = names.pop()
            notes += self._side_effects(name, group_of == ids[name], list(new))
            holders = [self._holders(phrase) for phrase in new if phrase not in idle]
            beside = distinct(np.concatenate([group_of[:0], *holders]))
            if listed := self._commonest(beside[is_free[beside]]):
                notes.append(f"Not taken, though they have its words: {listed}. Add any you mean.")
        return notes

    def _why_idle(
        self, phrase: str, claim: Claim, is_linked: np.ndarray, is_free: np.ndarray
    ) -> str:
        store, claimed = self._store, claim.concepts
        groups = index_of(store).group[claimed]
        if len(others := distinct(groups[is_linked[claimed]])):
            names = " and ".join(group_names(store, others[:_EXAMPLES]))
            return f'"{phrase}" takes nothing yet: its wordings are in {names}, by a closer phrase.'
        holders = self._holders(phrase)
        listed = self._commonest(holders[is_free[holders]])
        longer = listed and f" Longer wordings are not taken unless you add them: {listed}."
        if not claim.terms or np.isin(groups, vague_groups(store)).any():
            return f'"{phrase}" takes nothing: it is too vague to be a cause by itself.{longer}'
        is_one_word = not len(holders) and [phrase] == tokenize(phrase)
        near = lookalikes(store, phrase) if is_one_word else []
        hint = f" Near words: {', '.join(near)}." if near else longer
        return f'"{phrase}" matches nothing yet. It is kept for reports added later.{hint}'

    def _side_effects(self, name: str, is_in: np.ndarray, phrases: list[str]) -> Iterator[str]:
        key = category_key(name)
        if name not in self._old and key not in phrases:
            member = self._store.value(_OWN_GROUP, [key])
            if member and is_in[member]:
                yield f'{name} also takes in whybase\'s own group "{key}".'
        for other, id_ in self._old.items():
            taken = np.flatnonzero(is_in & (self._before == id_))
            if other != name and (listed := self._commonest(taken)):
                yield f"Taken from {other}: {listed}."

    def _holders(self, phrase: str) -> Integers:
        """The concepts that have every term of the phrase."""
        try:
            terms = read_topic(self._store, phrase).terms
        except WhybaseError:
            terms = ()
        holders = [holding(self._store, term)[0] for term in terms]
        return reduce(np.intersect1d, holders) if holders else self._before[:0]

    def _commonest(self, wanted: Integers) -> str:
        """The commonest wordings of these concepts, listed with their numbers of documents."""
        if not len(wanted):
            return ""
        concepts, documents = causal_ends(self._store)
        own = np.isin(concepts, wanted)
        found = commonest_wordings(self._store, concepts[own], documents[own], _EXAMPLES)
        return ", ".join(f"{each.phrase} ({each.documents:,})" for each in found)
