"""`alias` and `unalias`: words that stand for others."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from whybase.answers.categories import Alias, aliases
from whybase.database.store import Store
from whybase.english.function_words import FUNCTION_WORDS
from whybase.english.tokens import tokenize
from whybase.errors import WhybaseError
from whybase.ingest.categories.entries import MAX_WORDS, Entry, as_stored, refuse_too_many
from whybase.ingest.categories.stored import save_aliases, stored_aliases
from whybase.ingest.categories.tables import ALIASES, read_entries
from whybase.ingest.rederive import index_phrases
from whybase.ingest.storage.workspace import writing
from whybase.phrases.short_forms import MAX_STEPS, SHORT_FORM, ShortForms

_EXAMPLES = 10


@dataclass(frozen=True)
class AliasSummary:
    aliases: list[Alias]  # those that were named, as they are now
    added: int
    removed: int
    notes: list[str]


def alias(path: str | Path, word: str, phrase: str) -> AliasSummary:
    """Read `word` as `phrase`, in links and questions. As itself, it overrules a learnt meaning."""
    return _add(path, [Entry(word, phrase)], [], replace=False)


def import_aliases(path: str | Path, source: str | Path, *, replace: bool = False) -> AliasSummary:
    """Add all the rows of a table, or none. With `replace`, they are the only ones afterwards."""
    return _add(path, *read_entries(source, ALIASES), replace=replace)


def unalias(path: str | Path, words: str | Iterable[str]) -> AliasSummary:
    """Delete aliases of the user's own. A learnt meaning that one overruled holds again."""
    listed = [words] if isinstance(words, str) else words
    unwanted = {as_stored(Entry(word, "").checked(word, "word")) for word in listed}
    with _writing_with_text(path) as store:
        before = stored_aliases(store)
        for word in sorted(unwanted - before.keys()):
            if word in _learnt(store):
                raise WhybaseError(
                    f'"{word}" was learnt from the text. To switch it off: alias {word} {word}'
                )
            raise WhybaseError(f'There is no alias "{word}". `alias` lists them.')
        _save(store, {word: before[word] for word in before if word not in unwanted})
        learnt = [each for each in aliases(store) if each.word in unwanted]
    notes = [f'The text shows "{a.word}" to mean "{a.phrase}", so it is read so.' for a in learnt]
    return AliasSummary(learnt, 0, len(unwanted), notes)


def fault_in(meanings: dict[str, str]) -> str | None:
    """Why these aliases cannot be written out, if they cannot."""
    forms = ShortForms(meanings)
    uses = {word: forms.used_in(phrase) for word, phrase in forms.meanings.items()}
    try:
        ordered = list(TopologicalSorter(uses).static_order())
    except CycleError as error:
        first, *rest = reversed(error.args[1])
        if len(rest) == 1:
            return (
                f'"{first}" cannot stand for "{meanings[first]}", which has that word in it. '
                "To count the two together, use `group`."
            )
        circle = " → ".join([first, *rest])
        return f"The aliases would go round in a circle: {circle}. Remove one of them."
    steps: dict[str, int] = {}
    for word in ordered:
        steps[word] = 1 + max((steps[used] for used in uses[word]), default=0)
        if steps[word] > MAX_STEPS or len(tokenize(forms.written_out(word))) > MAX_WORDS:
            return (
                f'"{word}" would lead through over {MAX_STEPS} aliases, or to over {MAX_WORDS} '
                "words. Give it its meaning in plain words."
            )
    return None


def _add(path: str | Path, given: list[Entry], notes: list[str], *, replace: bool) -> AliasSummary:
    first: dict[str, Entry] = {}
    for entry in map(_tidied, given):
        if (other := first.setdefault(entry.key, entry)).phrase != entry.phrase:
            raise entry.error(
                f'"{entry.key}" stands for "{entry.phrase}", but in {other.place} for '
                f'"{other.phrase}". A word has one meaning, so delete one of the two.'
            )
    new = {word: entry.phrase for word, entry in first.items()}
    with _writing_with_text(path) as store:
        before = stored_aliases(store)
        after = new if replace else before | new
        refuse_too_many(len(after), "aliases")
        if fault := fault_in(after):
            raise WhybaseError(fault)
        for word, meaning in _learnt(store).items():
            if word not in after and new.get(meaning) == word:
                raise first[meaning].error(
                    f'The text shows "{word}" to mean "{meaning}", so that would go round in a '
                    f"circle. Switch it off first: alias {word} {word}"
                )
        _save(store, after)
        found = [each for each in aliases(store) if each.word in new]
    if len(new) == 1:
        notes += [
            f'It stood for "{before[w]}".' for w in new if before.get(w, w) not in (w, new[w])
        ]
    if idle := [each.word for each in found if not each.links and each.source != "off"]:
        listed = ", ".join(idle[:_EXAMPLES]) + " and others" * (len(idle) > _EXAMPLES)
        notes.append(f"In no link yet, but kept for questions and later reports: {listed}.")
    added, removed = len(after.items() - before.items()), len(before.keys() - after.keys())
    return AliasSummary(found, added, removed, notes)


def _tidied(entry: Entry) -> Entry:
    word = as_stored(entry.checked(entry.key, "word"))
    phrase = as_stored(entry.checked(entry.phrase, "phrase"))
    if not SHORT_FORM.fullmatch(word):
        raise entry.error(
            f'"{word}" is not one word, as wx, o2 and a/c are. Give the short form first; or, to '
            "count two phrases together, use `group`."
        )
    if word in FUNCTION_WORDS and word != phrase:
        raise entry.error(
            f'"{word}" is also everyday English, and letter case is ignored, so it would be '
            "changed wherever it stands. Leave it out."
        )
    # The phrase of a link has no brackets or commas.
    return Entry(word, " ".join(SHORT_FORM.findall(phrase)), entry.place)


@contextmanager
def _writing_with_text(path: str | Path) -> Iterator[Store]:
    with writing(path) as store:
        if "sentences" not in store.layers:
            raise WhybaseError(
                f"{path} was packed without text, so its links cannot be read again. Give the "
                "alias to a file that has text, or join the wordings here with `group`."
            )
        yield store


def _learnt(store: Store) -> dict[str, str]:
    return dict(map(tuple, store.rows("SELECT word, phrase FROM main.abbreviations")))


def _save(store: Store, meanings: dict[str, str]) -> None:
    if meanings != stored_aliases(store):
        save_aliases(store, meanings)
        index_phrases(store)
