"""`causes`, `effects`, `before` and `after`."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from whybase.answers.citing import answer_from
from whybase.answers.conditions import documents_where
from whybase.answers.coverage import Census, groups_by, matched_wordings
from whybase.answers.grouping import Cluster, ranked_clusters
from whybase.answers.imported import imported_answers
from whybase.answers.links import Relation
from whybase.answers.results import Answer, Answers, ImportedAnswer
from whybase.answers.search import Search
from whybase.answers.suggestions import suggest
from whybase.database.caching import cached
from whybase.database.integer_arrays import among, distinct
from whybase.database.store import Store
from whybase.errors import WhybaseError

# Each level multiplies the work, and a deeper tree no longer fits a screen.
MAX_DEPTH = 4
_BRANCHES = 3


class Question(NamedTuple):
    """The relation behind each part of the result."""

    answers: Relation
    sequence: Relation | None = None
    negated: Relation | None = None
    unknown: Relation | None = None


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
    phrase: str,
    *,
    limit: int = 10,
    where: str | None = None,
    by: str | None = None,
    depth: int = 1,
    examples: int = 3,
    stated: bool = False,
) -> Answers:
    """Answer one of QUESTIONS about a phrase.

    `where` is an SQL condition on the documents' fields, and `by` a field to break the answers
    down by. With a `depth` above 1, each answer is asked about in turn. With `stated`, implied
    links do not count.
    """
    if question not in QUESTIONS:
        raise WhybaseError(f'There is no question "{question}". Ask: {", ".join(QUESTIONS)}.')
    if limit < 1 or not 1 <= depth <= MAX_DEPTH:
        raise WhybaseError(f"The limit must be 1 or more, and the depth from 1 to {MAX_DEPTH}.")
    relations = QUESTIONS[question]
    search = Search(store, phrase, documents_where(store, where) if where else None, stated=stated)
    search.widen()
    asked = {part: value for part, value in relations._asdict().items() if value is not None}
    parts = {part: search.links(relation) for part, relation in asked.items()}
    clusters = {
        part: ranked_clusters(store, parts[part], limit) if part in parts else []
        for part in ("answers", "sequence", "negated")
    }

    def listed(part: str) -> tuple[Answer, ...]:
        return tuple(_answer(store, asked[part], cluster, examples) for cluster in clusters[part])

    unknown = None
    if len(parts.get("unknown", ())):
        unknown = answer_from(
            store, Relation.UNKNOWN_CAUSE, "cause unknown", parts["unknown"], examples
        )
    imported: tuple[ImportedAnswer, ...] = ()
    if relations.negated is not None and not where:
        imported = imported_answers(store, search.topic, causes=question == "causes", limit=limit)
    census = Census.of(search, parts, _knowable(store, asked))
    found = any(map(len, parts.values())) or imported
    groups, group_notes = groups_by(search, by, census, clusters, limit) if by else ((), ())
    return Answers(
        question=question,
        phrase=phrase,
        coverage=census.coverage(search.scope),
        answers=_deepened(search, relations.answers, listed("answers"), depth, examples),
        sequence=listed("sequence"),
        negated=listed("negated"),
        unknown=unknown,
        imported=imported,
        matched=matched_wordings(search, parts),
        where=where,
        stated_only=stated,
        by=by,
        groups=groups,
        suggestions=() if found else suggest(search, phrase, list(asked.values())),
        notes=_notes(search) + group_notes,
    )


def _knowable(store: Store, asked: dict[str, Relation]) -> list[str]:
    """The parts whose documents can be counted. Unparsed text is not known to give no cause."""
    if "sentences" not in store.layers:
        return []
    is_parsed = "links" in store.layers
    return [part for part, relation in asked.items() if is_parsed or relation.is_temporal]


def _answer(store: Store, relation: Relation, cluster: Cluster, examples: int) -> Answer:
    return answer_from(store, relation, cluster.phrase, cluster.links, examples, cluster.wordings)


def _deepened(
    search: Search,
    relation: Relation,
    answers: tuple[Answer, ...],
    depth: int,
    examples: int,
    trail: tuple[Search, ...] = (),
) -> tuple[Answer, ...]:
    """Give each answer its own answers, but none that lead back to where it came from."""
    if depth == 1:
        return answers
    store, trail = search.store, (*trail, search)
    visited = distinct(np.array([n.id for step in trail for n in step.matches.full], np.int64))
    deepened = []
    for answer in answers:
        further = Search(store, answer.phrase, search.scope, stated=search.stated)
        links = further.links(relation)
        clusters = ranked_clusters(store, links[~among(links.other, visited)], _BRANCHES)
        own = tuple(_answer(store, relation, cluster, examples) for cluster in clusters)
        own = _deepened(further, relation, own, depth - 1, examples, trail)
        deepened.append(replace(answer, answers=own))
    return tuple(deepened)


def _notes(search: Search) -> tuple[str, ...]:
    store, notes = search.store, []
    if search.scope is not None and not len(search.scope):
        notes.append("No document meets the --where condition.")
    if not search.topic.terms:
        notes.append("The question has only words like “the” and “it”. Name a thing or an event.")
    if search.widened:
        notes.append("No link names this alone, so longer phrases that hold it were searched.")
    if search.topic.fillers:
        outcome = (
            "it was left out" if search.mentions is None else "they count where the text has it"
        )
        notes.append(
            f"Links do not record a word like “{min(search.topic.fillers)}”, so {outcome}."
        )
    if search.topic.person_terms and search.matches.full:
        notes.append(
            "Links count for any person of that kind, or a pronoun; mentions, for any subject."
        )
    if search.matches.verb_left_out:
        notes.append("This was read as a noun. For the verb, use its past tense or add a subject.")
    if "links" not in store.layers:
        notes.append(
            f"{store.path.name} was built with --no-parse, so its text was read only for the order "
            "in which events are told. Build it without that option for causes."
        )
    elif "sentences" in store.layers and (unparsed := _unparsed(store)):
        notes.append(
            f"{unparsed:,} of the documents were added with --no-parse, and give no causes."
        )
    return tuple(notes)


@cached
def _unparsed(store: Store) -> int:
    return store.value("SELECT count(*) FROM documents WHERE NOT parsed")
