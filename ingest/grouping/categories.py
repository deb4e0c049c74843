"""Puts concepts into the user's own categories, and leaves whybase's groups as they were made."""

import json
from typing import NamedTuple

import numpy as np

from whybase.answers.index import index_of, members, vague_groups
from whybase.answers.matching.matches import groups_named, match
from whybase.answers.matching.topic import read_topic
from whybase.database.integer_arrays import Integers, distinct
from whybase.database.store import Store
from whybase.english.tokens import fold
from whybase.errors import WhybaseError
from whybase.phrases.concepts import concepts_of

# A vague group that has a category's name makes way for it, under that name with this ending.
DISPLACED = " (vague)"

_RESET = (
    "UPDATE main.concepts SET group_id = own_group WHERE group_id != own_group",
    """DELETE FROM main.concept_groups
       WHERE id > (SELECT ifnull(max(own_group), 0) FROM main.concepts)""",
    f"""UPDATE main.concept_groups SET name = replace(name, '{DISPLACED}', '')
        WHERE vague AND name GLOB '*{DISPLACED}'""",
)
_ADD = (
    f"""UPDATE main.concept_groups SET name = name || '{DISPLACED}'
        WHERE vague AND name IN (SELECT name FROM main.categories)""",
    """INSERT OR IGNORE INTO main.concept_groups (name, vague)
       SELECT DISTINCT name, 0 FROM main.categories ORDER BY name""",
)
_CATEGORIES = """
    SELECT phrase, name, id FROM main.categories JOIN main.concept_groups USING (name)
    ORDER BY phrase"""
_NAMED = "SELECT id FROM main.concept_groups WHERE name IN (?, ?)"
_MOVE = "UPDATE main.concepts SET group_id = ? WHERE id IN (SELECT value FROM json_each(?))"


class Claim(NamedTuple):
    """What one phrase asks for."""

    terms: int  # how many the phrase has
    by_words: Integers  # the concepts that say what it says
    by_group: Integers  # those of the group that it names

    @property
    def concepts(self) -> Integers:
        return distinct(np.concatenate([self.by_words, self.by_group]))


def apply_categories(store: Store) -> dict[str, Claim]:
    """Make `concepts.group_id` agree with the table `categories`. Returns each phrase's claim.

    Of two phrases that claim a concept, the one with more words has it, and then the one whose own
    words it has. A category's name claims the group of that name, after every phrase.
    """
    for statement in (*_RESET, *_ADD):
        store.connection.execute(statement)
    store.cache.clear()
    if not (rows := store.rows(_CATEGORIES)):
        return {}
    claims = {phrase: _claim(store, phrase) for phrase, _, _ in rows}
    names = {name: id_ for _, name, id_ in rows}
    # Each is (priority, category, concepts). The highest is applied last, and so wins.
    bids = [((0, 0), id_, members(store, *_named(store, name))) for name, id_ in names.items()]
    for phrase, _, id_ in rows:
        terms, by_words, by_group = claims[phrase]
        bids += [((terms, 1), id_, by_group), ((terms, 2), id_, by_words)]
    own = index_of(store).group
    group_of = own.copy()
    for _, id_, concepts in sorted(bids, key=lambda bid: bid[0]):
        group_of[concepts] = id_
    # `concept_links` has no row whose answer is vague, so a category could not count those.
    moved = np.flatnonzero((group_of != own) & ~np.isin(own, vague_groups(store)))
    for id_ in names.values():
        store.connection.execute(_MOVE, [id_, json.dumps(moved[group_of[moved] == id_].tolist())])
    store.cache.clear()
    return claims


def _claim(store: Store, phrase: str) -> Claim:
    index = index_of(store)
    try:
        topic = read_topic(store, phrase)
    except WhybaseError:  # abbreviations that were learnt since have made it too long
        return Claim(0, index.group[:0], index.group[:0])
    matches = match(store, topic, exact=True)
    said = matches.full & (not matches.widened)  # "pump" is not "pump room"
    for condition in matches.conditions:  # not everyone who fell is a passenger
        said[condition.concepts] = False
    # "Pumps failed" names the group "pump failure" too.
    rewordings = np.flatnonzero(said & (index.size == len(topic.terms)))
    groups = _named(store, phrase) + groups_named(store, topic, rewordings)
    return Claim(len(topic.terms), np.flatnonzero(said), members(store, *groups))


def _named(store: Store, text: str) -> list[int]:
    """The groups with this name, as it is typed or with its abbreviations written out."""
    spellings = [fold(text), concepts_of(store).words.written_out(fold(text))]
    return [id_ for (id_,) in store.rows(_NAMED, spellings)]
