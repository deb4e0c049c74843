"""What a reader of an answer should know about how it was made."""

from whybase.answers.matching.search import Search
from whybase.database.caching import cached
from whybase.database.store import Store


def question_notes(search: Search) -> tuple[str, ...]:
    topic, matches, notes = search.topic, search.matches, []
    if search.is_open or search.category:
        return ()
    if not topic.terms:
        notes.append("The question has only words like “the” and “it”. Name a thing or an event.")
    if matches.widened:
        notes.append("No link names this alone, so longer phrases and near words were searched.")
    if topic.fillers:
        outcome = (
            "it was left out" if search.mentions is None else "they count where the text has it"
        )
        notes.append(f"Links do not record a word like “{topic.fillers[0]}”, so {outcome}.")
    if topic.person and matches.full.any() and not search.store.has_many_subjects:
        notes.append(
            "Links count for any person of that kind, or a pronoun; mentions, for any subject."
        )
    if matches.verb_left_out:
        notes.append("This was read as a noun. For the verb, use its past tense or add a subject.")
    return tuple(notes)


def file_notes(search: Search) -> tuple[str, ...]:
    store, notes = search.store, []
    if search.scope is not None and not len(search.scope):
        notes.append("No document meets the --where condition.")
    if "links" not in store.layers:
        notes.append(
            f"{store.path.name} was built with --no-parse, so its sentences were not read for "
            f"causes. To read them: whybase upgrade {store.path.name} --extractor accurate"
        )
    elif "sentences" in store.layers and (unparsed := _unparsed(store)):
        notes.append(
            f"{unparsed:,} of the documents were added with --no-parse, and not read for causes."
        )
    return tuple(notes)


@cached
def _unparsed(store: Store) -> int:
    return store.value("SELECT count(*) FROM documents WHERE NOT parsed")
