"""Answers from cause-effect pairs that were imported, not read in the text."""

from collections import Counter, defaultdict

from whybase.answers.matching.topic import Topic, read_topic
from whybase.answers.results import ImportedAnswer
from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.phrases.concepts import concepts_of


def imported_answers(
    store: Store, topic: Topic, *, causes: bool, limit: int
) -> tuple[ImportedAnswer, ...]:
    """Each source's best pairs whose effect, or else cause, is a rewording of the topic."""
    if not topic.terms or not store.value("SELECT 1 FROM imported_pairs"):
        return ()
    asked, answered = ("effect", "cause") if causes else ("cause", "effect")
    # Only a phrase that holds some spelling of the longest term is worth analysing.
    longest = max(sorted(term.partition("-")[0] for term in topic.terms), key=len)
    spellings = _spellings(store, longest)
    has_one = " OR ".join([f"{asked} LIKE '%' || ? || '%'"] * len(spellings))
    query = f"SELECT source, {asked}, {answered}, count FROM imported_pairs WHERE {has_one}"
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for source, phrase, answer, count in store.rows(query, spellings):
        if _is_rewording(store, phrase, topic):
            totals[source][answer] += count
    return tuple(
        ImportedAnswer(answer, count, source)
        for source, counts in sorted(totals.items())
        for answer, count in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))[:limit]
    )


def _is_rewording(store: Store, phrase: str, topic: Topic) -> bool:
    try:
        other = read_topic(store, phrase)
    except WhybaseError:  # too long to be a question
        return False
    same_person = other.person_term in ("", topic.person_term)
    ours, theirs = (({*t.terms}, t.marks, {*t.fillers}) for t in (topic, other))
    return same_person and ours == theirs


def _spellings(store: Store, term: str) -> list[str]:
    """The fewest prefixes such that every form of the term starts with one: "los" for "lose"."""
    lemmas = concepts_of(store).terms.family(term) | {term}
    initial = "SELECT form FROM dictionary WHERE form BETWEEN ?1 AND ?1 || 'zz' AND lemma = ?2"
    forms = {form for lemma in lemmas for (form,) in store.rows(initial, [lemma[0], lemma])}
    stems = {form[:-1] if form.endswith(("e", "y")) else form for form in lemmas | forms}
    return sorted(
        stem for stem in stems if not any(stem != s and stem.startswith(s) for s in stems)
    )
