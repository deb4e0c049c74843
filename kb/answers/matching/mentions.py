"""Where the text mentions something, read from the positional index."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from whybase.answers.links import Links
from whybase.database.caching import cached
from whybase.database.integer_arrays import Integers, among, concatenated, distinct, read_columns
from whybase.database.postings import positions
from whybase.database.store import Store
from whybase.english.light_words import HURTING, SHORTCOMINGS
from whybase.english.word_classes import words
from whybase.phrases.concepts import concepts_of
from whybase.phrases.readings import NOT
from whybase.phrases.words import LETTERS_IN_A_HALF

# Room for the words between those of a mention: "the engine suddenly lost all power".
# On accident reports, 4 adds only 1% for that phrase, but half again for "engine failure".
_SPARE_TOKENS = 2
# A report is seldom longer. In a book, a word further off than this tells nothing of a link.
_TOKENS_OF_A_DOCUMENT = 500
# From a verb to its particle: "shut the engine down".
_TOKENS_TO_A_PARTICLE = 3
_BEFORE_A_BACK = HURTING | words("his her my their your the in low lower upper mid middle")
_DENIALS = SHORTCOMINGS | words("not no never without")


def documents_mentioning(store: Store, wanted: Sequence[Sequence[str]], marks: int) -> Integers:
    """Documents in which one term of each list stands close to the rest, in any order and form."""
    places = [_positions_of_terms(store, terms) for terms in wanted]
    if marks & NOT:
        places.append(positions_of_lemmas(store, _DENIALS))
    places.sort(key=len)
    return distinct(documents_at(store, near_one_another(places, len(places) + _SPARE_TOKENS)))


def stands_near(store: Store, terms: Sequence[str], links: Links, *, is_wide: bool) -> np.ndarray:
    """For each link, whether one of the terms is in its sentence or, if `is_wide`, its document."""
    if not len(links):
        return np.zeros(0, bool)
    first, end = links.position, links.position + links.tokens
    if is_wide:
        starts, _ = document_starts(store)
        following = np.searchsorted(starts, first, "right")
        end = np.minimum(end + _TOKENS_OF_A_DOCUMENT, np.append(starts, 1 << 62)[following])
        first = np.maximum(first - _TOKENS_OF_A_DOCUMENT, starts[following - 1])
    places = _positions_of_terms(store, terms)
    return np.searchsorted(places, end) > np.searchsorted(places, first)


def near_one_another(places: list[Integers], reach: int) -> Integers:
    """Those of the first positions that have one from each other list within reach."""
    found, *others = places
    for other in others:
        before_end = np.searchsorted(other, found + reach, "right")
        found = found[before_end > np.searchsorted(other, found - reach)]
    return found


def in_a_row(
    store: Store, row: Sequence[str], positions_of: Callable[[Store, str], Integers]
) -> Integers:
    """Where the first word stands with the others straight after it."""
    found = positions_of(store, row[0])
    for step, word in enumerate(row[1:], 1):
        if len(found):
            found = found[among(found + step, positions_of(store, word))]
    return found


def documents_at(store: Store, places: Integers) -> Integers:
    starts, ids = document_starts(store)
    return ids[np.searchsorted(starts, places, "right") - 1]


@cached
def document_starts(store: Store) -> list[Integers]:
    """The position of each document's first word, ascending, and its id."""
    return read_columns(store, ["position", "document_id"], "document_positions")


def _positions_of_terms(store: Store, terms: Iterable[str]) -> Integers:
    return _joined(_positions_of_term(store, term) for term in terms)


@cached
def _positions_of_term(store: Store, term: str) -> Integers:
    """Where a term stands in any form: inflected, derived, shortened, or written as two words."""
    concepts = concepts_of(store)
    verb, _, particle = term.partition("-")
    if particle:
        both = [_positions_of_term(store, verb), _positions_of_particle(store, particle)]
        verbs = near_one_another(both, _TOKENS_TO_A_PARTICLE)
        return _joined([verbs, positions(store, verb + particle)])
    short = _short_forms(store).get(term, ())
    # The text has "a/c" as two words, and neither alone is an aircraft.
    shortened = (in_a_row(store, store.morphology.lemmas(word), positions) for word in short)
    found = _joined([positions_of_lemmas(store, concepts.terms.family(term)), *shortened])
    if term == "back":  # only as a part of the body: "his back", but not "the back of"
        before = [among(found - 1, positions(store, word)) for word in _BEFORE_A_BACK]
        found = found[np.any(before, axis=0)]
        return found[~among(found + 1, positions(store, "of"))]
    halves = []
    for cut in range(LETTERS_IN_A_HALF, len(term) - LETTERS_IN_A_HALF + 1):
        if len(first := positions(store, term[:cut])):
            halves.append(first[among(first + 1, positions(store, term[cut:]))])
    return _joined([found, *halves])


@cached
def _positions_of_particle(store: Store, particle: str) -> Integers:
    """Kept, since many verbs share each of a few very common words."""
    return positions(store, particle)


@cached
def _short_forms(store: Store) -> dict[str, list[str]]:
    """The abbreviations that hold each term."""
    phrase_words, found = concepts_of(store).words, defaultdict(list)
    for word, phrase in phrase_words.aliases.items():
        for term in phrase_words.terms_in(phrase):
            found[term].append(word)
    return found


def positions_of_lemmas(store: Store, lemmas: Iterable[str]) -> Integers:
    return _joined(positions(store, lemma) for lemma in lemmas)


def _joined(lists: Iterable[Integers]) -> Integers:
    return np.sort(concatenated(lists), kind="stable")
