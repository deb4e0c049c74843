"""What a newcomer to a file is offered: questions to start with, and the names of its groups."""

import math
from collections import Counter
from itertools import islice

from whybase.answers.index import group_uses
from whybase.answers.links import Relation
from whybase.answers.overview import QUESTIONS_OFFERED, overview, questions_about
from whybase.database.caching import cached
from whybase.database.store import Store
from whybase.english.tokens import fold
from whybase.phrases.readings import Trait

# Enough links to find the largest groups. They are read in a few hundredths of a second.
_SAMPLE = 5_000

_EVERY_NTH_LINK = f"""
    WITH RECURSIVE sampled(claim) AS (
        SELECT min(claim) FROM main.claim_concepts
        UNION ALL
        SELECT (SELECT min(claim) FROM main.claim_concepts WHERE claim >= sampled.claim + :step)
        FROM sampled WHERE claim NOT NULL
    )
    SELECT l.concept, l.other, 1 AS documents
    FROM sampled CROSS JOIN main.claim_concepts c USING (claim)
    CROSS JOIN concept_links l
    ON l.relation = {Relation.CAUSE:d} AND l.concept = c.effect AND l.claim = c.claim
"""
_LARGEST_SUMS = f"""
    SELECT concept, other, documents FROM concept_sums WHERE relation = {Relation.CAUSE:d}
    ORDER BY documents DESC, concept, other LIMIT {_SAMPLE}
"""
_THEIR_GROUPS = f"""
    SELECT effects.name, causes.name, effects.vague OR effect.traits & {Trait.REMEDY:d},
           documents * (cause.traits & {Trait.REMEDY:d} = 0), documents
    FROM ({{links}}) l
    CROSS JOIN main.concepts effect ON effect.id = l.concept
    CROSS JOIN main.concepts cause ON cause.id = l.other
    CROSS JOIN main.concept_groups effects ON effects.id = effect.group_id
    CROSS JOIN main.concept_groups causes ON causes.id = cause.group_id
    WHERE effects.id != causes.id
"""


def first_questions(store: Store) -> tuple[str, ...]:
    """The questions of `overview`, which a large file estimates from a sample of its links."""
    if "sentences" in store.layers:
        size, links = store.value("SELECT max(claim) FROM main.claim_concepts"), _EVERY_NTH_LINK
    else:
        size, links = store.value("SELECT max(id) FROM main.concepts"), _LARGEST_SUMS
    if not size:
        return ()
    if size <= _SAMPLE:
        return overview(store, limit=QUESTIONS_OFFERED, causes=1, examples=0).questions
    events: Counter[str] = Counter()
    causes: Counter[str] = Counter()
    sample = store.rows(_THEIR_GROUPS.format(links=links), {"step": math.ceil(size / _SAMPLE)})
    for event, cause, is_left_out, as_cause, documents in sample:
        causes[cause] += as_cause
        if not is_left_out:
            events[event] += documents
    main_events, main_causes = (
        [name for name, _ in each.most_common(QUESTIONS_OFFERED)] for each in (events, causes)
    )
    return questions_about(main_events, main_causes)


def groups_starting(store: Store, prefix: str, limit: int) -> dict[str, int]:
    """The largest groups whose names start so, with the number of links that name each."""
    start = fold(prefix)
    found = ((name, n) for name, n in _groups_by_size(store) if fold(name).startswith(start))
    return dict(islice(found, max(limit, 0)))


@cached
def _groups_by_size(store: Store) -> list[tuple[str, int]]:
    uses = dict(enumerate(group_uses(store).tolist()))
    named = store.rows("SELECT id, name FROM main.concept_groups WHERE NOT vague ORDER BY name")
    used = [(name, uses[group]) for group, name in named if uses.get(group)]
    return sorted(used, key=lambda entry: -entry[1])
