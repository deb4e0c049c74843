"""`overview`: the main things that happen, each with its leading causes."""

from collections.abc import Sequence

from whybase.answers.coverage import CAUSES_ALONE, Census, break_down
from whybase.answers.filters.conditions import scope_of
from whybase.answers.index import groups_of_remedies, index_of, vague_groups
from whybase.answers.links import Relation
from whybase.answers.matching.search import Search
from whybase.answers.notes import file_notes
from whybase.answers.questions.command_lines import command_line
from whybase.answers.ranking import Row, ranked_rows
from whybase.answers.results import Event, Overview
from whybase.database.integer_arrays import among
from whybase.database.store import Store
from whybase.errors import WhybaseError

QUESTIONS_OFFERED = 3


def overview(
    store: Store,
    *,
    limit: int = 10,
    causes: int = 3,
    where: str | None = None,
    by: str | None = None,
    examples: int = 1,
    stated: bool = False,
) -> Overview:
    """The `limit` events whose cause was found in most documents, with `causes` of each.

    Remedies, such as stitches and repairs, are not among them, nor among the commonest causes.
    """
    if limit < 1 or causes < 1:
        raise WhybaseError("The limit and the number of causes must be 1 or more.")
    search = Search(store, None, scope_of(store, where), stated=stated)
    census, group_of = Census(search, CAUSES_ALONE), index_of(store).group
    links, remedies = census.links["answers"], groups_of_remedies(store)
    effects = group_of[links.concept]
    named = links[~among(effects, vague_groups(store)) & ~among(effects, remedies)]
    rows = ranked_rows(store, Relation.CAUSE, named.turned(), limit)

    def event(row: Row) -> Event:
        leading = ranked_rows(store, Relation.CAUSE, row.links.turned(), causes)
        answers = tuple(cause.answer(store, Relation.CAUSE, examples) for cause in leading)
        support = row.answer(store, Relation.EFFECT, examples)
        return Event(row.phrase, support.documents, answers, support)

    not_by_remedies = links[~among(group_of[links.other], remedies)]
    commonest = ranked_rows(store, Relation.CAUSE, not_by_remedies, limit)
    counted, followed = {"answers": rows, "sequence": []}, {"event": rows, "cause": commonest}
    groups, trends, notes = break_down(census, by, counted, followed, limit, "any cause")
    return Overview(
        coverage=census.coverage(search.scope),
        events=tuple(map(event, rows)),
        causes=tuple(row.answer(store, Relation.CAUSE, examples) for row in commonest),
        questions=questions_about(
            [row.phrase for row in rows], [row.phrase for row in commonest], where, stated
        ),
        where=where,
        stated_only=stated,
        by=by,
        groups=groups,
        notes=file_notes(search) + notes,
        trends=trends,
    )


def questions_about(
    events: Sequence[str], causes: Sequence[str], where: str | None = None, stated: bool = False
) -> tuple[str, ...]:
    """Commands to offer: the causes of the two main events, then the effects of another cause.

    Where there are too few of one kind, more of the other are offered.
    """
    others_first = sorted(causes, key=lambda name: name in events[:2])
    why = [("causes", event) for event in events]
    what_next = [("effects", cause) for cause in others_first]
    asked = [*why[:2], *what_next[:1], *why[2:], *what_next[1:]][:QUESTIONS_OFFERED]
    return tuple(command_line(command, phrase, where, stated) for command, phrase in asked)
