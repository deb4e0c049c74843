"""Fills `abbreviations` with the short forms whose meaning the stored text shows."""

from collections.abc import Iterator

from whybase.database.store import Store
from whybase.ingest.grouping.clippings import find_clippings, is_listed
from whybase.ingest.grouping.company import Sample, Text
from whybase.ingest.grouping.definitions import Spellings, find_definitions

_ENDINGS = ("s", "ed", "ing")
# With fewer, an ending may make another short form, as "em" does "ems". Such a plural counts only
# if the text writes it like "FAs".
_MIN_LETTERS_TO_INFLECT = 3

_IS_USED = "SELECT 1 FROM main.forms WHERE form = ?"
_FORMS_LIKE = """
    SELECT form FROM main.forms
    WHERE form >= ?1 AND form < ?1 || '{' AND form GLOB '*[a-z]' || ?2
    ORDER BY count DESC, form
"""


def learn_abbreviations(store: Store, sample: Sample, spellings: Spellings) -> None:
    text = Text(sample)
    phrases = find_clippings(store, text)
    for short, phrase in find_definitions(store, text, spellings).items():
        # A clipping rests on all the uses, so one "cargo load report (CLR)" does not undo "clear".
        if short not in phrases or len(short) == 2 or phrases[short] in phrase.split():
            phrases[short] = phrase
    # In order of length, so that "flts" follows "flt" and not whatever it resembles itself.
    for short in sorted(phrases, key=lambda short: (len(short), short)):
        phrases.update(_inflections(store, text, short, phrases[short]))
    insert = "INSERT INTO main.abbreviations (word, phrase) VALUES (?, ?)"
    store.connection.executemany(insert, sorted(phrases.items()))


def _inflections(store: Store, text: Text, short: str, phrase: str) -> Iterator[tuple[str, str]]:
    """The inflections of a short form that the corpus uses, each with its phrase: "flts"."""
    if not phrase.endswith("s") and store.value(_IS_USED, [f"{short}'s"]):
        yield f"{short}'s", f"{phrase}'s"
    if short.endswith("s"):
        return
    is_long = len(short) >= _MIN_LETTERS_TO_INFLECT
    *others, last = phrase.split()
    for ending in _ENDINGS if is_long and not others else ("s",):
        form = short + ending
        is_own_word = is_listed(store, form) and store.morphology.analyse(form).lemma != short
        if is_own_word or not store.value(_IS_USED, [form]):
            continue
        may_inflect = is_long or text.has(f"{short.upper()}s ")
        if may_inflect and (full := _inflected(store, last, ending)):
            yield form, " ".join([*others, full])


def _inflected(store: Store, word: str, ending: str) -> str | None:
    """The word with that ending as the corpus spells it, or None if the corpus lacks it.

    A missing plural is left singular, which has the same term.
    """
    stem = store.morphology.analyse(word).stem
    start, otherwise = (word[:-1], word) if ending == "s" else (stem[:-1], None)
    rows = store.rows(_FORMS_LIKE, [start, ending])
    forms = (form for (form,) in rows if ending != "s" or len(form) > len(word))
    return next((form for form in forms if store.morphology.analyse(form).stem == stem), otherwise)
