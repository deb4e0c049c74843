"""`causes`, `effects`, `before` and `after`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from whybase.answers.citing import answer_from
from whybase.answers.coverage import Census, break_down
from whybase.answers.filters.conditions import scope_of
from whybase.answers.imported import imported_answers
from whybase.answers.index import index_of, members
from whybase.answers.links import Relation, read_links
from whybase.answers.matching.counted_as import counted_as
from whybase.answers.matching.nearby import nearby
from whybase.answers.matching.search import Search
from whybase.answers.matching.suggestions import suggest
from whybase.answers.notes import file_notes, question_notes
from whybase.answers.questions.full_questions import question_within
from whybase.answers.ranking import Row, ranked_rows
from whybase.answers.results import Answer, Answers, ImportedAnswer
from whybase.database.store import Store
from whybase.errors import WhybaseError

# Each level multiplies the work, and a deeper tree no longer fits a screen.
MAX_DEPTH = 4
_BRANCHES = 3  # answers beneath each answer


class Question(NamedTuple):
    """The relation behind each part of the result."""

    answers: Relation
    sequence: Relation | None = None
    negated: Relation | None = None
    unknown: Relation | None = None

    @property
    def is_of_a_cause(self) -> bool:
        """Whether the phrase asked about is the cause, or the earlier event."""
        return self.answers in (Relation.EFFECT, Relation.LATER)


QUESTIONS = {
    "causes": Question(
        Relation.CAUSE, Relation.EARLIER, Relation.DENIED_CAUSE, Relation.UNKNOWN_CAUSE
    ),
    "effects": Question(Relation.EFFECT, Relation.LATER, Relation.DENIED_EFFECT),
    "before": Question(Relation.EARLIER),
    "after": Question(Relation.LATER),
}


def ask(
    store: Store,
    question: str,
    phrase: str | None = None,
    *,
    limit: int = 10,
    where: str | None = None,
    by: str | None = None,
    depth: int = 1,
    examples: int = 3,
    stated: bool = False,
    exact: bool = False,
    without: Sequence[str] = (),
) -> Answers:
    """Answer one of QUESTIONS about a phrase, or with none about everything.

    The phrase may be a full question, which then decides what is asked. The options are those of
    `KnowledgeBase.causes`.
    """
    if question not in QUESTIONS:
        raise WhybaseError(f'There is no question "{question}". Ask: {", ".join(QUESTIONS)}.')
    if limit < 1 or not 1 <= depth <= MAX_DEPTH:
        raise WhybaseError(f"The limit must be 1 or more, and the depth from 1 to {MAX_DEPTH}.")
    command = question
    question, phrase, _ = question_within(store, command, phrase)
    notes = []
    if question != command:
        notes.append(f"That is a question for `{question}`, not `{command}`, and is answered so.")
    relations = QUESTIONS[question]
    scope, as_cause = scope_of(store, where), relations.is_of_a_cause
    search = Search(
        store, phrase, scope, stated=stated, exact=exact, without=without, as_cause=as_cause
    )
    asked = {part: value for part, value in relations._asdict().items() if value is not None}
    census = Census(search, asked)
    parts = census.links
    rows = {
        part: ranked_rows(store, asked[part], parts[part], limit) if part in parts else []
        for part in ("answers", "sequence", "negated")
    }

    def listed(part: str) -> tuple[Answer, ...]:
        return tuple(row.answer(store, asked[part], examples) for row in rows[part])

    unknown = None
    if len(parts.get("unknown", ())):
        unknown = answer_from(
            store, Relation.UNKNOWN_CAUSE, "cause unknown", parts["unknown"], examples
        )
    imported: tuple[ImportedAnswer, ...] = ()
    if relations.negated is not None and not where:
        imported = imported_answers(store, search.topic, causes=question == "causes", limit=limit)
    found = any(map(len, parts.values())) or imported
    coverage = census.coverage(search.scope)
    is_story = coverage.is_story or not rows["answers"]
    followed = {"answer": rows["answers"], "sequence": rows["sequence"] if is_story else []}
    subject = phrase or (
        "any sequence" if relations.answers.is_temporal else f"any {question.removesuffix('s')}"
    )
    groups, trends, group_notes = break_down(census, by, rows, followed, limit, subject)
    matched, words = counted_as(search, parts.values())
    outside = nearby(search, relations.answers, parts["answers"])
    near_words = () if found or not phrase else suggest(search, phrase, list(asked.values()))
    return Answers(
        question=question,
        phrase=phrase or "",
        coverage=coverage,
        answers=_deepened(search, relations.answers, rows["answers"], depth, examples),
        sequence=listed("sequence"),
        negated=listed("negated"),
        unknown=unknown,
        imported=imported,
        matched=matched,
        counted_as=words,
        nearby=outside,
        where=where,
        stated_only=stated,
        exact=exact,
        without=search.without,
        by=by,
        groups=groups,
        suggestions=tuple(dict.fromkeys([*(each.phrase for each in outside), *near_words])),
        notes=(*notes, *question_notes(search), *file_notes(search), *group_notes),
        trends=trends,
    )


def _deepened(
    search: Search,
    relation: Relation,
    rows: list[Row],
    depth: int,
    examples: int,
    trail: tuple[int, ...] = (),
) -> tuple[Answer, ...]:
    """The rows as answers, each with its own answers down to `depth`, less any that circle back."""
    store, answers = search.store, []
    for row in rows:
        answer, group_of = row.answer(store, relation, examples), index_of(store).group
        if depth > 1:
            links = read_links(store, relation, members(store, row.group))
            links = links.within(search.scope, stated=search.stated)
            visited = (*trail, row.group)
            is_back = search.matches.full[links.other] | np.isin(group_of[links.other], visited)
            further = ranked_rows(store, relation, links[~is_back], _BRANCHES)
            own = _deepened(search, relation, further, depth - 1, examples, visited)
            answer = replace(answer, answers=own)
        answers.append(answer)
    return tuple(answers)
