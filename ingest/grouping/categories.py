"""Puts concepts into the user's own categories."""

import json

import numpy as np

from whybase.answers.index import index_of
from whybase.answers.matching import match
from whybase.answers.topic import read_topic
from whybase.database.store import Store

_RESET = """
    UPDATE main.concepts SET group_id = own_group WHERE group_id != own_group;
    DELETE FROM main.concept_groups WHERE id > (SELECT ifnull(max(own_group), 0) FROM main.concepts)
"""
_ADD = """
    INSERT OR IGNORE INTO main.concept_groups (name, vague)
    SELECT DISTINCT name, 0 FROM main.categories ORDER BY name"""
_CATEGORIES = """
    SELECT phrase, g.id, (SELECT id FROM main.concept_groups WHERE name = phrase)
    FROM main.categories JOIN main.concept_groups g USING (name) ORDER BY phrase"""
_MOVE = "UPDATE main.concepts SET group_id = ? WHERE id IN (SELECT value FROM json_each(?))"


def apply_categories(store: Store) -> None:
    """A phrase takes the concepts that have its words, and the group that has it for a name.

    Where two phrases claim a concept, the one with more words has it.
    """
    run = store.connection.execute
    for statement in (*_RESET.split(";"), _ADD):
        run(statement)
    store.cache.clear()
    claims = []
    for phrase, category, named in store.rows(_CATEGORIES):
        topic = read_topic(store, phrase)
        taken = match(store, topic, exact=True).full | (index_of(store).group == named)
        claims.append((len(topic.terms), category, np.flatnonzero(taken).tolist()))
    for _, category, ids in sorted(claims, key=lambda claim: claim[0]):
        run(_MOVE, [category, json.dumps(ids)])
    store.cache.clear()
