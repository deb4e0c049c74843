"""Other ways in which the text may have put a question's words."""

from collections.abc import Iterator

from whybase.answers.concepts import concepts_of
from whybase.database.store import Store
from whybase.english.tokens import tokenize

# Shorter halves are chance: "car pet", "sea son".
_LETTERS_IN_A_HALF = 4
# An adjective that WordNet tagged this often has a sense of its own: "tired" is not about tires.
_TAGS_OF_AN_ADJECTIVE_APART = 8


def respellings(store: Store, phrase: str) -> Iterator[str]:
    """The phrase with one compound closed up or opened, or one past tense and its verb swapped."""
    forms = tokenize(phrase)
    for place in range(len(forms)):
        for others, replaced in _changes(store, *forms[place : place + 2]):
            yield " ".join([*forms[:place], others, *forms[place + replaced :]])


def verb_behind(store: Store, term: str) -> str | None:
    """The verb of a past tense that the word table takes for an adjective: "nosed", "strained"."""
    readings = store.morphology.readings(term)
    if not term.endswith("ed") or readings[0].weight >= _TAGS_OF_AN_ADJECTIVE_APART:
        return None
    return next((r.lemma for r in readings if r.pos == "verb" and r.lemma != term), None)


def _changes(store: Store, form: str, following: str = "") -> Iterator[tuple[str, int]]:
    """What may stand in place of one form, or of two."""

    def occurs(word: str) -> bool:
        lemma = store.morphology.analyse(word).lemma
        return bool(store.value("SELECT 1 FROM words WHERE word = ?", [lemma]))

    if min(len(form), len(following)) >= _LETTERS_IN_A_HALF and occurs(form + following):
        yield form + following, 2
    for cut in range(_LETTERS_IN_A_HALF, len(form) - _LETTERS_IN_A_HALF + 1):
        halves = f"{form[:cut]} {form[cut:]}"
        if all(occurs(half) and concepts_of(store).terms_of(half) for half in halves.split()):
            yield halves, 1
    # "Nosed" is chiefly an adjective, but links have both "nosed over" and "nose over".
    lemma = store.morphology.analyse(form).lemma
    for past in (f"{lemma}d", f"{lemma}ed", f"{lemma}{lemma[-1]}ed"):
        if verb_behind(store, past) == lemma and concepts_of(store).terms.of(past) == past:
            yield past, 1
    if form.endswith("ed") and concepts_of(store).terms.of(form) == form:
        readings = store.morphology.readings(form)
        yield from ((r.lemma, 1) for r in readings if r.pos == "verb" and r.lemma != form)
